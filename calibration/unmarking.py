"""Takes the coach's marks off a picture, as a screenshot or a second command has them."""

import numpy as np

from calibration.geometry import Grid
from calibration.inks import INK_PIXELS
from calibration.pixels import COLOUR_BITS, Mask, Pixels, bounds_of

_STRIDE = 4  # Pixels. Every mark is higher, so it is enough to search these rows for one.
_BEVEL, _MIDDLE = 0.2, 0.35  # In tiles, from each side.


def unmarked(pixels: Pixels, grid: Grid) -> Pixels:
    """Each pixel that has exactly a mark's colour gets that of its tile's ground."""
    bounds = bounds_of(pixels)
    rows = pixels[grid.field.clipped(bounds).slices][::_STRIDE]
    if not np.isin(rows & COLOUR_BITS, INK_PIXELS).any():
        return pixels
    pixels = pixels.copy()
    for row, column in np.ndindex(grid.rows, grid.columns):
        tile = pixels[grid.region_of((column, row)).clipped(bounds).slices]
        is_ink = np.isin(tile & COLOUR_BITS, INK_PIXELS)
        if is_ink.any() and not is_ink.all():
            tile[is_ink] = _ground(tile, is_ink)
    return pixels


def _ground(tile: Pixels, is_ink: Mask) -> np.uint32:
    """A mark in the middle may hide so much of a face that the bevel's colours are commoner."""
    is_bare = ~is_ink
    if is_ink[_inner(tile, _MIDDLE)].any() and is_bare[face := _inner(tile, _BEVEL)].any():
        tile, is_bare = tile[face], is_bare[face]
    colours, counts = np.unique(tile[is_bare], return_counts=True)
    return np.uint32(colours[counts.argmax()])


def _inner(tile: Pixels, inset: float) -> tuple[slice, ...]:
    return tuple(slice(round(inset * side), round((1 - inset) * side)) for side in tile.shape)
