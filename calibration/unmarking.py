"""Takes the coach's marks off a picture, as a screenshot or a second command has them."""

import numpy as np

from calibration.geometry import Grid, Region
from calibration.inks import INKS, as_pixel
from calibration.pixels import Pixels, bounds_of

_INKS = [as_pixel(ink) for ink in INKS]
_COLOUR_BITS = 0xFFFFFF
_STRIDE = 4  # Pixels. Every mark is higher, so it is enough to search these rows for one.


def tile_region(grid: Grid, column: int, row: int) -> Region:
    left, right = (round(grid.left + it * grid.pitch) for it in (column, column + 1))
    top, bottom = (round(grid.top + it * grid.pitch) for it in (row, row + 1))
    return Region(left, top, right - left, bottom - top)


def unmarked(pixels: Pixels, grid: Grid) -> Pixels:
    """Each pixel that has exactly a mark's colour gets the commonest other one of its tile."""
    bounds = bounds_of(pixels)
    rows = pixels[grid.field.clipped(bounds).slices][::_STRIDE]
    if not np.isin(rows & _COLOUR_BITS, _INKS).any():
        return pixels
    pixels = pixels.copy()
    for row, column in np.ndindex(grid.rows, grid.columns):
        tile = pixels[tile_region(grid, column, row).clipped(bounds).slices]
        is_ink = np.isin(tile & _COLOUR_BITS, _INKS)
        if is_ink.any() and not is_ink.all():
            colours, counts = np.unique(tile[~is_ink], return_counts=True)
            tile[is_ink] = colours[counts.argmax()]
    return pixels
