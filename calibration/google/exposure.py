"""Recognises an overexposed capture, as Windows makes with HDR on, and one too far gone."""

import numpy as np

from calibration.errors import HiddenBoardError
from calibration.google.palette import STANDARD, Palette, mean_shade, overexposed
from calibration.pixels import Floats, Pixels, length, to_rgb

_CLIPPED = 250  # A channel's level, less what compression takes off.
_PALEST_DIRT = 243  # Paler dirt is taken for a white window. This allows a gain of 1.5.
# Blue is the last channel to clip, so the grass's blue tells how pale the dirt will be.
_MOST_BLUE = _PALEST_DIRT * mean_shade(STANDARD.grass)[2] / to_rgb(STANDARD.dirt[0])[2]
_MOST_MISS = 12  # Levels by which a ground may miss its colour at the gain that was measured.
_STEP = 8  # Pixels between samples.
_FEWEST_SAMPLES = 100  # About ten tiles.

REMEDY = 'Turn HDR off, or lower "SDR content brightness" in the display settings.'


def fit_overexposed(grass: Floats, dirt: Floats | None) -> Palette | None:
    """The standard colours at the gain that gives these shades, if that gain clips the grass."""
    _, green, blue = grass.mean(axis=0)
    gain = round(float(blue / mean_shade(STANDARD.grass)[2]), 2)
    if green < _CLIPPED or gain <= 1:
        return None
    palette = overexposed(gain)
    pairs = [(grass, palette.grass), *([] if dirt is None else [(dirt, palette.dirt)])]
    fits = all(length(seen - to_rgb(own)).max() < _MOST_MISS for seen, own in pairs)
    return palette if fits else None


def require_readable(palette: Palette) -> None:
    """Raises HiddenBoardError if opened tiles would be plain white in these colours."""
    red, green, blue = mean_shade(palette.grass)
    is_too_pale = min(red, green) >= _CLIPPED and blue > _MOST_BLUE
    if is_too_pale or to_rgb(palette.dirt[0]).min() >= _CLIPPED:
        raise HiddenBoardError(
            f"The capture is overexposed, as with HDR, so opened tiles cannot be read. {REMEDY}"
        )


def has_overexposed_grass(pixels: Pixels) -> bool:
    """Whether much of the picture has the pale yellow that grass then turns into."""
    samples = pixels[::_STEP, ::_STEP]
    blues = samples[samples & 0xFFFF00 == 0xFFFF00] & 0xFF
    return bool(np.count_nonzero((blues > _MOST_BLUE) & (blues < _CLIPPED)) >= _FEWEST_SAMPLES)
