"""Keeps the reading of a board up to date, at little cost a frame."""

import numpy as np

from bot.vision.classic.content import Contents, read_tiles
from calibration.classic.calibrated import ClassicCalibration
from calibration.classic.tiles import clipped_tiles, resample
from calibration.pixels import Mask, Pixels

_MOST_REMEMBERED = 16_000_000  # Bytes.


class ChangingTiles:
    """A game draws the same few pictures again and again, so each is read only once."""

    def __init__(self, calibration: ClassicCalibration, first: Pixels) -> None:
        grid = self._grid = calibration.grid
        self._skin, self._clipped = calibration.skin, clipped_tiles(first, grid)
        height, width = first.shape
        self._x = _borders(grid.left, grid.pitch, grid.columns, width)
        self._y = _borders(grid.top, grid.pitch, grid.rows, height)
        self._known: dict[bytes, int] = {}
        self._pixels = first
        self.contents: Contents = np.zeros(self._clipped.shape, dtype=np.int8)
        self._read(np.ones_like(self._clipped))

    def update(self, pixels: Pixels) -> Mask:
        """Take in a new picture, and return the tiles that look different: [row, column]."""
        x, y = self._x, self._y
        differs = pixels[: y[-1], : x[-1]] != self._pixels[: y[-1], : x[-1]]
        self._pixels = pixels
        changed = np.zeros_like(self._clipped)
        if differs[y[0] :].any():
            for row in range(len(changed)):
                in_row = differs[y[row] : y[row + 1]].any(axis=0)
                changed[row] = np.logical_or.reduceat(in_row, x[:-1])
            self._read(changed)
        return changed

    def _read(self, wanted: Mask) -> None:
        x, y, known = self._x, self._y, self._known
        if len(known) * self._pixels.itemsize * self._grid.pitch**2 > _MOST_REMEMBERED:
            known.clear()
        places = list(zip(*(axis.tolist() for axis in np.nonzero(wanted)), strict=True))
        pictures = [
            self._pixels[y[row] : y[row + 1], x[column] : x[column + 1]].tobytes()
            for row, column in places
        ]
        place_of = dict(zip(pictures, places, strict=True))
        if new := {picture: place for picture, place in place_of.items() if picture not in known}:
            rows, columns = np.array(list(new.values())).T
            tiles = resample(self._pixels, self._grid, columns, rows)
            contents = read_tiles(tiles, self._skin, self._clipped[rows, columns])
            known.update(zip(new, contents.tolist(), strict=True))
        self.contents[wanted] = [known[picture] for picture in pictures]


def _borders(start: float, pitch: float, tiles: int, size: int) -> list[int]:
    return [min(size, max(0, round(start + pitch * tile))) for tile in range(tiles + 1)]
