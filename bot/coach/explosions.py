"""Tells the mine that was dug from those that a game sets off after it, one by one."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.board import Board, Position, Tile

_SIGHTINGS = 2
"""How often a tile must be seen intact. In one picture, flying grass can cover a mine again."""
_SHORT_GAP = 0.15
"""Seconds. Google's second mine goes off no sooner after the first."""

_COVERED = Tile.COVERED.value + Tile.FLAG.value
_OPENED = "".join(Tile.showing(number).value for number in range(9))
_MINE, _UNKNOWN = Tile.MINE.value, Tile.UNKNOWN.value


class TimedBoard(NamedTuple):
    board: Board
    gap: float
    """The most seconds that can have passed since the screen showed the board before it."""


def first_to_go_off(readings: Sequence[TimedBoard]) -> Position | None:
    """The first mine, if these readings of a game, oldest first, prove which it was.

    A mine is unreadable at first, and confetti hides it on and off, so a later one may be read
    before it. The proof is that every other tile was seen intact after it had begun to change.
    """
    columns, rows = size = readings[-1].board.columns, readings[-1].board.rows
    readings = [it for it in readings if (it.board.columns, it.board.rows) == size]
    places = [(column, row) for row in range(rows) for column in range(columns)]
    marks = zip(*("".join(it.board.lines) for it in readings), strict=True)
    histories = dict(zip(places, map("".join, marks), strict=True))
    read_at = {at: history.index(_MINE) for at, history in histories.items() if _MINE in history}
    if not read_at:
        return None
    changed_at = {at: len(histories[at][:until].rstrip(_UNKNOWN)) for at, until in read_at.items()}
    first = min(read_at, key=lambda at: (changed_at[at], read_at[at]))
    since, (column, row) = changed_at[first], first
    is_read_first = sum(moment <= read_at[first] for moment in read_at.values()) == 1
    # Grass from a dig just before makes a tile unreadable too.
    if not is_read_first and any(map(_was_dug, histories.values())):
        return None
    del histories[first]
    # A look just before the change leaves no time for an earlier mine to be covered again.
    is_prompt = since > 0 and readings[since].gap < _SHORT_GAP
    if is_prompt and is_read_first:
        # Its confetti flies up, and may hide these at once. Theirs would not have come down yet.
        for above in histories.keys() & {(column + step, row - 1) for step in (-1, 0, 1)}:
            if histories[above][since - 1] in _COVERED:
                del histories[above]
    times = 1 if is_prompt else _SIGHTINGS
    return first if all(_was_intact(it, since, times) for it in histories.values()) else None


def _was_intact(history: str, since: int, times: int) -> bool:
    before, mine, _ = history.partition(_MINE)
    if mine:  # An explosion can be misread as a number.
        return sum(mark in _COVERED for mark in before[since:]) >= times
    was_open = since > 0 and history[0] in _OPENED
    return was_open or sum(mark != _UNKNOWN for mark in history[since:]) >= times


def _was_dug(history: str) -> bool:
    return history[0] not in _OPENED and history[-1] in _OPENED
