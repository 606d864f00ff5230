"""Picks the same pixels out of every tile, for many tiles at once."""

import numpy as np
from numpy.typing import NDArray

from calibration.geometry import Grid
from calibration.pixels import Pixels

Indices = NDArray[np.intp]
"""Tiles, each as row × columns + column."""

# The window that is read, as shares of a tile's side. It holds any digit, and neither the
# grass's edge nor, in the shake, a neighbour's dirt reaches into it.
_FROM, _TO = 0.14, 0.86
_MOST_SAMPLES = 24  # Along a side, so that large tiles cost no more.


class Sampler:
    """The window of each tile, in pictures of one size."""

    def __init__(self, grid: Grid, shape: tuple[int, ...], most: int = _MOST_SAMPLES) -> None:
        height, self._width = shape
        self._columns = grid.columns
        self.side = min(most, round((_TO - _FROM) * grid.pitch))
        self.places = _FROM + (np.arange(self.side) + 0.5) * (_TO - _FROM) / self.side
        """Where the samples lie along a tile's side, from 0 to 1."""
        xs = grid.left + (np.arange(grid.columns)[:, None] + self.places) * grid.pitch
        ys = grid.top + (np.arange(grid.rows)[:, None] + self.places) * grid.pitch
        self._xs = np.clip(xs, 0, self._width - 1).astype(np.intp)
        self._row_starts = np.clip(ys, 0, height - 1).astype(np.intp) * self._width

    def windows(self, pixels: Pixels, tiles: Indices) -> Pixels:
        """These tiles' samples: [tile, y, x]."""
        rows, columns = np.divmod(tiles, self._columns)
        return pixels.ravel().take(self._row_starts[rows, :, None] + self._xs[columns, None, :])

    @property
    def middle_rows(self) -> NDArray[np.bool_]:
        """The rows of samples that every digit of any font crosses, even in the shake."""
        return np.abs(self.places - 0.5) <= 0.11
