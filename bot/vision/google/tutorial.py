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


def find_tutorial(
    pixels: Pixels, calibration: GoogleCalibration, sampler: Sampler, odd: Mask, digits: Mask
) -> Mask:
    """The tiles under the tutorial picture, if that explains every odd tile; else none."""
    under = np.zeros_like(odd)
    rows, columns = np.nonzero(odd)
    if not len(rows):
        return under
    under[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1] = True

    tile = TILE_SIZES.get((calibration.grid.columns, calibration.grid.rows))
    fewest, most = _SIDE / (tile or _LARGEST_TILE) - 1, _SIDE / (tile or _SMALLEST_TILE) + 2
    sides = np.ptp(rows) + 1, np.ptp(columns) + 1
    # A window's edge can cut it at the field's border, but nothing makes it larger.
    if max(sides) > most or max(sides) < fewest:
        return np.zeros_like(odd)

    # All three channels count, since an overexposed capture clips the grass's red and green.
    light = to_rgb(sampler.windows(pixels, np.flatnonzero(under))).mean(axis=-1)
    grass = mean_shade(calibration.palette.grass).mean()
    darkest = _DARK_ON_DARK if calibration.palette.is_dark else _DARK
    is_dark, has_drawing = (light < darkest * grass).mean() > 0.15, (light > _LIGHT * grass).any()
    # In a dark theme it has the colour of dirt, but an opened patch is ringed with digits.
    few_digits = np.count_nonzero(digits) < 0.25 * len(rows)
    return under & bool(is_dark and has_drawing and few_digits)
