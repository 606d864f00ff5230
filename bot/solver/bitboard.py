"""A whole grid in one integer, with four bits for each tile, so that one sum serves them all.

A set of tiles has a 1 in the field of each. Every row ends in a spare field, which keeps a
shift from carrying a tile into the next row.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress

from bot.board import Position, neighbourhoods

FIELD = 4
FULL = (1 << FIELD) - 1
_IS_SET = bytes(digit != ord("0") for digit in range(256))


class BitGrid:
    """The arithmetic of one size of board."""

    def __init__(self, columns: int, rows: int) -> None:
        self.neighbours = neighbourhoods(columns, rows)
        self.row = FIELD * (columns + 1)
        """The shift from one row to the next."""
        self._places = [(column, row) for row in range(rows) for column in range(columns + 1)]
        self._shifts = {place: FIELD * index for index, place in enumerate(self._places)}
        self.everything = self.pack(self.neighbours)
        self._sevens = 7 * self.everything

    def pack(self, tiles: Iterable[Position]) -> int:
        shifts = self._shifts
        return sum([1 << shifts[tile] for tile in tiles])

    def unpack(self, tiles: int) -> Iterable[Position]:
        """The tiles of a set, in reading order."""
        return compress(self._places, f"{tiles:x}"[::-1].encode().translate(_IS_SET))

    def field(self, counts: int, tile: Position) -> int:
        return counts >> self._shifts[tile] & FULL

    def count_near(self, tiles: int) -> int:
        """For every place, how many of the tiles lie on it or touch it."""
        across = tiles + (tiles << FIELD) + (tiles >> FIELD)
        return across + (across << self.row) + (across >> self.row)

    def near(self, tiles: int) -> int:
        """The tiles and all that touch them, spare fields included."""
        across = tiles | tiles << FIELD | tiles >> FIELD
        return across | across << self.row | across >> self.row

    def zeros(self, counts: int, among: int) -> int:
        """Those of a set whose count is 0. No count may be over 8."""
        return among ^ (among & (counts + self._sevens) >> FIELD - 1)


@lru_cache(maxsize=8)
def grid_of(columns: int, rows: int) -> BitGrid:
    return BitGrid(columns, rows)
