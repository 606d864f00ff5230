"""Finds the boards in a picture: corners, then a lattice, then its extent, then its greys."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from calibration.classic.calibrated import ClassicCalibration
from calibration.classic.extent import grid_around
from calibration.classic.panel import find_counter, find_face
from calibration.classic.seams import Levels, corners, spacings
from calibration.classic.sharpen import sharpen
from calibration.classic.skin import Skin, fit_skin
from calibration.classic.tiles import clipped_tiles, resample_all
from calibration.errors import NO_BOARD, NoBoardError
from calibration.fitting import fit_around, likeliest_seed
from calibration.geometry import Grid, Region
from calibration.pixels import Pixels, bounds_of, brightness

_SMALLEST_PITCH = 12.5  # Pixels. Below that, a bevel is too thin to be sure of.
_MOST_SEEDS = 16  # Corners from which a board is sought.
_WORTH_ONCE_TRIED = 0.5  # Of the corners with a spacing, when the next seed is picked.
_MOST_FITS = 4
_SLACK_PIXELS, _SLACK_TILES = 1, 0.08  # How far a corner may be from its place.
_FAILED_REACH = 4  # Tiles around a corner that gave no grid, in which no other is tried.
_NEARLY_ALL, _FEWEST_GAINED = 0.99, 1  # A share of the tiles, and tiles.
_SHIFTS = (-0.03, 0.03, -0.06, 0.06)  # Tiles by which a grid may be off, down and to the right.
_ABOVE_THE_COUNTER = 0.4  # Tiles that are captured with it, so that clips show the whole panel.


def find_boards(pixels: Pixels) -> list[ClassicCalibration]:
    """Every board in the picture, whole or not, the largest first. Raises NoBoardError for none."""
    pixels = np.ascontiguousarray(pixels)
    boards: list[ClassicCalibration] = []
    for grid in sorted(_grids(brightness(pixels)), key=lambda grid: -_tiles(grid)):
        rivals = [board for board in boards if grid.field.clipped(board.grid.field).area]
        is_hopeless = any(2 * _tiles(grid) < _tiles(rival.grid) for rival in rivals)
        if is_hopeless or grid.pitch < _SMALLEST_PITCH or not (board := _calibrate(pixels, grid)):
            continue
        if all(_merit(board) > _merit(rival) for rival in rivals):
            boards = [other for other in boards if other not in rivals] + [board]
    if not boards:
        raise NoBoardError(NO_BOARD)
    return sorted(boards, key=lambda board: -board.grid.field.area)


def _tiles(grid: Grid) -> int:
    return grid.columns * grid.rows


def _merit(board: ClassicCalibration) -> float:
    """Decides between grids that overlap. One that is off its tiles sees a fainter bevel."""
    return _tiles(board.grid) * board.skin.bevel


def _grids(levels: Levels) -> Iterator[Grid]:
    """Every grid of square cells, be it a game or a spreadsheet."""
    points = corners(levels)
    gaps = spacings(points)
    worth = np.ones_like(gaps)
    for _ in range(_MOST_SEEDS):
        if not gaps.any():
            return
        seed, pitch = likeliest_seed(gaps, step=1, worth=worth)
        slack = _SLACK_PIXELS + _SLACK_TILES * pitch
        near = np.flatnonzero(np.abs(gaps - pitch) <= slack)
        (x, y), pitch, fits = fit_around(points[near], int(near.searchsorted(seed)), pitch, slack)
        # Fat digits make lattices of their own. These must use up neither the tries nor the
        # corners of the true one.
        worth[np.abs(gaps - gaps[seed]) <= 1] *= _WORTH_ONCE_TRIED
        near = near[fits]
        tried = np.abs(points[near] - points[seed]).max(axis=1) < _FAILED_REACH * pitch
        gaps[near[tried]] = gaps[seed] = 0
        if grid := _fitted(levels, (x, y), pitch):
            field = grid.field
            start, end = (field.left - slack, field.top - slack), (field.right, field.bottom)
            gaps[near[((points[near] >= start) & (points[near] < end)).all(axis=1)]] = 0
            yield grid


def _fitted(levels: Levels, corner: tuple[float, float], pitch: float) -> Grid | None:
    """A rough pitch fits only some of the tiles, and those give a pitch that fits more."""
    grid = None
    for _ in range(_MOST_FITS):
        rough = grid_around(levels, corner, pitch)
        if not rough or (grid and _tiles(rough) <= _tiles(grid)):
            break
        grid = sharpen(levels, rough)
        pitch = grid.pitch
        corner = grid.left + grid.columns // 2 * pitch, grid.top + grid.rows // 2 * pitch
    return grid


class _Fit(NamedTuple):
    grid: Grid
    skin: Skin
    tiles: int
    """How many are plainly raised or flat."""


def _fit(pixels: Pixels, grid: Grid) -> _Fit | None:
    found = fit_skin(resample_all(pixels, grid), clipped_tiles(pixels, grid))
    return found and _Fit(grid, *found)


def _calibrate(pixels: Pixels, grid: Grid) -> ClassicCalibration | None:
    if not (fit := _fit(pixels, grid)):
        return None
    if fit.tiles < _NEARLY_ALL * _tiles(grid):
        # Where no highlight stands out, the seams cannot tell on which side a tile has its line.
        shifts = (grid.pitch * shift for shift in _SHIFTS)
        shifted = (replace(grid, left=grid.left + by, top=grid.top + by) for by in shifts)
        fits = [fit, *(other for each in shifted if (other := _fit(pixels, each)))]
        fit = max(fits, key=lambda it: it.tiles - _FEWEST_GAINED * (it is not fit))
    grid, skin, _ = fit
    counter, field, header = find_counter(pixels, grid, skin), grid.field, None
    if counter:
        top = counter.top - round(_ABOVE_THE_COUNTER * grid.pitch)
        header = Region(field.left, top, field.width, field.top - top).clipped(bounds_of(pixels))
    face = find_face(pixels, grid, skin, counter)
    return ClassicCalibration(grid, header, skin=skin, counter=counter, face=face)
