"""Advice in words, one paragraph a string. The first holds the answer."""

from collections.abc import Iterator

from bot.board import Board, Edge, Position, Source, State, Tile
from bot.coach.advice import Advice
from bot.coach.area import Area
from bot.coach.names import named_number
from bot.coach.phrases import counted, listed, percent, place, places, spelled_out
from bot.coach.proof import last_first, told
from bot.coach.reasons import numbered_reasons
from bot.coach.reveal import Reveal
from bot.coach.steps import Pattern, Step
from calibration.program import PROGRAM

THE_GUESS = "the tile with the question mark"

_REVIEW = f"`{PROGRAM} review` tells whether that was bad luck or a mistake."
_ENDINGS = {
    State.WON: "This game is won. Start a new one for more hints.",
    State.LOST: f"This game is lost. {_REVIEW}",
}
LESSONS = {
    Pattern.COUNT: "A number with just enough covered tiles has a mine on each. "
    "One that has all its mines makes its other tiles safe.",
    Pattern.ONE_ONE: "Two numbers each need one more mine. "
    "If one must have it among the tiles that they share, the other needs no more.",
    Pattern.ONE_TWO: "One number needs two more mines, and its neighbour only one. "
    "So the tiles that they share cannot hold both.",
    Pattern.ONE_TWO_ONE: "Three numbers in a line need 1, 2 and 1 more mines. "
    "The middle one cannot share both of its mines with either end.",
    Pattern.ONE_TWO_TWO_ONE: "Four numbers in a line need 1, 2, 2 and 1 more mines. "
    "Neither 2 can share both of its mines with the 1 beside it.",
    Pattern.CASES: "Suppose that a tile beside them were a mine, or were safe. "
    "Follow what that forces, until some number cannot be met.",
    Pattern.MINE_COUNT: "Count the mines that are left, and see where they have to go.",
}
_DOUBTS = {
    Source.LEVEL: "Only the board's size suggests that total.",
    Source.DOUBTED_COUNTER: "Some counters stop at 000 or drop the minus, so there may be fewer.",
}
_CHORD = "Ready to chord (middle-click a number that has all its flags, to dig the rest around it)"


def words(advice: Advice, reveal: Reveal = Reveal.ALL) -> list[str]:
    """The answer, as much of its reasons as was asked for, and what it takes for granted."""
    if advice.state.is_over:
        return [_ending(advice)]
    if reveal is Reveal.NONE:
        return []
    said = [*_answer(advice, reveal, is_drawn=False)]
    if reveal is Reveal.ALL:
        said += [*numbered_reasons(advice.steps, advice.board), *_lists(advice)]
    elif reveal is Reveal.MOVE:
        supposed = advice.supposed if _turns_on_the_total(advice) else None
        said += proof_words((supposed or advice).first_move, advice.board)
        said += _listed("Wrong flags, to take off", advice.wrong_flags - {advice.tile})
    return [*said, *_caveats(advice, reveal)]


def gist(advice: Advice, reveal: Reveal) -> str:
    """What there is to say beside the drawing, apart from the steps. It has no coordinates."""
    if advice.state.is_over or reveal is Reveal.NONE:
        return " ".join(words(advice, reveal))
    if not (advice.first_move and reveal.names_tiles):
        return " ".join(_answer(advice, reveal, is_drawn=True))
    said = ["Every ticked tile is safe, and every starred one a mine."] * (reveal is Reveal.ALL)
    if advice.wrong_flags:
        said.append("A flag with a tick or a ring is wrong: take it off.")
    return " ".join(said)


def _ending(advice: Advice) -> str:
    if advice.state is State.WON and _rests_on_flags(advice):
        return "If every flag is on a mine, this game is won. If it goes on, take some off."
    return _ENDINGS[advice.state]


def _answer(advice: Advice, reveal: Reveal, *, is_drawn: bool) -> Iterator[str]:
    if (tile := advice.tile) is None:
        yield _nothing_to_dig(advice)
    elif _turns_on_the_total(advice):
        yield from _by_the_assumed_total(advice, tile, reveal, is_drawn)
    elif reveal.names_tiles:
        yield from _move(advice, tile, is_drawn)
    else:
        yield _nudge(advice)
        yield from _pattern(advice, is_drawn) if reveal is Reveal.PATTERN else ()
        yield from _wrong_flags_nudge(advice)


