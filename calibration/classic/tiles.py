"""Resamples tiles to one size, and measures their rims: a bevel, dark lines, or neither."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from calibration.geometry import Grid
from calibration.pixels import Floats, Mask, Pixels, length, middle, pick, to_rgb

SIDE = 24
"""Samples along a resampled tile."""

RIM = 3
"""Samples that a bevel takes up."""

INSIDE = slice(RIM, SIDE - RIM)

_LUMA = np.array([0.3, 0.59, 0.11], dtype=np.float32)
_ALONG_A_SIDE = slice(RIM + 1, SIDE - RIM - 1)
_LEAST_FACE = 0.12  # The share of a tile's inside that even a fat digit leaves free.
_MOST_OFF_FACE = 45  # Levels by which a first guess at a tile's face may miss it.
_MOST_PIXELS_AT_ONCE = 2_000_000
_WHITE, _FAINTEST_HIGHLIGHT = 255, 4  # Levels of luma.
_LEAST_OF_THE_ROOM = 0.5  # The share of the way from a pale face to white that its highlight goes.

# As shares of the skin's bevel.
_LEAST_RAISED, _MOST_FLAT, _MOST_UNLIT, _FAINTEST_SIDE = 0.42, 0.36, 0.6, 0.1


def resample(
    pixels: Pixels, grid: Grid, columns: NDArray[np.intp], rows: NDArray[np.intp]
) -> Floats:
    """These tiles, as [tile, y, x, RGB]."""
    width = math.ceil(grid.pitch) + 1
    at_once = max(1, _MOST_PIXELS_AT_ONCE // width**2)
    tiles = np.empty((len(columns), SIDE, SIDE, 3), dtype=np.float32)
    for part in (slice(first, first + at_once) for first in range(0, len(columns), at_once)):
        x, across = _coverage(grid.left + grid.pitch * columns[part], grid.pitch, width)
        y, down = _coverage(grid.top + grid.pitch * rows[part], grid.pitch, width)
        planes = np.moveaxis(to_rgb(pick(pixels, x[:, None], y[..., None])), -1, 1)
        shrunk = down[:, None] @ np.ascontiguousarray(planes) @ across.transpose(0, 2, 1)[:, None]
        tiles[part] = np.moveaxis(shrunk, 1, -1)
    return tiles


def resample_all(pixels: Pixels, grid: Grid) -> Floats:
    """Every tile, in reading order."""
    rows, columns = np.divmod(np.arange(grid.rows * grid.columns), grid.columns)
    return resample(pixels, grid, columns, rows)


def redness(colours: Floats) -> Floats:
    """By how many levels red exceeds both other channels."""
    return colours[..., 0] - np.maximum(colours[..., 1], colours[..., 2])


def luma(colours: Floats) -> Floats:
    return colours @ _LUMA


@dataclass(frozen=True)
class Rims:
    """One value a tile, in levels of luma. Each holds both across and down."""

    face: Floats
    """The RGB colour behind whatever the tile shows."""
    highlight: Floats
    """How much brighter than the face the left and the top side are."""
    least_slope: Floats
    most_slope: Floats
    """How much brighter those sides are than the opposite ones."""
    shadow: Floats
    """How much darker than the face the right and the bottom side are."""
    line: Floats
    """How much darker than the face a line along one of two opposite sides is."""

    @classmethod
    def of(cls, tiles: Floats, usual_face: Floats) -> "Rims":
        inside, inner = tiles[:, INSIDE, INSIDE].reshape(len(tiles), -1, 3), _ALONG_A_SIDE
        count = round(_LEAST_FACE * inside.shape[1])
        nearest = np.argpartition(length(inside - usual_face), count, axis=1)[:, :count]
        face = middle(np.take_along_axis(inside, nearest[..., None], axis=1), axis=1)
        # Covered and open tiles can differ in grey. Then only a blurred edge has the usual one.
        is_face = length(inside - face[:, None]) < _MOST_OFF_FACE
        face = middle(np.where(is_face[..., None], inside, face[:, None]), axis=1)
        levels = luma(tiles) - luma(face)[:, None, None]
        # Medians along each side, so that a pointer or a line of text over it does not matter.
        profiles = np.stack([middle(levels[:, inner], 1), middle(levels[:, :, inner], 2)])
        near, far = profiles[..., :RIM], profiles[..., -RIM:]
        slopes = near.mean(axis=-1) - far.mean(axis=-1)
        line = -np.minimum(near, far).min(axis=-1).max(axis=0)
        highlight, shadow = near.max(axis=-1).min(axis=0), -far.min(axis=-1).max(axis=0)
        return cls(face, highlight, slopes.min(axis=0), slopes.max(axis=0), shadow, line)

    def raised(self, bevel: float, clipped: Mask) -> Mask:
        """Covered tiles. Those `clipped` by the picture's edge may have lost their highlight."""
        is_lit = clipped | self.is_lit(_FAINTEST_SIDE * bevel)
        return (self.least_slope > _LEAST_RAISED * bevel) & is_lit

    def is_lit(self, least: float | Floats) -> Mask:
        """Whether the highlight has so many levels, or as many as a pale face leaves room for."""
        room = (_WHITE - luma(self.face)) * _LEAST_OF_THE_ROOM
        return np.asarray(self.highlight > np.minimum(least, room.clip(_FAINTEST_HIGHLIGHT)))

    def flat(self, bevel: float, clipped: Mask) -> Mask:
        """Open tiles, and those that are being pressed."""
        is_lined = clipped | (self.line > _FAINTEST_SIDE * bevel)
        # A black line on the far sides makes a slope too, but no highlight.
        is_unlit = ~clipped & ~self.is_lit(_FAINTEST_SIDE * bevel)
        return (self.most_slope < np.where(is_unlit, _MOST_UNLIT, _MOST_FLAT) * bevel) & is_lined


def clipped_tiles(pixels: Pixels, grid: Grid) -> Mask:
    """The tiles that reach past the picture by more than a pixel: [row, column]."""
    x = grid.left + grid.pitch * np.arange(grid.columns)
    y = grid.top + grid.pitch * np.arange(grid.rows)[:, None]
    height, width = pixels.shape
    return np.asarray(
        (np.minimum(x, y) < -1) | (x + grid.pitch > width + 1) | (y + grid.pitch > height + 1)
    )


def _coverage(
    starts: NDArray[np.float64], pitch: float, width: int
) -> tuple[NDArray[np.float64], Floats]:
    """Each tile's pixels along an axis, and their weights: [tile, sample, pixel]."""
    places = np.floor(starts)[:, None] + np.arange(width, dtype=np.float64)
    borders = starts[:, None, None] + np.linspace(0, pitch, SIDE + 1)[:, None]
    covered = np.clip(borders - places[:, None], 0, 1)
    return places, (np.diff(covered, axis=1) * (SIDE / pitch)).astype(np.float32)
