"""Fits an origin and a pitch to the corners of square tiles, however those were found."""

import numpy as np

from calibration.pixels import Floats, Mask, middle

FEWEST_CORNERS = 3  # Fewer give no pitch that can be checked.
_REACHES = (1, 2, 4, 8, 16, 32, 100)  # Tiles around the first corner, in each round of a fit.
_LEAST_PITCH = 5.5  # Pixels. It only keeps a fit that has gone wrong from dividing by zero.


def likeliest_seed(gaps: Floats, step: int, worth: Floats | None = None) -> tuple[int, float]:
    """Pick a corner amid those with the commonest spacing, and give that spacing."""
    weights = None if worth is None else worth[gaps > 0]
    commonest = np.bincount(np.rint(gaps[gaps > 0] / step).astype(np.intp), weights).argmax() * step
    alike = np.flatnonzero((gaps > 0) & (np.abs(gaps - commonest) <= step))
    seed = int(alike[len(alike) // 2])
    return seed, float(middle(gaps[alike]) + gaps[alike].mean()) / 2


def fit_around(points: Floats, seed: int, pitch: float, slack: float) -> tuple[Floats, float, Mask]:
    """Fit ever more corners around one, so that an error in the pitch never slips a tile.

    Returns that corner's fitted place, the pitch, and which are within `slack` pixels of the fit.
    """
    origin = points[seed]
    on_lattice = np.zeros(len(points), dtype=bool)
    for reach in _REACHES:
        steps = np.rint((points - origin) / pitch)
        misses = np.abs(points - origin - steps * pitch)
        on_lattice = np.maximum(misses[:, 0], misses[:, 1]) <= slack
        near = on_lattice & (np.maximum(np.abs(steps[:, 0]), np.abs(steps[:, 1])) <= reach)
        if np.count_nonzero(near) >= FEWEST_CORNERS:
            origin, pitch = regress(steps[near], points[near])
    return origin, pitch, on_lattice


def regress(steps: Floats, points: Floats) -> tuple[Floats, float]:
    """The origin and the pitch that best put these whole steps on these points."""
    mean_step, mean_point = steps.sum(axis=0) / len(steps), points.sum(axis=0) / len(steps)
    spread = steps - mean_step
    variance = max(float(np.vdot(spread, spread)), 1e-6)
    pitch = max(float(np.vdot(spread, points - mean_point)) / variance, _LEAST_PITCH)
    return mean_point - pitch * mean_step, pitch
