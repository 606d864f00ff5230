"""Decides which edges of a grid may be cuts, with more of the game beyond them."""

from dataclasses import replace

from bot.board import GOOGLE_LEVELS, Board, Edge, State
from bot.solver.analysis import is_possible
from bot.vision.google.picture import PictureReading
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
    mines = board.total.count if board.total else None
    return is_cropped and (has_more or not is_possible(_tiles(pixels, found, frozenset()), mines))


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
    return cut if cut == _ALL or is_possible(_tiles(pixels, found, cut)) else _ALL


def _tiles(pixels: Pixels, found: GoogleCalibration, cut: frozenset[Edge]) -> Board:
    """The board with only these edges cut. Every number is kept, even one that lacks room."""
    # At an edge that is not cut, the reader drops a number that has too few covered neighbours.
    return replace(PictureReading(pixels, found, _ALL).board, cut_edges=cut)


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
