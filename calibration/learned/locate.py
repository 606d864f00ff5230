"""Finds every field of tiles in a picture. Whether one is Minesweeper is for its reader to say."""

import math
from dataclasses import replace
from itertools import islice

import numpy as np

from calibration.geometry import MOST_TILES, Grid, Region
from calibration.learned.extent import FEWEST_TILES, Field, boxed_cells, grow_field
from calibration.learned.lattice import fit_lattice, seams_of
from calibration.learned.lines import Lines
from calibration.learned.regions import regions
from calibration.learned.repeats import Repeat, find_repeats
from calibration.pixels import Pixels, bounds_of

SMALLEST_PITCH = 12

_MOST_PIXELS = 9_000_000  # A 4K screen. Of a larger picture, only some pixels are searched.
_MOST_TRIES = 5  # At each zoom.
_MOST_FITS = 5
_FEWEST_BOXED = 2
_SURROUNDINGS = 2 / FEWEST_TILES  # Two tiles or more, as a share of a field.
_SAME_PITCH = 0.1  # A share.
_MOST_OF = 0.8  # A share of an area.


def find_fields(pixels: Pixels) -> list[Field]:
    """The largest first."""
    if min(pixels.shape) < FEWEST_TILES * SMALLEST_PITCH:
        return []
    step = math.ceil(math.sqrt(pixels.size / _MOST_PIXELS))
    fields = [
        Field(replace(it, left=it.left * step, top=it.top * step, pitch=it.pitch * step), doubted)
        for it, doubted in _fields(pixels[::step, ::step])
    ]
    return sorted(fields, key=lambda field: -field.grid.field.area)


def fields_around(pixels: Pixels, place: Region) -> list[Field]:
    """The same, from only so much of the picture as shows where a field in that place ends."""
    part = place.grown(round(_SURROUNDINGS * min(place.width, place.height))).clipped(
        bounds_of(pixels)
    )
    return [
        Field(replace(it, left=it.left + part.left, top=it.top + part.top), doubted)
        for it, doubted in find_fields(pixels[part.slices])
    ]


def _fields(pixels: Pixels) -> list[Field]:
    lines = Lines.of(pixels)
    fields: list[Field] = []
    for repeats in find_repeats(lines):
        tried = [(field.grid.pitch, field.grid.field) for field in fields]
        untried = (it for it in repeats if not any(_is_in(it, *place) for place in tried))
        for repeat in islice(untried, _MOST_TRIES):
            field = _field_at(pixels, lines, repeat)
            tried.append((repeat.pitches[0], field.grid.field if field else repeat.window))
            if field and _has_a_board_size(field.grid) and not _is_among(field.grid, fields):
                fields.append(field)
    return fields


def _is_in(repeat: Repeat, pitch: float, place: Region) -> bool:
    is_alike = abs(repeat.pitches[0] / pitch - 1) < _SAME_PITCH
    return is_alike and repeat.window.clipped(place).area > 0


def _field_at(pixels: Pixels, lines: Lines, repeat: Repeat) -> Field | None:
    """Each fit reaches more of the board, and that gives the next fit a more exact pitch."""
    part, pitches = repeat.window.clipped(bounds_of(pixels)), repeat.pitches
    sizes = []
    for _ in range(_MOST_FITS):
        lattice = fit_lattice(lines, part, pitches)
        if (patch := _boxed_patch(lines, lattice, repeat.window)) is None:
            return None
        grid, doubted, is_ragged = grow_field(pixels, lines, lattice, patch)
        if min(grid.columns, grid.rows) < FEWEST_TILES - 1:
            return None
        if (grid.columns, grid.rows) in sizes:
            return None if is_ragged else Field(grid, doubted)
        sizes.append((grid.columns, grid.rows))
        part = grid.field.grown(round(grid.pitch / 4)).clipped(bounds_of(pixels))
        pitches = grid.pitch, grid.row_pitch
    return None


def _boxed_patch(lines: Lines, lattice: Grid, window: Region) -> Region | None:
    """The cells around the largest patch of boxed ones that shows in the window."""
    if min(lattice.columns, lattice.rows) < FEWEST_TILES:
        return None
    patches = regions(boxed_cells(seams_of(lines, lattice)))
    x, y = lattice.centre((0, 0))
    rows, columns = np.nonzero(patches)
    across, down = (
        x + columns * lattice.pitch - window.left,
        y + rows * lattice.row_pitch - window.top,
    )
    is_shown = (np.minimum(across, down) >= 0) & (np.maximum(across, down) < window.width)
    if is_shown.sum() < _FEWEST_BOXED:
        return None
    rows, columns = np.nonzero(patches == np.bincount(patches[rows, columns][is_shown]).argmax())
    left, top = int(columns.min()), int(rows.min())
    return Region(left, top, int(columns.max()) + 1 - left, int(rows.max()) + 1 - top)


def _has_a_board_size(grid: Grid) -> bool:
    fewest, most = sorted((grid.columns, grid.rows))
    return fewest >= FEWEST_TILES and most <= MOST_TILES and grid.pitch >= SMALLEST_PITCH - 0.5


def _is_among(grid: Grid, fields: list[Field]) -> bool:
    """Also if it joins several of another field's tiles into one."""
    return any(
        other.field.contains(grid.field.centre)
        and grid.pitch > (1 - _SAME_PITCH) * other.pitch
        and other.field.area > _MOST_OF * grid.field.area
        for other, _ in fields
    )
