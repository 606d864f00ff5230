"""Moves a rough grid onto its tiles, to a fraction of a pixel, so that thin bevels can be read."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from calibration.classic.seams import Levels
from calibration.geometry import Grid, Region
from calibration.pixels import Floats, commonest, middle

_WIDEST_LINE = 0.08  # Tiles. Further from a seam there may be a digit.
_ALONG_A_SIDE = np.linspace(0.15, 0.85, 7)
_BRIGHTEST = 0.985  # The quantile of the seams that is taken for a covered tile's highlight.
_FAINTEST_HIGHLIGHT = 0.06  # As a share of the face's brightness.
_FAINTEST_SEAM = 0.25  # As a share of the usual rise across one.
_SAME_LEVEL, _WHITE = 12, 1020
_USUAL_LINE = 0.05  # Tiles. It stands where no covered tile gives a measure.
_SLACKS = (0.2, 0.06, 0.03)  # Tiles by which a seam may miss the fit, in each round of it.
_LEAST_SLACK = 0.6  # Pixels.


def sharpen(levels: Levels, rough: Grid) -> Grid:
    """A covered tile gets brighter at its very edge, but an open one only after its dark line.

    So the width of that line is fitted too.
    """
    columns, rows = np.arange(rough.columns), np.arange(rough.rows)
    lefts, tops = rough.left + rough.pitch * columns, rough.top + rough.pitch * rows
    x, x_peaks, x_rises = _measure(levels, lefts[1:], tops, rough.pitch)
    y, y_peaks, y_rises = _measure(levels.T, tops[1:], lefts, rough.pitch)
    places, peaks = np.append(x, y), np.append(x_peaks, y_peaks)
    # A sunken tile's bright side merges with its neighbour's highlight, and leaves no seam.
    rises = np.append(x_rises, y_rises)
    is_seam = rises > _FAINTEST_SEAM * np.median(rises)

    field = rough.field.clipped(Region(0, 0, *levels.shape[::-1]))
    face = commonest(levels[field.slices], _SAME_LEVEL)
    highlight = float(np.quantile(peaks, _BRIGHTEST)) - face
    faintest = min(_FAINTEST_HIGHLIGHT * face, (_WHITE - face) / 2)
    is_open = peaks < face + max(highlight / 2, faintest)
    is_across = np.arange(len(places)) < x.size
    steps = np.append(np.broadcast_to(columns[1:], x.shape), np.broadcast_to(rows[1:], y.shape))
    terms = np.stack([is_across, ~is_across, steps, is_open], axis=1).astype(np.float64)

    line = _USUAL_LINE * rough.pitch
    shift = line * is_open.mean()
    fit = np.array([rough.left - shift, rough.top - shift, rough.pitch, line])
    for slack in _SLACKS:
        misses = places - terms @ fit
        close = is_seam & (np.abs(misses) <= max(_LEAST_SLACK, slack * rough.pitch))
        equations = np.vstack([terms[close], (0, 0, 0, 1)])
        fit += np.linalg.lstsq(equations, np.append(misses[close], line - fit[3]), rcond=None)[0]
    return replace(rough, left=float(fit[0]), top=float(fit[1]), pitch=float(fit[2]))


def _measure(
    levels: Levels, seams: NDArray[np.float64], tops: NDArray[np.float64], pitch: float
) -> tuple[Floats, Floats, Floats]:
    """Where each upright seam is in each row, how bright it gets after it, and by how much."""
    reach = round(_WIDEST_LINE * pitch) + 1
    x = np.rint(seams).astype(np.intp)[:, None] + np.arange(-reach, reach + 1)
    y = (tops[:, None] + pitch * _ALONG_A_SIDE).astype(np.intp)
    height, width = levels.shape
    strips = levels[y.clip(0, height - 1)[..., None, None], x.clip(0, width - 1)]
    profiles = middle(strips.astype(np.float32), axis=1)
    rises = np.maximum(np.diff(profiles), 0)
    weights = rises**2 + 1e-6
    places = (weights * x[:, 1:]).sum(axis=-1) / weights.sum(axis=-1)
    # A sunken tile has a bright right side, which is not its neighbour's highlight.
    return places, (profiles * (x + 1 > places[..., None])).max(axis=-1), rises.max(axis=-1)
