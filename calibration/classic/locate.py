"""Finds the boards in a picture: corners, then a lattice, then its extent, then its greys."""

from collections.abc import Iterator

import numpy as np

from calibration.classic.calibrated import ClassicCalibration
from calibration.classic.extent import grid_around
from calibration.classic.panel import find_counter, find_face
from calibration.classic.seams import Levels, corners, spacings
from calibration.classic.sharpen import sharpen
from calibration.classic.skin import fit_skin
from calibration.classic.tiles import clipped_tiles, resample_all
from calibration.errors import NO_BOARD, NoBoardError
from calibration.fitting import fit_around, likeliest_seed
from calibration.geometry import Grid, Region
from calibration.pixels import Pixels, bounds_of, brightness

_SMALLEST_PITCH = 12.5  # Pixels. Below that, a bevel is too thin to be sure of.
_MOST_SEEDS = 16  # Corners from which a board is sought.
_MOST_FITS = 4
_SLACK_PIXELS, _SLACK_TILES = 1, 0.08  # How far a corner may be from its place.
_FAILED_REACH = 4  # Tiles around a corner that gave no grid, in which no other is tried.
_ABOVE_THE_COUNTER = 0.4  # Tiles that are captured with it, so that clips show the whole panel.


def find_boards(pixels: Pixels) -> list[ClassicCalibration]:
    """Every board in the picture, whole or not, the largest first. Raises NoBoardError for none."""
    pixels = np.ascontiguousarray(pixels)
    boards: list[ClassicCalibration] = []
    for grid in sorted(_grids(brightness(pixels)), key=lambda grid: -grid.field.area):
        is_new = not any(grid.field.clipped(board.grid.field).area for board in boards)
        if is_new and grid.pitch >= _SMALLEST_PITCH and (board := _calibrate(pixels, grid)):
            boards.append(board)
    if not boards:
        raise NoBoardError(NO_BOARD)
    return boards


def _grids(levels: Levels) -> Iterator[Grid]:
    """Every grid of square cells, be it a game or a spreadsheet."""
    points = corners(levels)
    gaps = spacings(points)
    for _ in range(_MOST_SEEDS):
        if not gaps.any():
            return
        seed, pitch = likeliest_seed(gaps, step=1)
        slack = _SLACK_PIXELS + _SLACK_TILES * pitch
        near = np.flatnonzero(np.abs(gaps - pitch) <= slack)
        (x, y), pitch, fits = fit_around(points[near], int(near.searchsorted(seed)), pitch, slack)
        near = near[fits]  # Fat digits make a second lattice, which must not use up the true one.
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
        if not rough or (grid and rough.columns * rough.rows <= grid.columns * grid.rows):
            break
        grid = sharpen(levels, rough)
        pitch = grid.pitch
        corner = grid.left + grid.columns // 2 * pitch, grid.top + grid.rows // 2 * pitch
    return grid


def _calibrate(pixels: Pixels, grid: Grid) -> ClassicCalibration | None:
    skin = fit_skin(resample_all(pixels, grid), clipped_tiles(pixels, grid))
    if skin is None:
        return None
    counter, field, header = find_counter(pixels, grid, skin), grid.field, None
    if counter:
        top = counter.top - round(_ABOVE_THE_COUNTER * grid.pitch)
        header = Region(field.left, top, field.width, field.top - top).clipped(bounds_of(pixels))
    face = find_face(pixels, grid, skin, counter)
    return ClassicCalibration(grid, header, skin=skin, counter=counter, face=face)
