"""Finds the bar that sits on top of the field."""

import numpy as np

from calibration.geometry import Grid, Region
from calibration.palette import Palette
from calibration.pixels import Floats, Pixels, bounds_of, length, middle, pick, to_rgb

# Relative to the pitch, generously: it is 1.3 to 2.4 tiles high today, and more on custom grids.
_LOWEST, _HIGHEST = 0.6, 7.0
_SHAKE = 0.17  # The opening shake moves the tiles under a header that stays put.


def find_header(pixels: Pixels, grid: Grid, palette: Palette) -> tuple[Region, Floats] | None:
    """The header's place and colour, if the picture shows one."""
    field = grid.field.clipped(bounds_of(pixels))
    y = field.top - round(_SHAKE * grid.pitch) - 1
    if y < 0:
        return None
    xs = np.linspace(field.left + 3, field.right - 4, 48)
    line = to_rgb(pick(pixels, xs, y))
    colour = middle(line)
    if length(colour - to_rgb(palette.header)) > 60 or (length(line - colour) < 25).mean() < 0.8:
        return None

    ys = np.arange(y, max(-1, y - round(_HIGHEST * grid.pitch)), -1)
    block = to_rgb(pick(pixels, xs[::2], ys[:, None]))
    slack = 8 + 0.15 * colour.max()
    ended = np.flatnonzero((length(block - colour) < slack).mean(axis=1) < 0.2)
    height = field.top - y - 1 + int(ended[0] if len(ended) else len(ys))
    if height < _LOWEST * grid.pitch:
        return None
    return Region(field.left, field.top - height, field.width, height), colour
