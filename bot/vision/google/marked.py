"""Covered tiles that have the coach's marks on them, in a screenshot or for a second command."""

import numpy as np

from bot.vision.google.colour_table import ColourKind, colour_kinds
from bot.vision.google.sampler import Sampler
from calibration.google.palette import Palette
from calibration.inks import INKS, as_pixel
from calibration.pixels import Mask, Pixels

_INKS = [as_pixel(ink) for ink in INKS]
_LEAST_GRASS = 0.1  # The share of a tile's samples that every mark leaves bare.


def marked_grass(pixels: Pixels, among: Mask, sampler: Sampler, palette: Palette) -> Mask:
    """Those of these tiles that show nothing but grass and the exact colours of the marks."""
    windows = sampler.windows(pixels, np.flatnonzero(among))
    is_ink = np.isin(windows & 0xFFFFFF, _INKS)
    is_grass = (colour_kinds(windows, palette) == ColourKind.GRASS) & ~is_ink
    marked = among.copy()
    marked[among] = (is_ink | is_grass).all(axis=(1, 2)) & (
        is_grass.mean(axis=(1, 2)) > _LEAST_GRASS
    )
    return marked