def _turns_on_the_total(advice: Advice) -> bool:
    """Whether the numbers prove no move, but the assumed total would leave nothing to guess."""
    return bool(not advice.first_move and advice.supposed and not advice.supposed.analysis.guess)


def _wrong_flags_nudge(advice: Advice) -> Iterator[str]:
    if wrong := advice.wrong_flags:
        areas = dict.fromkeys(Area.around(flag, advice.board).name for flag in sorted(wrong))
        where = f", near the {listed(list(areas))}" if all(areas) else ""
        yield f"{len(wrong)} of your flags {'is' if len(wrong) == 1 else 'are'} wrong{where}."


def _rests_on_flags(advice: Advice) -> bool:
    """Whether every tile left has a flag, but no total confirms them."""
    total, board = advice.analysis.total, advice.board
    is_confirmed = total is not None and total.is_certain and total.count == len(advice.flags)
    return bool(advice.flags) and not board.find(Tile.COVERED, Tile.MINE) and not is_confirmed


def if_the_total(advice: Advice) -> str:
    """The start of a sentence that rests on the assumed total."""
    total = advice.analysis.total
    assert total is not None
    mines = counted(total.count, "mine")
    return f"If this board has {'the usual ' if total.source is Source.LEVEL else ''}{mines}"


def proof_words(proof: tuple[Step, ...], board: Board, *, result_first: bool = False) -> list[str]:
    """The numbered steps, or the last of them if they are many."""
    steps = told(proof)
    said = numbered_reasons(last_first(steps) if result_first else steps, board)
    if not (untold := proof[: len(proof) - len(steps)]):
        return said
    noun = "tile" if any(step.safe for step in untold) else "mine"
    found = counted(sum(len(step.tiles) for step in untold), noun)
    return [f"With {found} found first (`hint --reveal all` shows how):", *said]


def pattern_name(pattern: Pattern) -> str:
    """As in "a simple count", or "a 1-2-1 pattern"."""
    return f"a {pattern.value}{' pattern' if pattern.value[0].isdigit() else ''}"


def chance(advice: Advice, tile: Position) -> str:
    """The chance that the tile is a mine."""
    return f"{'' if advice.analysis.exact else 'about '}{percent(advice.risk(tile))}"


def _by_the_assumed_total(
    advice: Advice, tile: Position, reveal: Reveal, is_drawn: bool
) -> Iterator[str]:
    condition, supposed = if_the_total(advice), advice.supposed
    assert supposed is not None
    if not supposed.first_move:
        guess = THE_GUESS if is_drawn else spelled_out(tile)
        goes_on = f" If the game goes on, it has fewer: guess {guess}." * reveal.names_tiles
        yield f"{condition}, every covered tile in view is a mine.{goes_on}"
    elif reveal.names_tiles:
        name = THE_GUESS if is_drawn else place(tile)
        unflag = " Take its flag off first." * (tile in advice.flags)
        yield f"{condition}, {name} is safe. With another total, it may not be.{unflag}"
    else:
        yield f"{condition}, t{_nudge(supposed)[1:]}"
        if reveal is Reveal.PATTERN and supposed.pattern:
            yield f"It takes {pattern_name(supposed.pattern)}. {LESSONS[supposed.pattern]}"


def _nudge(advice: Advice) -> str:
    if advice.state is State.FRESH:
        where = advice.area and advice.area.name
        return f"Nothing is open yet, so start near the {where or 'middle'}."
    found = "There is a safe move." if advice.first_move else "No tile is safe: you have to guess."
    area = advice.area
    return f"{found} Look near the {area.name}." if area and area.name else found


def _pattern(advice: Advice, is_drawn: bool) -> Iterator[str]:
    if advice.pattern:
        clues = {clue.position: clue for step in told(advice.first_move) for clue in step.clues}
        numbers = listed([named_number(clue, advice.board) for clue in clues.values()])
        named = f", with {'the framed numbers' if is_drawn else numbers}" if clues else ""
        yield f"It takes {pattern_name(advice.pattern)}{named}."
        yield LESSONS[advice.pattern]
    elif advice.tile and advice.state is not State.FRESH:
        yield f"No pattern helps. The best guess has a risk of {chance(advice, advice.tile)}."


