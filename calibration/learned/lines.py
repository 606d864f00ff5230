"""Finds the straight edges of a picture, however faint, and whatever their colours."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from calibration.pixels import Mask, Pixels, brightness

REACH = 3
"""Pixels that a line must go on for, both ways. So none is seen this near the picture's edge."""

_LEAST_STEP = 4 * 4  # Four levels of 255, in the unit of `brightness`. JPEG's noise is below it.


class Lines(NamedTuple):
    """Each mask is indexed [along its lines, across them], so one routine serves both."""

    upright: Mask
    level: Mask

    @classmethod
    def of(cls, pixels: Pixels) -> "Lines":
        light = brightness(pixels)
        return cls(_upright_lines(light), _upright_lines(light.T))


def _upright_lines(light: NDArray[np.int16]) -> Mask:
    steps = light[:, 2:] - light[:, :-2]
    lines = np.zeros_like(light, dtype=bool)
    for is_edge in (steps > _LEAST_STEP, steps < -_LEAST_STEP):
        lines[REACH:-REACH, 1:-1] |= lasting(is_edge, 2)
    return lines


def lasting(mask: Mask, step: int) -> Mask:
    """Where four rows in turn, `step` apart, are all set. It has 3 × step rows fewer."""
    pairs = mask[step:] & mask[:-step]
    return pairs[2 * step :] & pairs[: -2 * step]
