"""Measures and undoes a resize that was not the same across and down."""

import numpy as np
from PIL import Image

from calibration.google.corners import SMALLEST_PITCH, Corners, scan
from calibration.google.lattice import gaps_along
from calibration.pixels import Pixels, from_image, middle, to_image

_LEAST_STRETCH = 0.008  # Less moves the outermost tiles of Hard by under a tenth of their side.
_MOST_STRETCH = 1.5  # A 4:3 picture on a 16:9 screen has 1.33.
_FEWEST_CORNERS = 6


def stretch_of(pixels: Pixels) -> float | None:
    """The tiles' width over their height; None if they are square, or too few show."""
    count, aspect = max(map(_measure, scan(pixels)))
    return aspect if count >= _FEWEST_CORNERS and abs(aspect - 1) > _LEAST_STRETCH else None


def squared(pixels: Pixels, aspect: float) -> Pixels:
    """The picture, enlarged one way so that tiles of this aspect become square."""
    height, width = pixels.shape
    size = round(width * max(1, 1 / aspect)), round(height * max(1, aspect))
    return from_image(to_image(pixels).resize(size, Image.Resampling.BICUBIC))


def _measure(corners: Corners) -> tuple[int, float]:
    """How many corners lie on one lattice of oblong tiles, and the aspect of those tiles."""
    gaps = np.stack([gaps_along(corners, axis) for axis in (0, 1)], axis=1)
    shorter, longer = gaps.min(axis=1), gaps.max(axis=1)
    tiles = np.flatnonzero((shorter >= SMALLEST_PITCH - 1) & (longer <= _MOST_STRETCH * shorter))
    if not len(tiles):
        return 0, 1.0
    usual = tiles[(np.abs(gaps[tiles] - middle(gaps[tiles])) <= corners.step).all(axis=1)]
    if not len(usual):
        return 0, 1.0
    pitches, seed = gaps[usual].mean(axis=0), usual[len(usual) // 2]
    offsets = corners.points - corners.points[seed]
    # Ever more corners are fitted, so that an error in a pitch never slips a tile.
    for reach in (2, 4, 8, 16, 100):
        steps = np.rint(offsets / pitches)
        close = np.abs(offsets - steps * pitches) <= np.minimum(1 + corners.step, 0.3 * pitches)
        near = (close & (np.abs(steps) <= reach)).all(axis=1)
        for axis in (0, 1):
            if near.any() and np.ptp(steps[near, axis]):
                pitches[axis], shift = np.polyfit(steps[near, axis], offsets[near, axis], 1)
                offsets[:, axis] -= shift
    if not near.any():
        return 0, 1.0
    # A corner is placed to about half a step, so a few rows of them give no exact pitch.
    spans = np.maximum(np.ptp(offsets[near], axis=0), 1)
    aspect, doubt = float(pitches[0] / pitches[1]), float((corners.step / spans).max())
    return int(np.count_nonzero(near)), aspect if abs(aspect - 1) > doubt else 1.0
