"""A board in the making: an array of the marks of a text board, and what the rules say of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from bot.board import Board, Edge, Tile
from bot.solver.analysis import proved_mines
from bot.vision.tile_masks import count_around
from calibration.pixels import Mask

_NUMBERS = [Tile.showing(number) for number in range(9)]


@dataclass(frozen=True)
class Marks:
    marks: NDArray[np.str_]
    """[row, column]."""
    cut: frozenset[Edge]

    def naming(self, tiles: Mask, tile: Tile) -> "Marks":
        return Marks(np.where(tiles, tile.value, self.marks), self.cut)

    def where(self, *tiles: Tile) -> Mask:
        return np.isin(self.marks, [tile.value for tile in tiles])

    @cached_property
    def opened(self) -> Mask:
        return self.where(*_NUMBERS)

    @cached_property
    def digits(self) -> Mask:
        return self.where(*_NUMBERS[1:])

    @property
    def numbers(self) -> NDArray[np.intp]:
        """0 where there is no digit."""
        return np.where(self.digits, self.marks, "0").astype(np.intp)

    @property
    def spare_room(self) -> NDArray[np.intp]:
        """For each number, how many more of its neighbours could be mines than it needs."""
        return count_around(~self.opened, self.cut) - self.numbers

    @property
    def board(self) -> Board:
        return Board(tuple(map("".join, self.marks.tolist())), cut_edges=self.cut)

    @cached_property
    def proved_mines(self) -> Mask | None:
        """None if no layout of mines fits."""
        if (self.spare_room < 0).any() or (mines := proved_mines(self.board)) is None:
            return None
        rows, columns = self.marks.shape
        return np.array([[(x, y) in mines for x in range(columns)] for y in range(rows)])

    @property
    def is_possible(self) -> bool:
        return self.proved_mines is not None


def beside(tiles: Mask) -> Mask:
    """These tiles, and all that touch them."""
    return count_around(tiles) > 0
