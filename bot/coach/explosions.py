"""Tells the mine that was dug from those that a game sets off after it, one by one."""

from collections.abc import Sequence

from bot.board import Board, Position, Tile

_SIGHTINGS = 2
"""How often a tile must be seen intact. In one picture, flying grass can cover a mine again."""

_COVERED = Tile.COVERED.value + Tile.FLAG.value
_OPENED = "".join(Tile.showing(number).value for number in range(9))
_MINE, _UNKNOWN = Tile.MINE.value, Tile.UNKNOWN.value


def first_to_go_off(readings: Sequence[Board]) -> Position | None:
    """The first mine, if these readings of a game, oldest first, prove which it was.

    A mine is unreadable at first, and confetti hides it on and off, so a later one may be read
    before it. The proof is that every other tile was seen intact after it had begun to change.
    """
    columns, rows = size = readings[-1].columns, readings[-1].rows
    marks = ["".join(it.lines) for it in readings if (it.columns, it.rows) == size]
    places = [(column, row) for row in range(rows) for column in range(columns)]
    histories = dict(zip(places, map("".join, zip(*marks, strict=True)), strict=True))
    read_at = {at: history.index(_MINE) for at, history in histories.items() if _MINE in history}
    if not read_at:
        return None
    changed_at = {at: len(histories[at][:until].rstrip(_UNKNOWN)) for at, until in read_at.items()}
    first = min(changed_at, key=changed_at.__getitem__)
    del histories[first]
    if any(_times_intact(it, changed_at[first]) < _SIGHTINGS for it in histories.values()):
        return None
    # Grass from a dig just before makes a tile unreadable too. Then it must also be read first.
    is_overtaken = sum(moment <= read_at[first] for moment in read_at.values()) > 1
    return None if is_overtaken and any(map(_was_dug, histories.values())) else first


def _was_dug(history: str) -> bool:
    return history[0] not in _OPENED and history[-1] in _OPENED


def _times_intact(history: str, since: int) -> int:
    before, mine, _ = history.partition(_MINE)
    # An explosion can be misread as a number, so a mine was only intact while it was covered.
    return sum(mark in _COVERED if mine else mark != _UNKNOWN for mark in before[since:])
