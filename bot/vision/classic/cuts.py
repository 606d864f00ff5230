"""Tells on which sides a board goes on, behind a window or beyond the picture."""

from bot.board import LEVEL_OF_SIZE, Edge
from bot.vision.classic.content import Contents
from bot.vision.classic.digits import LEAST_GREY_DIGIT
from bot.vision.classic.frame import own_edges
from bot.vision.classic.position import lacks_room
from bot.vision.tile_masks import positions
from calibration.classic.calibrated import ClassicCalibration
from calibration.pixels import Pixels


def possible_cuts(
    pixels: Pixels, found: ClassicCalibration, contents: Contents, *, may_be_pasted: bool
) -> frozenset[Edge]:
    """The sides that have no frame, or where numbers need tiles beyond."""
    unproved = frozenset(Edge) - own_edges(pixels, found, may_be_pasted=may_be_pasted)
    if not unproved and (found.grid.columns, found.grid.rows) in LEVEL_OF_SIZE:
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
