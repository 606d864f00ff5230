"""Tells on which sides a field may go on, behind a window or beyond the picture."""

from itertools import pairwise

import numpy as np

from calibration.geometry import Grid
from calibration.learned.lattice import borders_of, crossings
from calibration.learned.lines import REACH, Lines
from calibration.pixels import Pixels, length, pick, to_rgb

SIDES = LEFT, TOP, RIGHT, BOTTOM = range(4)
MOST_STUBS = 0.3  # As a share of the seams. A frame's corners and a header's text give a few.

# In tiles beyond a side.
_STUBS = 0.07, 0.12, 0.3  # Seams that go on so far are those of tiles that are cut off.
_MARGIN = 0.15

_SAME_MARGIN = 20  # A distance in RGB.


def may_be_cut(pixels: Pixels, lines: Lines, grid: Grid, side: int) -> bool:
    return _seams_go_on(lines, grid, side) or _has_another_margin(pixels, grid, side)


def _seams_go_on(lines: Lines, grid: Grid, side: int) -> bool:
    """Also if the picture ends too soon to tell."""
    x, y = borders_of(grid)
    mask, borders, ends = (lines.upright, x, y) if side in (TOP, BOTTOM) else (lines.level, y, x)
    end, inner = (ends[0], ends[1]) if side in (LEFT, TOP) else (ends[-1], ends[-2])
    depths = [float(end + (end - inner) * tiles) for tiles in _STUBS]
    if not REACH < depths[1] < len(mask) - REACH - 1:
        return True
    stubs = (crossings(mask, min(band), max(band), borders)[1:-1] for band in pairwise(depths))
    return any(found.sum() > MOST_STUBS * len(found) for found in stubs)


def _has_another_margin(pixels: Pixels, grid: Grid, side: int) -> bool:
    """A window along one side changes the margin's colour at both of that side's corners.

    So does a header, which is why the top is never doubted for it.
    """
    left, top, width, height = grid.field
    out, inward = _MARGIN * grid.pitch, grid.pitch / 2

    def changes_at(is_right: bool, is_low: bool) -> bool:
        x, across = (left + width, 1) if is_right else (left, -1)
        y, down = (top + height, 1) if is_low else (top, -1)
        places = (x + across * out, x - across * inward), (y - down * inward, y + down * out)
        return float(length(np.subtract(*to_rgb(pick(pixels, *places))))) > _SAME_MARGIN

    # Each corner comes after the side of its number, going clockwise.
    corners = [
        changes_at(*it) for it in ((False, False), (True, False), (True, True), (False, True))
    ]
    return side != TOP and corners[side - 1] and corners[side] and sum(corners) < len(corners)
