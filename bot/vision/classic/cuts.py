"""Tells on which sides a board goes on, behind a window or beyond the picture."""

import numpy as np

from bot.board import LEVELS, Edge
from bot.vision.classic.content import Contents
from bot.vision.classic.digits import LEAST_GREY_DIGIT
from bot.vision.classic.frame import own_edges
from bot.vision.classic.position import lacks_room
from bot.vision.marks import positions
from calibration.classic.calibrated import ClassicCalibration
from calibration.classic.extent import has_seam
from calibration.geometry import Grid
from calibration.pixels import Pixels, brightness

_JUST_BEYOND = np.array([0.2, 0.26])  # Tiles past the field, and so past any blur of its seams.
_LEAST_CONTINUED = 0.6  # The share of the seams that run on, where the board does.
_LEVEL_SIZES = {(level.columns, level.rows) for level in LEVELS.values()}


def plain_cuts(pixels: Pixels, grid: Grid) -> frozenset[Edge]:
    """The sides where part of one more line of tiles shows."""
    levels, beyond = brightness(pixels), grid.pitch * _JUST_BEYOND
    x = grid.left + grid.pitch * np.arange(1, grid.columns, dtype=np.float64)
    y = grid.top + grid.pitch * np.arange(1, grid.rows, dtype=np.float64)
    field = grid.field
    sides = {
        Edge.LEFT: (levels.T, y, field.left - beyond),
        Edge.TOP: (levels, x, field.top - beyond),
        Edge.RIGHT: (levels.T, y, field.right + beyond),
        Edge.BOTTOM: (levels, x, field.bottom + beyond),
    }
    return frozenset(
        edge
        for edge, (picture, seams, places) in sides.items()
        if 0 <= places.min() <= places.max() < len(picture)
        and has_seam(picture, seams, places[None], grid.pitch).mean() > _LEAST_CONTINUED
    )


def possible_cuts(
    pixels: Pixels, found: ClassicCalibration, contents: Contents, *, may_be_pasted: bool
) -> frozenset[Edge]:
    """The sides that have no frame, or where numbers need tiles beyond."""
    unproved = frozenset(Edge) - own_edges(pixels, found, may_be_pasted=may_be_pasted)
    if not unproved and (found.grid.columns, found.grid.rows) in _LEVEL_SIZES:
        return unproved  # It is likelier that something hides a tile.
    return unproved | _needed_by_numbers(contents)


def _needed_by_numbers(contents: Contents) -> set[Edge]:
    """A number in a corner speaks for two sides, so a side that explains more goes first."""
    lacking = lacks_room(contents) & (contents < LEAST_GREY_DIGIT)
    explained = {
        edge: set(positions(lacking & ~lacks_room(contents, frozenset({edge})))) for edge in Edge
    }
    return {
        edge
        for edge, numbers in explained.items()
        if numbers and not any(numbers < others for others in explained.values())
    }
