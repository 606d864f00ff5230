"""Fits the endless square grid that a set of corners lies on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from calibration.fitting import FEWEST_CORNERS, fit_around, regress
from calibration.geometry import Grid
from calibration.google.corners import SMALLEST_PITCH, Corners
from calibration.pixels import Floats, Mask, Pixels, brightness, pick

_MOST_CORNERS = 160  # More would cost time and add no precision.
_SAME_GAP = 1.2  # Scan steps by which a square tile's width and height may differ.
_SAME_LINE = 2.5  # Scan steps within which corners are taken to be in one row or column.
_MEASURED = 0.2  # Tiles on each side of a corner that are looked at to place it.

# How far a corner may be from its place, as pixels plus a share of the pitch.
_SLACKS = ((1, 0.1), (0.7, 0.03))  # In the first and in the second round of sharpening.
_DRIFT_PIXELS, _DRIFT_TILES = 1, 0.05

_FAINTEST_FLIP, _STRONGEST_SIDE = 6, 130  # In the units of `brightness`.


@dataclass(frozen=True)
class Lattice:
    """Tile (0, 0) has its top left corner at `origin` and the lighter shade."""

    origin: tuple[float, float]
    pitch: float

    def grid(self, column: int, row: int, columns: int, rows: int) -> Grid:
        """The part that starts at this tile."""
        x, y = self.origin
        return Grid(x + column * self.pitch, y + row * self.pitch, self.pitch, columns, rows)

    def through(self, rough: Grid, sharp: Grid) -> "Lattice":
        """The lattice corrected as a part of it was, from `rough` to `sharp`."""
        (x, y), zoom = self.origin, sharp.pitch / rough.pitch
        origin = sharp.left + (x - rough.left) * zoom, sharp.top + (y - rough.top) * zoom
        return Lattice(origin, sharp.pitch)


def spacings(corners: Corners) -> Floats:
    """Each corner's distance to the next one, where that is the same across and down; else 0."""
    across, down = gaps_along(corners, axis=0), gaps_along(corners, axis=1)
    square = np.abs(across - down) <= _SAME_GAP * corners.step
    large = np.minimum(across, down) >= SMALLEST_PITCH - corners.step / 2
    return np.where(square & large, (across + down) / 2, 0).astype(np.float32)


def gaps_along(corners: Corners, axis: int) -> Floats:
    """The distance along an axis to the next corner, if that has the other sign; else 0."""
    along, band = (
        corners.points[:, axis],
        corners.points[:, 1 - axis] // (_SAME_LINE * corners.step),
    )
    order = np.lexsort((along, band))
    linked = (np.diff(band[order]) == 0) & (np.diff(corners.signs[order]) != 0)
    gaps = np.zeros_like(along)
    gaps[order[:-1]] = np.diff(along[order]) * linked
    return gaps


def grow(corners: Corners, seed: int, pitch: float) -> tuple[Lattice, Mask]:
    """The lattice through this corner, and which corners lie on it."""
    # A corner is placed to about a step, but must never be taken for the next one.
    slack = min(0.3 * pitch, 1 + 0.8 * corners.step + 0.02 * pitch)
    origin, pitch, on_lattice = fit_around(corners.points, seed, pitch, slack)
    x, y = map(float, origin)
    return Lattice((x if corners.signs[seed] > 0 else x - pitch, y), pitch), on_lattice


def sharpen(pixels: Pixels, grid: Grid) -> tuple[Grid, float]:
    """Move a grid onto its corners, to a fraction of a pixel.

    Returns it with the share of its inner corners that the picture confirms.
    """
    count = (grid.columns - 1) * (grid.rows - 1)
    chosen = np.linspace(0, count - 1, min(count, _MOST_CORNERS)).astype(np.intp)
    steps = (1 + np.stack(np.divmod(chosen, grid.columns - 1)[::-1], axis=1)).astype(np.float32)
    expected = np.rint(steps * grid.pitch + (grid.left, grid.top)).astype(np.float32)
    offsets, clear = _measure(pixels, expected, grid.pitch)
    steps, points = steps[clear], (expected + offsets)[clear]
    for slack in (fixed + share * grid.pitch for fixed, share in _SLACKS):
        if len(steps) < FEWEST_CORNERS:
            return grid, 0.0
        origin, pitch = regress(steps, points)
        close = np.abs(points - origin - steps * pitch).max(axis=1) <= slack
        steps, points = steps[close], points[close]
    if len(steps) < FEWEST_CORNERS:
        return grid, 0.0
    origin, pitch = regress(steps, points)
    fitted = Grid(float(origin[0]), float(origin[1]), pitch, grid.columns, grid.rows)
    return fitted, len(steps) / len(chosen)


def has_drifted(rough: Grid, sharp: Grid) -> bool:
    """Whether sharpening moved the field by more than a pixel or two."""
    drift = max(abs(now - was) for now, was in zip(sharp.field, rough.field, strict=True))
    return drift > _DRIFT_PIXELS + _DRIFT_TILES * sharp.pitch


def _measure(pixels: Pixels, expected: Floats, pitch: float) -> tuple[Floats, Mask]:
    """How far each corner is from where it was expected, and whether it is plainly one."""
    reach = max(3, round(_MEASURED * pitch))
    span = np.arange(-reach, reach)
    depth = max(1, min(3, reach // 2))
    ends = np.concatenate([span[:depth], span[-depth:]])
    x, y = expected[:, 0, None, None], expected[:, 1, None, None]
    across, clear_across = _step_offset(brightness(pick(pixels, x + span, y + ends[:, None])))
    down, clear_down = _step_offset(brightness(pick(pixels, x + ends[:, None], y + span)))
    return np.stack([across, down], axis=1), clear_across & clear_down


def _step_offset(strips: NDArray[np.int16]) -> tuple[Floats, Mask]:
    """Locate a corner along [corner, strip, pixel], half of the strips being on each side."""
    half = strips.shape[1] // 2
    # The difference between the two sides flips its sign at the corner.
    sides = (strips[:, :half] - strips[:, half:]).sum(axis=1).astype(np.float32) / half
    before, after = sides[:, :half].mean(axis=1), sides[:, -half:].mean(axis=1)
    flip = before - after
    clear = (np.abs(flip) > _FAINTEST_FLIP) & (np.abs(before + after) < 0.5 * np.abs(flip))
    clear &= np.abs(sides).max(axis=1) < _STRONGEST_SIDE
    return sides.sum(axis=1) / np.where(clear, flip, 1), clear
