"""Recognises the dark square with a drawing in it that lies over a fresh board."""

import numpy as np

from bot.vision.google.sampler import Sampler
from calibration.google.calibrated import GoogleCalibration
from calibration.google.levels import TILE_SIZES
from calibration.google.palette import mean_shade
from calibration.pixels import Mask, Pixels, to_rgb

_SIDE = 120  # CSS pixels.
_SMALLEST_TILE, _LARGEST_TILE = 15, 60  # What a custom grid may have.
# The lightness of the picture's ground and of its drawing, over that of the grass.
_DARK, _DARK_ON_DARK, _LIGHT = 0.7, 0.9, 1.08
_LEAST_DARK = 0.15  # The share of the samples under it that are dark.
_MOST_DIGITS = 0.25  # The share of the tiles under it that may seem to show a digit.


def find_tutorial(
    pixels: Pixels, calibration: GoogleCalibration, sampler: Sampler, not_grass: Mask, digits: Mask
) -> Mask:
    """The tiles under the tutorial picture, if it explains all that is not grass; else none."""
    under = np.zeros_like(not_grass)
    rows, columns = np.nonzero(not_grass)
    if not len(rows):
        return under
    under[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1] = True

    tile = TILE_SIZES.get((calibration.grid.columns, calibration.grid.rows))
    fewest, most = _SIDE / (tile or _LARGEST_TILE) - 1, _SIDE / (tile or _SMALLEST_TILE) + 2
    sides = np.ptp(rows) + 1, np.ptp(columns) + 1
    # A window's edge can cut it at the field's border, but nothing makes it larger.
    if max(sides) > most or max(sides) < fewest:
        return np.zeros_like(not_grass)

    # All three channels count, since an overexposed capture clips the grass's red and green.
    light = to_rgb(sampler.windows(pixels, np.flatnonzero(under))).mean(axis=-1)
    grass = mean_shade(calibration.palette.grass).mean()
    darkest = _DARK_ON_DARK if calibration.palette.is_dark else _DARK
    is_dark = (light < darkest * grass).mean() > _LEAST_DARK
    has_drawing = (light > _LIGHT * grass).any()
    # In a dark theme it has the colour of dirt, but an opened patch is ringed with digits.
    few_digits = np.count_nonzero(digits) < _MOST_DIGITS * len(rows)
    return under & bool(is_dark and has_drawing and few_digits)
