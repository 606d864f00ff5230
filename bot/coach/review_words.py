"""A review in words, and in panels. The verdict comes first, and then the player's own error."""

from collections.abc import Iterator
from dataclasses import replace

from bot.board import Position, State
from bot.coach.groups import Shading
from bot.coach.judgement import Judgement, Verdict
from bot.coach.marks import Marks
from bot.coach.panels import Panel, proof_panels
from bot.coach.phrases import counted, place, spelled_out
from bot.coach.review import Review
from bot.coach.steps import Pattern
from bot.coach.words import THE_GUESS, assumptions, chance, if_the_total, pattern_name, proof_words
from calibration.program import PROGRAM

_NAME_IT = f"Name it with `{PROGRAM} review --at COLUMN,ROW`."
_WATCH = f"Play with `{PROGRAM} watch`, which sees it."
_WHICH = "Unknown: the board does not show which mine you dug."
_THE_TILE = "the tile in the red frame"


def review_words(review: Review) -> list[str]:
    """One paragraph a string."""
    before, tile = review.before, review.tile
    if review.position_is_gone:
        return [_nothing_to_judge(tile and spelled_out(tile))]
    if tile is None:
        lettered = ", ".join(f"{letter} {place(at)}" for letter, at in review.candidates.items())
        said = [f"{_WHICH} {_NAME_IT}", *([f"It may be {lettered}."] if lettered else [])]
        said += ["Whichever it was, there was a safe move."] if before.pattern else []
    else:
        said = [_verdict(review, tile, spelled_out(tile))]
    is_mistake = review.verdict is Verdict.MISTAKE
    proof = proof_words(review.proof, before.board, result_first=is_mistake)
    said += [*proof, *_instead(review)] if is_mistake else [*_instead(review), *proof]
    said += assumptions(before, with_total=_total_matters(review))
    if tile and review.tile_is_in_doubt:
        said.append(f"{place(tile)} is the only mine in view. Did you dig another? {_NAME_IT}")
    return said


def review_panels(review: Review) -> list[Panel]:
    if review.candidates:
        letters = (Shading(it, frozenset({at}), "yellow") for it, at in review.candidates.items())
        return [Panel("Which mine did you dig? Pick its letter.", Marks(shadings=tuple(letters)))]
    return judgement_panels(review)


def judgement_panels(move: Judgement) -> list[Panel]:
    """The verdict with the step that decides it, and then the steps that this leans on."""
    tile = move.tile
    if move.position_is_gone:
        return [Panel(_nothing_to_judge(tile and _THE_TILE), Marks(fatal=tile))]
    guess = None if move.verdict is Verdict.GOOD_GUESS else move.best_guess
    if guess and not move.proof and not move.hides_too_much:
        better = f"The best guess was {THE_GUESS}, at a risk of {chance(move.before, guess)}."
        first, rest = Panel(better, Marks(guess=guess)), []
    else:
        first, *rest = proof_panels(move.proof, move.before.board) or [Panel("", Marks())]
    first = first.after(_verdict(move, tile, _THE_TILE) if tile else _WHICH)
    return [first._replace(marks=replace(first.marks, fatal=tile)), *rest]


def _nothing_to_judge(name: str | None) -> str:
    dug = f"you dug {name}, but " if name else ""
    return f"Unknown: {dug}no covered tile is left to show the position before. {_WATCH}"


def _total_matters(review: Review) -> bool:
    """It does not if the numbers alone prove both the mine and the move that was there."""
    before = review.before
    is_counted = any(step.pattern is Pattern.MINE_COUNT for step in before.steps)
    return is_counted or review.verdict is not Verdict.MISTAKE or not before.pattern


def _verdict(move: Judgement, tile: Position, name: str) -> str:
    risk = chance(move.before, tile)
    match move.verdict:
        case Verdict.SAFE:
            return f"A safe move: {name} could not be a mine."
        case Verdict.MISTAKE:
            return f"A mistake: {name} was certain to be a mine."
        case Verdict.NEEDLESS_GUESS:
            return f"A needless guess: {name} had a risk of {risk}, while another tile was safe."
        case Verdict.POOR_GUESS:
            return f"A poor guess: no tile was safe, but {name} had a risk of {risk}."
        case Verdict.UNKNOWN if move.turns_on_the_total:
            return f"{if_the_total(move.before)}, {_supposed_verdict(move, name)}."
        case Verdict.UNKNOWN:
            return (
                f"Unknown: too much of the board is hidden to judge {name}. "
                "Review the next loss before its score card comes up, or play with `watch`."
            )
    luck = "Bad luck" if isinstance(move, Review) else "A good guess"
    if move.before.state is State.FRESH:
        return f"{luck}: {name} was the first click, at a risk of {risk}."
    if move.is_fifty_fifty:
        return f"{luck}: {name} was a true 50/50, which no number would ever have settled."
    return f"{luck}: no tile was safe, and {name} was about as good as any, at a risk of {risk}."


def _supposed_verdict(move: Judgement, name: str) -> str:
    supposed = move.before.supposed
    assert supposed is not None
    if supposed.tile is None or move.tile in supposed.analysis.mines:
        return f"{name} was certain to be a mine"
    return f"{place(supposed.tile)} was safe, and there was no need to risk {name}"


def _instead(review: Review) -> Iterator[str]:
    before, guess = review.before, review.best_guess
    if review.verdict is Verdict.GOOD_GUESS:
        return
    if before.pattern and before.tile:
        # After a mistake, a safe tile from its own proof is the nearest to hand.
        tile = min(review.proof[-1].safe, default=None) if review.proof else None
        others = len(before.analysis.safe) - 1
        also = f" {counted(others, 'other tile')} {'was' if others == 1 else 'were'} safe too."
        if review.verdict is Verdict.MISTAKE:
            said = f"{place(tile or before.tile)} was safe."
        else:
            said = f"The move was {place(before.tile)}, safe by {pattern_name(before.pattern)}."
        yield said + (also if others else "")
    elif review.turns_on_the_total:
        yield "The numbers alone proved no move, so the verdict is unknown."
    elif guess and not review.hides_too_much:
        risk = chance(before, guess)
        yield f"You had to guess, and the best guess was {place(guess)}, at a risk of {risk}."
