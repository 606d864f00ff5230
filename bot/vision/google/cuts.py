"""Decides which edges of a grid may be cuts, with more of the game beyond them."""

import numpy as np

from bot.board import GOOGLE_LEVELS, Board, Edge, MineTotal, State
from bot.vision.google.picture import PictureReading
from bot.vision.marks import count_around
from calibration.google.borders import (
    Outside,
    fits_in_a_larger_level,
    has_own_tile_size,
    is_near_the_border,
    level_size_by,
    look_around,
    starts_under_the_menu,
    tile_size_by_header,
)
from calibration.google.calibrated import GoogleCalibration
from calibration.google.levels import HEADER_HEIGHT, TILE_SIZES, is_level
from calibration.pixels import Pixels

_ALL = frozenset(Edge)
_CROPPED = (Outside.NOTHING, Outside.FIELD)
_MOST_HIDDEN = 1.2  # Times its even share of a level's mines that a hidden part may hold.


def may_be_part(pixels: Pixels, found: GoogleCalibration, board: Board) -> bool:
    """Whether a grid that passed for a whole board could as well be a crop of a larger one."""
    grid, header = found.grid, found.header
    if found.has_margin:
        return bool(_unproved_edges(pixels, found))
    if (
        header
        and header.top
        and has_own_tile_size(grid, grid.pitch * HEADER_HEIGHT / header.height)
    ):
        return False  # The usual case, which needs no look at the pixels.
    borders = look_around(pixels, found)
    tile_size = tile_size_by_header(pixels, found) if borders.top is Outside.HEADER else None
    if tile_size and has_own_tile_size(grid, tile_size):
        return False
    is_cropped = any(outside in _CROPPED for outside in borders)
    if tile_size:
        return is_cropped or fits_in_a_larger_level(grid, tile_size)
    # At another zoom, a part of a larger level looks just like a smaller level.
    if (grid.columns, grid.rows) != max(TILE_SIZES):
        return True
    has_more = Outside.FIELD in borders or found.palette.is_swapped
    return is_cropped and (has_more or not _numbers_fit(pixels, found, frozenset(), board.total))


def is_part_of_a_level(
    pixels: Pixels, found: GoogleCalibration, board: Board, state: State
) -> bool:
    """Whether the header fits a larger level. A cut along the tiles' edges leaves no sliver."""
    grid = found.grid
    if found.has_margin:
        return bool(_unproved_edges(pixels, found))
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
    cut = _unproved_edges(pixels, found)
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


def _unproved_edges(pixels: Pixels, found: GoogleCalibration) -> frozenset[Edge]:
    """Bare page beyond an edge proves nothing, since a window over the board looks the same."""
    outside = dict(zip(Edge, look_around(pixels, found), strict=True))
    if outside[Edge.TOP] is not Outside.HEADER:
        return _ALL
    own = {Edge.TOP} | {edge for edge in Edge if outside[edge] is Outside.MARGIN}
    if not found.has_margin and (tile_size := tile_size_by_header(pixels, found)):
        columns, rows = level_size_by(tile_size) or (0, 0)
        if starts_under_the_menu(pixels, found, tile_size):
            own |= {Edge.LEFT, Edge.RIGHT} if found.grid.columns == columns else {Edge.LEFT}
        if found.grid.rows == rows:
            own.add(Edge.BOTTOM)
    return frozenset(edge for edge in Edge if edge not in own or outside[edge] is Outside.FIELD)