def _move(advice: Advice, tile: Position, is_drawn: bool) -> Iterator[str]:
    name = THE_GUESS if is_drawn else spelled_out(tile)
    unflag = " Take its flag off first." if tile in advice.flags else ""
    if advice.first_move:
        yield f"Dig {name}: it is safe.{unflag}"
    elif advice.board.cut_edges and (advice.state is State.FRESH or advice.board.is_unopened):
        yield f"Nothing is open in view. If the game has not begun, try {name}."
    elif advice.state is State.FRESH:
        yield f"Nothing is open yet, so try {name}. In most games the first click is safe.{unflag}"
    else:
        yield (
            f"No tile is safe, so guess {name}: "
            f"its chance of being a mine is {chance(advice, tile)}.{unflag}"
        )
        yield from _why_that_guess(advice, tile, is_drawn)


def _why_that_guess(advice: Advice, guess: Position, is_drawn: bool) -> Iterator[str]:
    safest = min(advice.board.find(Tile.COVERED, Tile.FLAG), key=advice.risk)
    if tiles := next((tiles for tiles in advice.fifty_fifties if guess in tiles), None):
        subject = "It is part of" if is_drawn else f"{places(tiles)} are"
        yield f"{subject} a true 50/50: no number will ever settle {'it' if is_drawn else 'them'}."
    elif percent(advice.risk(safest)) != percent(advice.risk(guess)):
        yield (
            f"{'Another tile' if is_drawn else place(safest)} is safer, "
            f"at {percent(advice.risk(safest))}, but judged less likely to lead to a win."
        )


def _lists(advice: Advice) -> Iterator[str]:
    for tiles in advice.fifty_fifties if advice.analysis.guess else ():
        if advice.analysis.guess not in tiles:
            yield from _listed("A true 50/50, which no number will ever settle", tiles)
    yield from _listed("Wrong flags, to take off", advice.wrong_flags)
    yield from _listed(_CHORD, advice.chords)
    yield from _listed("Safe", advice.analysis.safe)
    yield from _listed("Mines", advice.analysis.mines - advice.flags)
    yield from _listed("Mines, rightly flagged", advice.right_flags)
    if supposed := advice.supposed:
        condition, proved, more = if_the_total(advice), advice.analysis, supposed.analysis
        yield from _listed(f"{condition}, these are safe", more.safe - proved.safe)
        yield from _listed(f"{condition}, these are mines", more.mines - proved.mines)


def _listed(title: str, tiles: frozenset[Position]) -> list[str]:
    return [f"{title}: {places(tiles)}."] if tiles else []


def _nothing_to_dig(advice: Advice) -> str:
    if advice.board.find(Tile.UNKNOWN):
        return "No tile that can be read is left to dig."
    if advice.board.cut_edges:
        return "Nothing is left to dig in this part of the board."
    return "Every tile without a mine is open: this game is won."


def _caveats(advice: Advice, reveal: Reveal) -> Iterator[str]:
    if advice.board.find(Tile.MINE):
        yield f"Each * counts as a known mine. If one went off, {_REVIEW}"
    by_numbers_alone = advice.pattern not in (None, Pattern.MINE_COUNT)
    total_matters = not by_numbers_alone and advice.state is not State.FRESH
    yield from assumptions(advice, with_total=total_matters or reveal is Reveal.ALL)


def assumptions(advice: Advice, *, with_total: bool) -> Iterator[str]:
    """What could not be seen, and so had to be left open or taken for granted."""
    if unread := advice.board.find(Tile.UNKNOWN):
        yield f"With {counted(len(unread), 'tile')} unreadable (?), more may be certain than this."
    if cut := [edge.value for edge in Edge if edge in advice.board.cut_edges]:
        yield (
            f"This may be only part of a board, so the {listed(cut)} "
            f"{'edge counts' if len(cut) == 1 else 'edges count'} as open, no mine total is used, "
            "and the odds are estimates. If it is all of the board, give --whole."
        )
    elif with_total:
        yield from _about_the_total(advice)


def _about_the_total(advice: Advice) -> Iterator[str]:
    total = advice.analysis.total
    if total is None:
        yield "The mine total is unknown, so the odds are estimates. Give it with --mines."
        return
    yield f"This assumes {counted(total.count, 'mine')} in all."
    if not total.is_certain:
        yield f"{_DOUBTS[total.source]} If you know the total, give it with --mines."
    elif not advice.analysis.exact:
        yield "The board is too tangled to count in full, so the odds are estimates."
