"""A review in words, one paragraph a string. The first holds the verdict."""

from collections.abc import Iterator

from bot.board import Position, State
from bot.coach.advice import Advice
from bot.coach.phrases import counted, listed, place, spelled_out
from bot.coach.reasons import named_number
from bot.coach.review import Review, Verdict
from bot.coach.steps import Pattern
from bot.coach.words import assumptions, chance, if_the_total, move_reasons, pattern_name
from calibration.program import PROGRAM

_NAME_IT = f"Name it with `{PROGRAM} review --at COLUMN,ROW`."
_WATCH = f"Play with `{PROGRAM} watch`, which sees it."


def review_words(review: Review) -> list[str]:
    """The verdict, then the move that was there instead."""
    before, tile = review.before, review.tile
    if review.position_is_gone:
        dug = f"you dug {spelled_out(tile)}, but " if tile else ""
        return [f"Unknown: {dug}no covered tile is left to show the position before. {_WATCH}"]
    if tile is None:
        said = [f"Unknown: the board does not show which mine you dug. {_NAME_IT}"]
        said += ["Whichever it was, there was no need to risk it."] if before.pattern else []
    else:
        said = [_verdict(review, tile), *_proof_of_the_mine(before, tile)]
    said += [*_instead(review), *assumptions(before, with_total=_total_matters(review))]
    if tile and review.tile_is_in_doubt:
        said.append(f"{place(tile)} is the only mine in view. Did you dig another? {_NAME_IT}")
    return said


def _total_matters(review: Review) -> bool:
    """It does not if the numbers alone prove both the mine and the move that was there."""
    before = review.before
    is_counted = any(step.pattern is Pattern.MINE_COUNT for step in before.steps)
    return is_counted or review.verdict is not Verdict.MISTAKE or not before.pattern


def _proof_of_the_mine(before: Advice, tile: Position) -> Iterator[str]:
    for step in before.steps:
        if tile in step.mines:
            numbers = listed([named_number(clue, before.board) for clue in step.clues])
            yield f"That follows from {numbers or 'the total'}, by {pattern_name(step.pattern)}."


def _verdict(review: Review, tile: Position) -> str:
    fatal, risk = spelled_out(tile), chance(review.before, tile)
    match review.verdict:
        case Verdict.MISTAKE:
            return f"A mistake: {fatal} was certain to be a mine."
        case Verdict.NEEDLESS_GUESS:
            return f"A needless guess: {fatal} had a risk of {risk}, while another tile was safe."
        case Verdict.POOR_GUESS:
            return f"A poor guess: no tile was safe, but {fatal} had a risk of {risk}."
        case Verdict.UNKNOWN if review.turns_on_the_total:
            return f"{if_the_total(review.before)}, {_supposed_verdict(review, tile)}."
        case Verdict.UNKNOWN:
            return (
                f"Unknown: too much of the board is hidden to judge {fatal}. "
                "Review the next loss before its score card comes up, or play with `watch`."
            )
    if review.before.state is State.FRESH:
        return f"Bad luck: {fatal} was the first click, at a risk of {risk}."
    if review.is_fifty_fifty:
        return f"Bad luck: {fatal} was a true 50/50, which no number would ever have settled."
    return f"Bad luck: no tile was safe, and {fatal} was about as good as any, at a risk of {risk}."


def _supposed_verdict(review: Review, tile: Position) -> str:
    supposed = review.before.supposed
    assert supposed is not None
    if supposed.tile is None or tile in supposed.analysis.mines:
        return f"{spelled_out(tile)} was certain to be a mine"
    return f"{place(supposed.tile)} was safe, and there was no need to risk {spelled_out(tile)}"


def _instead(review: Review) -> Iterator[str]:
    before, guess = review.before, review.best_guess
    if before.pattern and before.tile:
        others = len(before.analysis.safe) - 1
        also = f" {counted(others, 'other tile')} {'was' if others == 1 else 'were'} safe too."
        yield (
            f"The move was {place(before.tile)}, safe by {pattern_name(before.pattern)}."
            f"{also if others else ''}"
        )
        yield from move_reasons(before)
    elif review.turns_on_the_total:
        yield "The numbers alone proved no move, so the verdict is unknown."
    elif guess and review.verdict is not Verdict.BAD_LUCK and not review.hides_too_much:
        risk = chance(before, guess)
        yield f"You had to guess, and the best guess was {place(guess)}, at a risk of {risk}."
