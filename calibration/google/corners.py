"""Finds the points where four tiles of a faint checkerboard meet, whatever their colours."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from calibration.pixels import Floats, Pixels, brightness

SMALLEST_PITCH = 11.0  # Pixels.

# The two shades of a ground differ by about 7 luma levels, and 1 or 2 when dimmed. A corner's
# response is eight times that.
_FAINTEST, _STRONGEST = 7, 150
_LEAST_AGAIN, _MOST_AGAIN = 0.6, 2.2  # A second look's response, as a share of the first.
_MARGIN = 3  # Samples along the picture's border.


@dataclass(frozen=True)
class Corners:
    """Checkerboard corners, placed to within about half of `step` pixels."""

    points: Floats
    """Rows of (x, y)."""
    signs: NDArray[np.int16]
    """+1 where the lighter tiles lie up-left and down-right, else -1."""
    step: int


def scan(pixels: Pixels) -> Iterator[Corners]:
    """Look for corners, quickly at first, then with more and more smoothing against noise."""
    yield _find(brightness(pixels[1::3, 1::3]), step=3, span=2, first=1.5)
    level = brightness(pixels)
    for step in (2, 4, 8):
        height, width = level.shape[0] // 2 * 2, level.shape[1] // 2 * 2
        rows = level[:height:2, :width] + level[1:height:2, :width]
        level = (rows[:, ::2] + rows[:, 1::2]) // 4
        smooth = (level[:-1, :-1] + level[:-1, 1:] + level[1:, :-1] + level[1:, 1:]) // 4
        yield _find(smooth, step=step, span=2, first=step)


def _find(level: NDArray[np.int16], step: int, span: int, first: float) -> Corners:
    """Find corners among samples `step` pixels apart, of which the first lies at `first`."""
    response, flaw = _compare(
        level[:-span, :-span], level[:-span, span:], level[span:, :-span], level[span:, span:]
    )
    strength = np.abs(response)
    hits = (strength >= _FAINTEST) & (strength <= _STRONGEST) & (flaw * 3 < strength)
    hits[:_MARGIN] = hits[-_MARGIN:] = hits[:, :_MARGIN] = hits[:, -_MARGIN:] = False
    y, x = np.divmod(np.flatnonzero(hits), max(1, hits.shape[1]))

    # Tiles are flat, so a wider and a taller look must show the same corner.
    for wider, taller in ((1, 0), (0, 1)):
        left, right, top, bottom = x - wider, x + span + wider, y - taller, y + span + taller
        again, flaw = _compare(
            level[top, left], level[top, right], level[bottom, left], level[bottom, right]
        )
        ratio = again / response[y, x]
        agrees = (ratio > _LEAST_AGAIN) & (ratio < _MOST_AGAIN) & (flaw * 2 < np.abs(again))
        hits[y[~agrees], x[~agrees]] = False
        y, x = y[agrees], x[agrees]

    # One corner makes a small blot of hits. Its first hit stands for it, moved to its middle.
    leads = ~(hits[y, x - 1] | hits[y - 1, x - 1] | hits[y - 1, x] | hits[y - 1, x + 1])
    y, x = y[leads], x[leads]
    down, across = np.mgrid[0:3, -1:3].reshape(2, -1)
    blot = hits[y[:, None] + down, x[:, None] + across].astype(np.float32)
    centres = np.stack([x, y], axis=1) + blot @ np.stack([across, down], 1) / blot.sum(1)[:, None]
    points = (first + (centres + span / 2) * step).astype(np.float32)
    return Corners(points, np.sign(response[y, x]), step)


def _compare(
    top_left: NDArray[np.int16],
    top_right: NDArray[np.int16],
    bottom_left: NDArray[np.int16],
    bottom_right: NDArray[np.int16],
) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """How much the two diagonals differ, and how unlike each one's own two ends are."""
    response = top_left + bottom_right - top_right - bottom_left
    return response, np.abs(top_left - bottom_right) + np.abs(top_right - bottom_left)
