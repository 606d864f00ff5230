"""Fits a lattice to the lines of a picture, and tells which of its cells have seams."""

from dataclasses import replace

import numpy as np

from calibration.geometry import Grid, Region
from calibration.learned.lines import REACH, Lines, lasting
from calibration.pixels import Floats, Mask

_PITCH_DOUBT = 0.07  # The share by which a first pitch may be off.
_FINEST_WAVE = 4  # Pixels. Shorter waves in the lines are only rounding.
_SPECTRUM = 1 << 16  # Samples. With so many, the hundredth tile is placed to a pixel or so.
_MOST_OVERHANG = 0.2  # Tiles by which a cell may reach past the picture.

# In tiles.
_SEAM_REACH = 0.2  # How far a gap or a bevel can put a tile's edge from its cell's.
_CORNER = 0.23  # This much of each end of a side may be rounded off.
_LEAST_SEAM = 0.75  # The share of the rest that a seam runs along.


def fit_lattice(lines: Lines, part: Region, pitches: tuple[float, float]) -> Grid:
    """The cells, all over the picture, that best fit the lines in this part of it."""
    down, across = part.slices
    left, pitch, columns = _fit_axis(lines.upright[down], across, pitches[0])
    top, row_pitch, rows = _fit_axis(lines.level[across], down, pitches[1])
    return Grid(left, top, pitch, columns, rows, row_pitch / pitch)


def cells_of(lattice: Grid, cells: Region) -> Grid:
    """The grid of a rectangle that is given in cells."""
    left, top = (
        lattice.left + cells.left * lattice.pitch,
        lattice.top + cells.top * lattice.row_pitch,
    )
    return replace(lattice, left=left, top=top, columns=cells.width, rows=cells.height)


def seams_of(lines: Lines, grid: Grid) -> Mask:
    """Whether a line runs along each side of each cell: [row, column, left top right bottom]."""
    x, y = borders_of(grid)
    upright, level = _seams_along(lines.upright, y, x), _seams_along(lines.level, x, y)
    return np.stack([upright[:, :-1], level.T[:-1], upright[:, 1:], level.T[1:]], axis=2)


def borders_of(grid: Grid) -> tuple[Floats, Floats]:
    """The x of each border between columns, and the y of each between rows, outer ones too."""
    x = grid.left + grid.pitch * np.arange(grid.columns + 1, dtype=np.float32)
    return x, grid.top + grid.row_pitch * np.arange(grid.rows + 1, dtype=np.float32)


def crossings(mask: Mask, start: float, stop: float, borders: Floats) -> Mask:
    """At which of these borders a line runs from start to stop."""
    band = mask[max(REACH, int(start)) : min(len(mask) - REACH, int(stop) + 1)]
    is_line = np.count_nonzero(band, axis=0) > _LEAST_SEAM * len(band)
    reach = _SEAM_REACH * (borders[1] - borders[0])
    before, after = np.searchsorted(
        np.flatnonzero(is_line) + 0.5, [borders - reach, borders + reach]
    )
    return np.asarray(after > before)


def _seams_along(mask: Mask, ends: Floats, borders: Floats) -> Mask:
    """[line of cells, border]."""
    half = max(0, (0.5 - _CORNER) * (ends[1] - ends[0]) - REACH)
    middles = (ends[1:] + ends[:-1]) / 2
    return np.array([crossings(mask, at - half, at + half, borders) for at in middles])


def _fit_axis(mask: Mask, span: slice, rough: float) -> tuple[float, float, int]:
    """The first border, the pitch, and how many cells the picture has room for."""
    # Lines of under half a tile are mostly the strokes of digits.
    counts = lasting(mask[:, span], max(1, round((rough / 2 - 2 * REACH) / 3))).sum(axis=0)
    power = np.abs(np.fft.rfft(counts - counts.mean(), _SPECTRUM)) ** 2
    pitches = rough * (1 + np.linspace(-_PITCH_DOUBT, _PITCH_DOUBT, 1001))
    waves = np.arange(1, rough / _FINEST_WAVE)[:, None] / pitches
    pitch = float(pitches[power[np.rint(waves * _SPECTRUM).astype(np.intp)].sum(axis=0).argmax()])
    # A border lies amid the lines of a seam. Squaring favours those that every tile has.
    angles = 2 * np.pi * (span.start + 0.5 + np.arange(len(counts))) / pitch
    weights = counts.astype(np.float64) ** 2
    angle = np.arctan2(weights @ np.sin(angles), weights @ np.cos(angles))
    first = (float(angle) / (2 * np.pi) + _MOST_OVERHANG) % 1 - _MOST_OVERHANG
    return first * pitch, pitch, int(mask.shape[1] / pitch - first + _MOST_OVERHANG)
