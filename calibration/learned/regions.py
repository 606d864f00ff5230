"""Splits a mask into its connected parts."""

import numpy as np
from numpy.typing import NDArray

from calibration.pixels import Mask


def regions(mask: Mask) -> NDArray[np.intp]:
    """Number the parts from 1, with 0 for the rest. Places that only share a corner are apart."""
    labels = np.zeros(mask.shape, dtype=np.intp)
    left = {(y, x) for y, x in np.argwhere(mask).tolist()}
    count = 0
    while left:
        count, part = count + 1, [left.pop()]
        for y, x in part:
            beside = left.intersection(((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)))
            left -= beside
            part += beside
        labels[tuple(zip(*part, strict=True))] = count
    return labels
