"""Finds the seams between tiles, and the corners where they cross.

Whatever two tiles show, the picture gets brighter across their seam, going right or down: from a
shadow or a dark line, to a highlight or a tile's face. Nothing else in a tile does so along its
whole side.
"""

import numpy as np
from numpy.typing import NDArray

from calibration.pixels import Floats, Mask

Levels = NDArray[np.int16]
"""A picture's `brightness`, from 0 to 1020."""

# A rise must exceed a fixed level, and a share of the brightness that it rises to.
_FAINTEST_RISE, _FAINTEST_SHARE = 12, 1 / 32
_ARM = (3, 5, 7, 9)  # Pixels from a corner at which both of its seams must show.
_SMALLEST_GAP, _WIDEST_SHADING = 10.5, 6  # Pixels.
_STRONGEST_SHADING = 0.3  # As a share of the seam's rise.
_SAME_GAP = 1.5  # Pixels by which a square tile's width and height may differ.


def rise(levels: Levels) -> Levels:
    """How much brighter each pixel's right neighbour is than its left. Transpose for down."""
    rises = np.zeros_like(levels)
    rises[:, 1:-1] = levels[:, 2:] - levels[:, :-2]
    return rises


def faintest_rise(levels: Levels) -> Levels:
    return _FAINTEST_RISE + levels // round(1 / _FAINTEST_SHARE)


def corners(levels: Levels) -> Floats:
    """Rows of (x, y), from which one seam runs down and another to the right."""
    y, x = np.nonzero(_starts_seam(levels) & _starts_seam(levels.T).T)
    points = (np.stack([x, y], axis=1) + 0.5).astype(np.float32)
    across = levels[y + _ARM[1], x + 1] - levels[y + _ARM[1], x - 1]
    down = levels[y + 1, x + _ARM[1]] - levels[y - 1, x + _ARM[1]]
    return points[~(_is_shading(points, across, 0) | _is_shading(points, down, 1))]


def spacings(points: Floats) -> Floats:
    """Each corner's distance to the next one, where that is the same across and down; else 0."""
    across, down = _gaps_along(points, 0), _gaps_along(points, 1)
    is_tile = (np.abs(across - down) <= _SAME_GAP) & (across + down >= 2 * _SMALLEST_GAP)
    return np.where(is_tile, (across + down) / 2, 0).astype(np.float32)


def _starts_seam(levels: Levels) -> Mask:
    """The pixels from which a seam runs down, thinned to the steepest of its width."""
    rises, height = rise(levels), max(0, len(levels) - _ARM[-1])
    first, *others = (rises[step : step + height] for step in _ARM)
    weakest, total = first.copy(order="K"), first.copy(order="K")
    for other in others:
        np.minimum(weakest, other, out=weakest)
        total += other
    starts = np.zeros_like(levels, dtype=bool)
    starts[:height, 1:-1] = (total[:, 1:-1] > total[:, :-2]) & (total[:, 1:-1] >= total[:, 2:])
    starts[:height] &= weakest > faintest_rise(levels[_ARM[0] : _ARM[0] + height])
    return starts


def _is_shading(points: Floats, rises: Levels, axis: int) -> Mask:
    """The faint rises beside a strong one: in a bevel of several shades, or a sunken tile."""
    order = np.lexsort((points[:, axis], points[:, 1 - axis]))
    before, after = order[:-1], order[1:]
    is_close = np.abs(points[after] - points[before]).max(axis=1) <= _WIDEST_SHADING
    is_shading = np.zeros(len(points), dtype=bool)
    is_shading[after] = is_close & (rises[after] < _STRONGEST_SHADING * rises[before])
    is_shading[before] |= is_close & (rises[before] < _STRONGEST_SHADING * rises[after])
    return is_shading


def _gaps_along(points: Floats, axis: int) -> Floats:
    along, line = points[:, axis], points[:, 1 - axis]
    order = np.lexsort((along, line))
    gaps = np.zeros_like(along)
    gaps[order[:-1]] = np.diff(along[order]) * (np.diff(line[order]) == 0)
    return gaps
