"""Works out how far a board reaches on its lattice: as far as there are seams around the tiles."""

import math

import numpy as np
from numpy.typing import NDArray

from calibration.classic.seams import Levels, faintest_rise
from calibration.geometry import FEWEST_TILES, MOST_TILES, Grid
from calibration.pixels import Mask, spots

MOST_OVERHANG = 0.2  # The share of a tile that the picture's edge may cut off.

_ALONG_A_SIDE = np.array([0.24, 0.41, 0.59, 0.76])
_SEAM_SLACK = 0.09  # Tiles by which a seam may lie off the lattice.
_FEWEST_SEAMS = 3  # Of a tile's four. The board's own edge need not make one.
_FEWEST_IN_A_LINE, _LEAST_OF_A_LINE = 3, 0.2  # Tiles in a row or column, and of the fullest one.


def grid_around(levels: Levels, corner: tuple[float, float], pitch: float) -> Grid | None:
    """The rectangle of tiles that are joined to the one with this top left corner."""
    lefts, column = _tile_starts(corner[0], pitch, levels.shape[1])
    tops, row = _tile_starts(corner[1], pitch, levels.shape[0])
    if not (0 <= column < len(lefts) - 1 and 0 <= row < len(tops) - 1):
        return None
    upright = _has_seam(levels, lefts, tops[:-1, None] + pitch * _ALONG_A_SIDE, pitch)
    level = _has_seam(levels.T, tops, lefts[:-1, None] + pitch * _ALONG_A_SIDE, pitch).T
    seams = upright[:, :-1].astype(np.int8) + upright[:, 1:] + level[:-1] + level[1:]
    tiles = _joined_to(seams >= _FEWEST_SEAMS, row, column)
    columns, rows = _filled_span(tiles.sum(axis=0)), _filled_span(tiles.sum(axis=1))
    if not all(FEWEST_TILES <= len(span) <= MOST_TILES for span in (columns, rows)):
        return None
    return Grid(float(lefts[columns[0]]), float(tops[rows[0]]), pitch, len(columns), len(rows))


def _has_seam(levels: Levels, x: NDArray[np.float64], y: NDArray[np.float64], pitch: float) -> Mask:
    """Whether an upright seam near each x passes all the places of each row of y: [row, x]."""
    reach = math.ceil(_SEAM_SLACK * pitch) + 1
    across = np.rint(x)[:, None] + np.arange(-reach, reach + 1)
    rows, columns = np.divmod(spots(levels.shape, across, y[..., None, None]), levels.shape[1])
    strips = levels[rows, columns]
    rises = strips[..., 2:] - strips[..., :-2] > faintest_rise(strips[..., 1:-1])
    return np.asarray(np.all(rises.any(axis=-1), axis=1))


def _tile_starts(known: float, pitch: float, size: int) -> tuple[NDArray[np.float64], int]:
    """The seams along an axis that a board through the known one can have, and that one's index."""
    before = min(MOST_TILES, math.floor(known / pitch + MOST_OVERHANG))
    after = min(MOST_TILES + 1, math.floor((size - known) / pitch + MOST_OVERHANG))
    return known + pitch * np.arange(-before, after + 1, dtype=np.float64), before


def _joined_to(tiles: Mask, row: int, column: int) -> Mask:
    joined = np.zeros_like(tiles)
    joined[row, column] = True
    while True:
        grown = joined.copy()
        grown[1:] |= joined[:-1]
        grown[:-1] |= joined[1:]
        grown[:, 1:] |= joined[:, :-1]
        grown[:, :-1] |= joined[:, 1:]
        grown = joined | grown & tiles
        if np.array_equal(grown, joined):
            return joined
        joined = grown


def _filled_span(counts: NDArray[np.intp]) -> range:
    """The longest run of lines with enough tiles. A counter's edges can pass for a few."""
    filled = np.flatnonzero(counts >= max(_FEWEST_IN_A_LINE, _LEAST_OF_A_LINE * counts.max()))
    longest = max(np.split(filled, np.flatnonzero(np.diff(filled) > 1) + 1), key=len)
    return range(longest[0], longest[-1] + 1) if len(longest) else range(0)
