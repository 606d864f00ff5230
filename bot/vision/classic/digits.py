"""Reads digits by hue and shape together, since skins differ and two digits can share a hue."""

import numpy as np

from bot.vision.digit_shapes import likeness
from bot.vision.tile_masks import UNREAD, Numbers
from calibration.classic.tiles import SIDE
from calibration.pixels import Floats, Mask, length

_GLYPH = slice(2, SIDE - 2)  # Fat digits reach into the rim, but not to the dark lines.

_HUES = {  # In degrees, across light and dark skins.
    1: (192, 262),
    2: (75, 160),
    3: (330, 385),
    4: (215, 320),
    5: (280, 425),
    6: (140, 200),
}
LEAST_GREY_DIGIT = 7
"""Only this and 8 are ever grey or black. Any other such digit belongs to a tooltip."""

_MOST_TINT = 0.14  # By how much the channels of grey ink may differ, as a share of its strength.

_STRONG = 0.8  # Samples with this share of the strongest ink give its colour.
_FAINT, _SOLID = 0.25, 0.85  # The shares of that colour that count as no ink and as full ink.
_OTHER_COLOUR, _MOST_OTHER = 0.38, 0.03  # How far off a sample is another ink, and their share.
_FADED, _MOST_FADED = 0.2, 0.02  # The least share of the colour in faded ink, and of the samples.
_UNFADED = 0.6
_WIDEST_BLUR = 2  # Samples.
_LEAST_HEIGHT, _MOST_OFF_CENTRE = 0.33, 0.18  # In tiles.

# In units of `likeness`. A digit's hue is worth more if no other digit has it.
_HUE_WORTH = np.array([0, 0.1, 0.15, 0.1, 0.1, 0.1, 0.15, 0.05, 0.05, 0])
_LEAST_LEAD = 0.06
_LEAST_IN_OWN_COLOUR, _LEAST_IN_ANOTHER = 0.76, 0.9


def read_digits(ink: Floats, bevel: float) -> Numbers:
    """The digit on each tile, given as its difference from its face: [tile, y, x, RGB]."""
    ink = ink[:, _GLYPH, _GLYPH]
    strength = length(ink)
    strong = strength >= _STRONG * strength.max(axis=(1, 2), keepdims=True)
    colour = (ink * strong[..., None]).sum(axis=(1, 2)) / strong.sum(axis=(1, 2))[:, None]
    full = length(colour)[:, None, None]
    share = np.einsum("tyxc,tc->tyx", ink, colour) / full**2
    is_other = length(ink - share[..., None] * colour[:, None, None]) > _OTHER_COLOUR * full
    glyph = np.clip((share - _FAINT) / (_SOLID - _FAINT), 0, 1).astype(np.float32)

    shapes, fits = likeness(glyph, blocky_too=True), _fits_colour(colour)
    scores = shapes + _HUE_WORTH * fits
    scores[:, [0, 9]] = 0
    digits, (second, best) = scores.argmax(axis=1), np.sort(scores, axis=1)[:, -2:].T
    is_alike = shapes > np.where(fits, _LEAST_IN_OWN_COLOUR, _LEAST_IN_ANOTHER)
    is_sure = is_alike[np.arange(len(digits)), digits] & (best - second > _LEAST_LEAD)
    is_sure &= (digits >= LEAST_GREY_DIGIT) | ~fits[:, LEAST_GREY_DIGIT]
    is_sure &= (is_other.mean(axis=(1, 2)) < _MOST_OTHER) & _fills_its_tile(glyph)
    is_sure &= ~_is_partly_faded(share)
    return np.where(is_sure, digits, UNREAD).astype(np.int8)


def _fits_colour(colour: Floats) -> Mask:
    """Which of 0 to 9 are known to be written in each colour: [tile, digit]."""
    red, green, blue = colour.T
    hue = np.degrees(np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue))
    is_grey = np.ptp(colour, axis=1) < _MOST_TINT * length(colour)
    fits = np.zeros((len(colour), 10), dtype=bool)
    for digit, (low, high) in _HUES.items():
        fits[:, digit] = ~is_grey & ((hue - low) % 360 <= high - low)
    fits[:, LEAST_GREY_DIGIT:] = is_grey[:, None]
    return fits


def _is_partly_faded(share: Floats) -> Mask:
    """Whether something translucent lies over a part. Blur leaves faint ink only beside strong."""
    near_strong = share > _UNFADED
    for axis in (1, 2) * _WIDEST_BLUR:
        near_strong = near_strong | np.roll(near_strong, 1, axis) | np.roll(near_strong, -1, axis)
    return np.asarray(((share > _FADED) & ~near_strong).mean(axis=(1, 2)) > _MOST_FADED)


def _fills_its_tile(glyph: Floats) -> Mask:
    """Unlike a letter of a tooltip, a tile's own digit is large and in the middle."""
    rows, columns = glyph.max(axis=2) > _SOLID / 2, glyph.max(axis=1) > _SOLID / 2
    # How many more samples are empty before the ink than after it.
    offsets = [lines.argmax(axis=1) - lines[:, ::-1].argmax(axis=1) for lines in (rows, columns)]
    is_centred = np.abs(offsets).max(axis=0) / 2 <= _MOST_OFF_CENTRE * SIDE
    return np.asarray(is_centred & (rows.sum(axis=1) >= _LEAST_HEIGHT * SIDE))
