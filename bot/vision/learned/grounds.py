"""Compares the grounds of tiles: their colour, their bevel and their outline."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bot.board import Tile
from calibration.learned.calibrated import Kind
from calibration.pixels import Floats, Mask, length, middle

# Distances between grounds.
IDENTICAL = 5
SAME_LOOK = 14  # Also the most that a gradient changes from one tile to the next.
SHADED = 70  # The most that a highlight, or the other shade of a checkerboard, is likely to.

_SURE_CHECKERBOARD = 8  # With so many tiles of each colour, it may have any contrast.


@dataclass(frozen=True)
class Grounds:
    """Those of a board, [row, column, ground], and those that earlier pictures have proved."""

    of_tiles: Floats
    covered: Floats
    opened: Floats

    @classmethod
    def of(cls, tiles: Floats, kinds: Sequence[Kind]) -> "Grounds":
        covered = [kind for kind in kinds if kind.mark == Tile.COVERED.value]
        return cls(
            tiles, grounds_of(covered), grounds_of([it for it in kinds if it not in covered])
        )

    def distance(self, tiles: Mask, remembered: Floats | None = None) -> Floats:
        """From each tile's ground to the nearest of these."""
        known = [self.of_tiles[tiles]] + ([] if remembered is None else [remembered])
        return nearest(self.of_tiles, np.concatenate(known))

    def usual(self, tiles: Mask) -> Mask:
        """Those that look like most of the others, on either colour of a checkerboard."""
        is_even = np.indices(tiles.shape).sum(axis=0) % 2 == 0
        fewer, more = sorted((tiles & is_even, tiles & ~is_even), key=np.count_nonzero)
        first, second = self._typical(more), self._typical(fewer)
        if fewer.sum() < _SURE_CHECKERBOARD:
            second &= self.distance(first) < SHADED
        return self.chained(first | second, tiles)

    def _typical(self, tiles: Mask) -> Mask:
        if not tiles.any():
            return tiles
        misses = length(self.of_tiles - middle(self.of_tiles[tiles]))
        best = np.where(tiles, misses, np.inf).argmin()
        return np.asarray(np.arange(tiles.size).reshape(tiles.shape) == best)

    def chained(self, start: Mask, tiles: Mask) -> Mask:
        """The tiles that small steps in look lead to, as along a gradient."""
        reached = new = start
        while new.any():
            new = tiles & ~reached & (self.distance(new) < SAME_LOOK)
            reached = reached | new
        return reached


def grounds_of(kinds: Sequence[Kind]) -> Floats:
    return np.array([kind.ground for kind in kinds], dtype=np.float32).reshape(-1, 5)


def nearest(grounds: Floats, others: Floats) -> Floats:
    """How far each ground is from the nearest of the others, which are rounded to be fewer."""
    distances = np.full(grounds.shape[:-1], np.inf, dtype=np.float32)
    for other in np.unique((others / 2).round(), axis=0) * 2:
        distances = np.minimum(distances, length(grounds - other))
    return distances
