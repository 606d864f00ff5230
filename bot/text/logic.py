"""A quick test of whether any layout of mines fits some rows, to choose between readings.

It never calls a possible board impossible. The solver, which sits above this package, has the
last word on the rest.
"""

from collections import ChainMap
from collections.abc import Iterable, Iterator, MutableMapping, Sequence

from bot.text.marks import BLANK, MINE, NUMBERS

Place = tuple[int, int]
_IsMine = MutableMapping[Place, bool]

_MOST_TRIALS = 2000
"""How many tiles are tried both ways. It bounds the time that a huge board takes."""


def places(rows: Sequence[str], marks: Iterable[str]) -> set[Place]:
    wanted = set(marks)
    return {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in wanted}


def around(place: Place) -> Iterator[Place]:
    x, y = place
    return ((x + across, y + down) for across in (-1, 0, 1) for down in (-1, 0, 1))


def proved_mines(rows: Sequence[str]) -> set[Place] | None:
    """The tiles that simple logic shows to be mines, or None if the numbers clash."""
    opened = places(rows, NUMBERS | {BLANK})
    closed = places(rows, "".join(rows)) - opened
    clues = _Clues()
    for x, y in opened:
        tiles = [tile for tile in around((x, y)) if tile in closed]
        if (number := 0 if rows[y][x] == BLANK else int(rows[y][x])) > len(tiles):
            return None
        clues.add(tiles, number)
    known = dict.fromkeys(places(rows, MINE), True)
    if not clues.spread(known, clues.by_tile):
        return None
    for tile in sorted(clues.by_tile.keys() - known.keys())[:_MOST_TRIALS]:
        for is_mine in (True, False):
            if tile not in known and not clues.spread(ChainMap({tile: is_mine}, known), [tile]):
                known[tile] = not is_mine
                if not clues.spread(known, [tile]):
                    return None
    return {tile for tile, is_mine in known.items() if is_mine}


class _Clues:
    """Each number, as so many mines among some tiles."""

    def __init__(self) -> None:
        self.by_tile: dict[Place, list[tuple[list[Place], int]]] = {}

    def add(self, tiles: list[Place], mines: int) -> None:
        for tile in tiles:
            self.by_tile.setdefault(tile, []).append((tiles, mines))

    def spread(self, known: _IsMine, changed: Iterable[Place]) -> bool:
        """Add all that single numbers force. Returns False if one of them cannot be met."""
        waiting = list(changed)
        while waiting:
            for tiles, mines in self.by_tile[waiting.pop()]:
                unsettled = [tile for tile in tiles if tile not in known]
                needed = mines - sum(known.get(tile, False) for tile in tiles)
                if not 0 <= needed <= len(unsettled):
                    return False
                if needed in (0, len(unsettled)):
                    known.update(dict.fromkeys(unsettled, needed > 0))
                    waiting += unsettled
        return True
