"""Fits a lattice to the faint lines between tiles, where too few corners show to go by."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from calibration.geometry import Grid
from calibration.google.corners import SMALLEST_PITCH
from calibration.google.lattice import Lattice
from calibration.pixels import Floats, Pixels, brightness

# The step from one shade of a ground to the other, in the units of `brightness`.
_FAINTEST, _STRONGEST = 12, 60
_RUN = 6  # Pixels along a seam that are averaged against noise.
_MOST_SEAMS = 8  # The longest ones, along each axis.
_MOST_TILES_APART = 4  # Between two seams that suggest a pitch.
_SHORTEST_SEAM = 0.15  # As a share of the longest.
_SAME_PITCH = 0.1  # Pixels.
_NEAR_PIXELS, _NEAR_TILES = 1.5, 0.02  # Their sum is how far beside a seam it is sampled.
_ABOVE_DIGIT = 0.13  # Tiles from a tile's top.
_LEAST_STEP = 0.4  # The share of the step between two tiles that must lie at their seam.
_SLACK = 1.0  # Pixels by which a seam may miss its line.
_LEAST_AGREEMENT = 0.85  # The share of all seams' length that must lie on the lattice.
LEAST_ALIGNMENT = 0.6
"""A grid with less `alignment` is not on the tiles, and would read digits off centre."""

_Seams = tuple[Floats, Floats]
"""The places of some parallel seams, and their lengths."""


def seam_lattices(pixels: Pixels) -> list[Lattice]:
    """The lattices that the seams allow, the coarsest first. Which shade is where is left open."""
    level = brightness(pixels)
    axes = _seams(level), _seams(level.T)
    if not all(len(places) for places, _ in axes):
        return []
    pitches = {
        abs(one - other) / tiles
        for places, _ in axes
        for one, other in combinations(places.tolist(), 2)
        for tiles in range(1, _MOST_TILES_APART + 1)
    }
    lattices: list[Lattice] = []
    for pitch in sorted(pitches, reverse=True):
        fitted = _fit(axes, pitch) if pitch >= SMALLEST_PITCH else None
        if fitted and all(abs(fitted.pitch - other.pitch) > _SAME_PITCH for other in lattices):
            lattices.append(fitted)
    return lattices


def alignment(pixels: Pixels, grid: Grid) -> float:
    """The share of the seams that are where the grid has them, along the axis that fits worse."""
    across = _alignment(pixels, grid.left, grid.top, grid.pitch, (grid.columns, grid.rows))
    down = _alignment(pixels.T, grid.top, grid.left, grid.pitch, (grid.rows, grid.columns))
    return min(across, down)


def _alignment(
    pixels: Pixels, left: float, top: float, pitch: float, size: tuple[int, int]
) -> float:
    """Where two tiles differ by a shade, so must the pixels on either side of their seam."""
    columns, rows = size
    near = _NEAR_PIXELS + _NEAR_TILES * pitch
    offsets = np.array([-0.5 * pitch, -near, near, 0.5 * pitch])[:, None, None]
    xs = np.clip(left + np.arange(1, columns) * pitch + offsets, 0, pixels.shape[1] - 1)
    ys = np.clip(top + (np.arange(rows)[:, None] + _ABOVE_DIGIT) * pitch, 0, len(pixels) - 1)
    one, before, after, other = brightness(pixels[ys.astype(np.intp), xs.astype(np.intp)])
    step = other - one
    seams = (np.abs(step) >= _FAINTEST) & (np.abs(step) <= _STRONGEST)
    at_seam = (after - before)[seams] / step[seams] > _LEAST_STEP
    return float(at_seam.mean()) if seams.any() else 0.0


def _seams(level: NDArray[np.int16]) -> _Seams:
    """The upright lines along which one flat shade meets another."""
    runs, width = len(level) // _RUN, level.shape[1]
    smooth = level[: runs * _RUN].reshape(runs, _RUN, width).mean(axis=1, dtype=np.float32)
    far_left, left, right, far_right = (
        smooth[:, at : max(at, width - 7 + at)] for at in (0, 2, 5, 7)
    )
    step = np.abs(right - left)
    flaw = np.abs(left - far_left) + np.abs(right - far_right)
    hits = (step >= _FAINTEST) & (step <= _STRONGEST) & (3 * flaw < step)
    counts = hits.sum(axis=0).astype(np.float32)
    strong = counts >= max(2, _SHORTEST_SEAM * counts.max(initial=0))
    ends = np.flatnonzero(np.diff(strong, prepend=False, append=False)).reshape(-1, 2)
    # The samples at one index straddle the line 4 pixels further on.
    found = [
        (counts[start:stop].max(), 4 + np.average(range(start, stop), weights=counts[start:stop]))
        for start, stop in ends
    ]
    longest = np.array(sorted(found, reverse=True)[:_MOST_SEAMS], dtype=np.float32).reshape(-1, 2)
    return longest[:, 1], longest[:, 0]


def _fit(axes: tuple[_Seams, _Seams], pitch: float) -> Lattice | None:
    """The lattice of about this pitch through each axis's longest seam, if the others agree."""
    equations, targets, agreeing = [], [], 0.0
    for axis, (places, lengths) in enumerate(axes):
        steps = np.rint((places - places[0]) / pitch)
        close = np.abs(places - places[0] - steps * pitch) <= _SLACK + _SAME_PITCH * np.abs(steps)
        agreeing += float(lengths[close].sum())
        equations += [(1 - axis, axis, step) for step in steps[close]]
        targets += places[close].tolist()
    if agreeing < _LEAST_AGREEMENT * sum(lengths.sum() for _, lengths in axes):
        return None
    (x, y, fitted), _, rank, _ = np.linalg.lstsq(np.array(equations), np.array(targets))
    return Lattice((float(x), float(y)), float(fitted)) if rank == 3 else None
