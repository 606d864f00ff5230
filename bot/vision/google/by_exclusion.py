"""Reads a digit from the first sliver of it that shows, by ruling out all else that it could be.

Smoothing, blur and flying tiles only blend colours. So every pixel of a tile lies in the convex
hull of the grounds and that tile's ink, and a pixel outside a digit's hull rules the digit out.
This needs a capture that shows the palette's very colours.
"""

from functools import lru_cache

import numpy as np

from bot.vision.google.colour_table import FLOWN, ColourKind, colour_kinds
from bot.vision.tile_masks import UNREAD, Numbers
from calibration.google.palette import Palette
from calibration.pixels import Floats, Pixels, to_rgb

_FEWEST_TO_RULE_OUT = 2  # Pixels. A single one against the digit that is left is a veto.
_ROUNDING = 4  # Levels by which a pixel may miss a hull.
_DIRECTIONS = 300  # A hull is taken as the flat sides that touch it from so many directions.
_DIGITS = np.arange(1, 9)

# Coloured font smoothing inks red, green and blue unevenly: the most that it can, at each step
# into a stroke. The other side of a stroke is the same, from blue to red.
_FRINGES = np.array([(0.4, 0, 0), (0.8, 0.4, 0), (1, 0.6, 0.2), (1, 1, 0.6)], dtype=np.float32)


def read_by_exclusion(windows: Pixels, most: Numbers, palette: Palette) -> Numbers:
    """The digit in each opened tile's window, if only one fits, up to that tile's `most`."""
    tiles, ys, xs = np.nonzero(colour_kinds(windows, palette) < ColourKind.MIXED_GROUND)
    directions, reaches = _hulls(palette)
    outside = ((to_rgb(windows[tiles, ys, xs]) @ directions)[:, None] > reaches).any(axis=2)
    against = np.zeros((len(windows), len(reaches)), dtype=np.intp)
    np.add.at(against, tiles, outside)

    is_left = against < _FEWEST_TO_RULE_OUT
    is_left[:, : len(_DIGITS)] &= most[:, None] >= _DIGITS
    fits = (is_left & (against == 0))[:, : len(_DIGITS)]
    is_proved = (is_left.sum(axis=1) == 1) & fits.any(axis=1)
    return np.where(is_proved, fits @ _DIGITS, UNREAD).astype(np.int8)


@lru_cache(maxsize=4)
def _hulls(palette: Palette) -> tuple[Floats, Floats]:
    """Directions, and how far along each the blends reach of 1 to 8, a flag, water and a shadow."""
    dirt, grass = to_rgb(palette.dirt), to_rgb(palette.grass)
    dirts = np.vstack([dirt, palette.lit(dirt)])
    grounds = np.vstack([dirts, grass, grass * FLOWN, palette.lit(grass), to_rgb(palette.edge)])
    inked = np.vstack([_FRINGES, _FRINGES[:, ::-1], np.ones(3, dtype=np.float32)])[:, None]
    things = [dirts + inked * (ink - dirts) for ink in to_rgb(palette.digits)]
    things += [to_rgb(palette.flag), to_rgb(palette.water), to_rgb(0)]
    directions = _spread_over_a_sphere(_DIRECTIONS)
    corners = (np.vstack([grounds, thing.reshape(-1, 3)]) for thing in things)
    return directions, np.array([(it @ directions).max(axis=0) + _ROUNDING for it in corners])


def _spread_over_a_sphere(count: int) -> Floats:
    """Unit vectors along a golden spiral: [axis, vector]."""
    height = np.linspace(-1, 1, count)
    angle, radius = np.pi * (3 - 5**0.5) * np.arange(count), np.sqrt(1 - height**2)
    return np.array([radius * np.cos(angle), radius * np.sin(angle), height], dtype=np.float32)
