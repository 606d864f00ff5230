"""Advice in words, one paragraph a string. The first holds the answer."""

from collections.abc import Iterator

from bot.board import Edge, Position, Source, State, Tile
from bot.coach.advice import Advice
from bot.coach.phrases import counted, listed, percent, place, places, spelled_out
from bot.coach.reasons import named_number, numbered_reasons
from bot.coach.reveal import Reveal
from bot.coach.steps import Pattern
from calibration.program import PROGRAM

_REVIEW = f"`{PROGRAM} review` tells whether that was bad luck or a mistake."
_ENDINGS = {
    State.WON: "This game is won. Start a new one for more hints.",
    State.LOST: f"This game is lost. {_REVIEW}",
}
_LESSONS = {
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
    Pattern.CASES: "Try each way to lay the mines around them. Some tile stays free every time.",
    Pattern.MINE_COUNT: "Count the mines that are left, and see where they have to go.",
}
_DOUBTS = {
    Source.LEVEL: "Only the board's size suggests that total.",
    Source.DOUBTED_COUNTER: "Some counters stop at 000 or drop the minus, so there may be fewer.",
}
_CHORD = "Ready to chord (middle-click a number that has all its flags, to dig the rest around it)"


def words(advice: Advice, reveal: Reveal = Reveal.ALL) -> list[str]:
    """The answer, as much of its reasons as was asked for, and what it takes for granted."""
    if advice.state is State.WON and _rests_on_flags(advice):
        return ["If every flag is on a mine, this game is won. If it goes on, take some off."]
    if advice.state.is_over:
        return [_ENDINGS[advice.state]]
    if advice.tile is None:
        said = [_nothing_to_dig(advice)]
    elif not advice.first_move and (supposed := advice.supposed) and not supposed.analysis.guess:
        said = [*_by_the_assumed_total(advice, supposed, advice.tile, reveal)]
    elif reveal in (Reveal.NUDGE, Reveal.PATTERN):
        said = [_nudge(advice), *(_pattern(advice) if reveal is Reveal.PATTERN else ())]
    else:
        said = [*_move(advice, advice.tile)]
    if reveal is Reveal.ALL:
        said += [*numbered_reasons(advice.steps, advice.board, advice.total), *_lists(advice)]
    elif reveal is Reveal.MOVE:
        said += move_reasons(advice)
        said += _listed("Wrong flags, to take off", advice.wrong_flags - {advice.tile})
    return [*said, *_caveats(advice, reveal)]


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


def move_reasons(advice: Advice) -> list[str]:
    """Why the first move is safe."""
    told = numbered_reasons(advice.told_steps, advice.board, advice.total)
    if advice.told_steps == advice.first_move:
        return told
    found = counted(len(advice.told_steps[0].given_mines), "mine")
    return [f"With {found} found first (`hint --reveal all` shows how):", *told]


def pattern_name(pattern: Pattern) -> str:
    """As in "a simple count", or "a 1-2-1 pattern"."""
    return f"a {pattern.value}{' pattern' if pattern.value[0].isdigit() else ''}"


def chance(advice: Advice, tile: Position) -> str:
    """The chance that the tile is a mine."""
    return f"{'' if advice.analysis.exact else 'about '}{percent(advice.risk(tile))}"


def _by_the_assumed_total(
    advice: Advice, supposed: Advice, tile: Position, reveal: Reveal
) -> Iterator[str]:
    """The numbers prove no move, but the assumed total would leave nothing to guess."""
    condition, names_tile = if_the_total(advice), reveal in (Reveal.MOVE, Reveal.ALL)
    if not supposed.first_move:
        goes_on = f" If the game goes on, it has fewer: guess {spelled_out(tile)}." * names_tile
        yield f"{condition}, every covered tile in view is a mine.{goes_on}"
    elif names_tile:
        unflag = " Take its flag off first." * (tile in advice.flags)
        yield f"{condition}, {place(tile)} is safe. With another total, it may not be.{unflag}"
        if reveal is Reveal.MOVE:
            yield from move_reasons(supposed)
    else:
        yield f"{condition}, t{_nudge(supposed)[1:]}"
        yield from _pattern(supposed) if reveal is Reveal.PATTERN else ()


def _nudge(advice: Advice) -> str:
    if advice.state is State.FRESH:
        where = advice.area and advice.area.name
        return f"Nothing is open yet, so start near the {where or 'middle'}."
    found = "There is a safe move." if advice.first_move else "No tile is safe: you have to guess."
    area = advice.area
    return f"{found} Look near the {area.name}." if area and area.name else found


def _pattern(advice: Advice) -> Iterator[str]:
    if advice.pattern:
        clues = {clue.position: clue for step in advice.told_steps for clue in step.clues}
        numbers = listed([named_number(clue, advice.board) for clue in clues.values()])
        yield f"It takes {pattern_name(advice.pattern)}{numbers and f', with {numbers}'}."
        yield _LESSONS[advice.pattern]
    elif advice.tile and advice.state is not State.FRESH:
        yield f"No pattern helps. The best guess has a risk of {chance(advice, advice.tile)}."


def _move(advice: Advice, tile: Position) -> Iterator[str]:
    unflag = " Take its flag off first." if tile in advice.flags else ""
    if advice.first_move:
        yield f"Dig {spelled_out(tile)}: it is safe.{unflag}"
    elif advice.board.cut_edges and (advice.state is State.FRESH or advice.board.is_unopened):
        yield f"Nothing is open in view. If the game has not begun, try {spelled_out(tile)}."
    elif advice.state is State.FRESH:
        yield (
            f"Nothing is open yet, so try {spelled_out(tile)}. "
            f"In most games the first click is safe.{unflag}"
        )
    else:
        yield (
            f"No tile is safe, so guess {spelled_out(tile)}: "
            f"its chance of being a mine is {chance(advice, tile)}.{unflag}"
        )
        yield from _why_that_guess(advice, tile)


def _why_that_guess(advice: Advice, guess: Position) -> Iterator[str]:
    safest = min(advice.board.find(Tile.COVERED, Tile.FLAG), key=advice.risk)
    if tiles := next((tiles for tiles in advice.fifty_fifties if guess in tiles), None):
        yield f"{places(tiles)} are a true 50/50: no number will ever settle them."
    elif percent(advice.risk(safest)) != percent(advice.risk(guess)):
        yield (
            f"{place(safest)} is safer, at {percent(advice.risk(safest))}, "
            "but judged less likely to lead to a win."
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
