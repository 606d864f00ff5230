"""Decides which edges of a grid may be cuts, with more of the game beyond them."""

import numpy as np

from bot.board import GOOGLE_LEVELS, Board, Edge, MineTotal, State
from bot.vision.google.picture import PictureReading
from bot.vision.marks import count_around
from calibration.google.borders import (
    Borders,
    Outside,
    fits_in_a_larger_level,
    has_own_tile_size,
    is_near_the_border,
    look_around,
    looks_like_its_level,
    tile_size_by_header,
)
from calibration.google.calibrated import GoogleCalibration
from calibration.google.levels import is_level
from calibration.pixels import Pixels

_OPPOSITES = {Edge.LEFT: Edge.RIGHT, Edge.RIGHT: Edge.LEFT, Edge.BOTTOM: Edge.TOP}
_ALL = frozenset(Edge)
_CROPPED = (Outside.NOTHING, Outside.FIELD)
_MOST_HIDDEN = 1.2  # Times its even share of a level's mines that a hidden part may hold.


def may_be_part(pixels: Pixels, found: GoogleCalibration, board: Board) -> bool:
    """Whether a grid that passed for a whole board could as well be a crop of a larger one."""
    grid = found.grid
    if is_level(grid) and grid.top >= grid.pitch and not is_near_the_border(pixels, grid):
        return False  # Any further tiles would have had room to show.
    borders = look_around(pixels, found)
    if not any(outside in _CROPPED for outside in borders):
        return False
    tile_size = tile_size_by_header(pixels, found) if borders.top is Outside.HEADER else None
    if tile_size and has_own_tile_size(grid, tile_size):
        return False
    if Outside.FIELD in borders or found.palette.is_swapped:
        return True
    is_likely = (
        not fits_in_a_larger_level(grid, tile_size) if tile_size else looks_like_its_level(grid)
    )
    return not (is_likely and _numbers_fit(pixels, found, frozenset(), board.total))


def is_part_of_a_level(
    pixels: Pixels, found: GoogleCalibration, board: Board, state: State
) -> bool:
    """Whether the header fits a larger level. A cut along the tiles' edges leaves no sliver."""
    grid = found.grid
    if found.header and is_near_the_border(pixels, grid):
        tile_size = tile_size_by_header(pixels, found)
        is_cropped = any(outside in _CROPPED for outside in look_around(pixels, found))
        if is_cropped and tile_size and fits_in_a_larger_level(grid, tile_size):
            return True
    if is_level(grid) or state.is_over:
        return False
    for level in GOOGLE_LEVELS.values():
        hidden_mines = level.mines * (1 - grid.columns * grid.rows / (level.columns * level.rows))
        fewest = level.mines - (_MOST_HIDDEN * hidden_mines if state is State.PLAYING else 0)
        fits = board.total is None or fewest <= board.total.count <= level.mines
        if grid.could_be_a_strip_of(level.columns, level.rows) and fits:
            return True
    return False


def cut_edges(pixels: Pixels, found: GoogleCalibration) -> frozenset[Edge]:
    """The edges of a part that the picture does not show to be the board's own."""
    borders = look_around(pixels, found)
    cut = frozenset(edge for edge in Edge if not _is_own(edge, borders))
    return cut if cut == _ALL or _numbers_fit(pixels, found, cut, None) else _ALL


def _numbers_fit(
    pixels: Pixels, found: GoogleCalibration, cut: frozenset[Edge], total: MineTotal | None
) -> bool:
    """Whether simple counting finds no fault with a board that ends at all but the cut edges."""
    # With a closed edge, the reader would drop the very numbers that speak against it.
    board = PictureReading(pixels, found, _ALL).board
    shown = [-1 if tile.number is None else tile.number for _, tile in board.tiles()]
    numbers = np.array(shown).reshape(board.rows, board.columns)
    read = numbers >= 0
    mines, doubtful = np.zeros_like(read), ~read
    while True:
        needs, room = numbers - count_around(mines), count_around(doubtful, cut)
        if (read & ((needs < 0) | (needs > room))).any():
            return False
        mined = doubtful & (count_around(read & (needs == room)) > 0)
        safe = doubtful & (count_around(read & (needs == 0)) > 0)
        if not (mined | safe).any():
            return total is None or mines.sum() <= total.count <= (mines | doubtful).sum()
        mines, doubtful = mines | mined, doubtful & ~mined & ~safe


def _is_own(edge: Edge, borders: Borders) -> bool:
    outside = dict(zip(Edge, borders, strict=True))
    if edge is Edge.TOP:
        return outside[edge] is Outside.HEADER
    # A window over the board looks like the page. Bare page counts only across from a side
    # where the picture was cropped, as that explains why tiles are missing.
    return outside[edge] is Outside.PAGE and outside[_OPPOSITES[edge]] in _CROPPED
