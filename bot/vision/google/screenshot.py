"""Reads everything that one picture shows: the board, its state and its mine total."""

from dataclasses import replace

import numpy as np

from bot.board import Position, State
from bot.vision.google.cuts import cut_edges, is_part_of_a_level, may_be_part
from bot.vision.google.picture import PictureReading
from bot.vision.screenshot import SeenBoard, choose, note_choice, notes_on_reading
from bot.vision.tile_masks import positions
from calibration.errors import NoBoardError, may_be_cut_off
from calibration.google.calibrated import GoogleCalibration
from calibration.google.locate import find_boards
from calibration.google.part import find_part
from calibration.google.seams import LEAST_ALIGNMENT, alignment
from calibration.google.stretch import stretch_of
from calibration.pixels import Pixels, bounds_of

_WIDEST_MENU = 3.5  # In header heights from the field's left side.


def read_screenshot(pixels: Pixels, choice: int = 1, *, whole: bool = False) -> SeenBoard:
    """Find and read the largest board, or with `choice` the second largest and so on.

    A board that is plainly cut off is refused. One that only may be gets `cut_edges`, unless it
    is known to be `whole`.
    """
    pixels = np.ascontiguousarray(pixels)
    boards = find_boards(pixels)
    calibration = choose(boards, choice)
    seen = _read_whole(pixels, calibration, whole=whole)
    if not (whole or calibration.card) and may_be_part(pixels, seen.calibration, seen.board):
        part = PictureReading(pixels, calibration, cut_edges(pixels, calibration))
        # After a win that even a part shows, nothing rests on the edges.
        seen = seen if part.state is State.WON else part
    shot = _screenshot(seen)
    return replace(shot, notes=note_choice(len(boards), choice, calibration.grid) + shot.notes)


def read_part(pixels: Pixels, *, whole: bool = False) -> SeenBoard | None:
    """Find and read any part of a board, if one shows a number. It may be known to be `whole`."""
    pixels = np.ascontiguousarray(pixels)
    if (part := find_part(pixels)) is None:
        return None
    shot = _screenshot(
        PictureReading(pixels, part, frozenset() if whole else cut_edges(pixels, part))
    )
    # A checkered patch without a digit may be anything.
    return shot if any(tile.number for _, tile in shot.board.tiles()) else None


def read_board(pixels: Pixels, calibration: GoogleCalibration, *, whole: bool = False) -> SeenBoard:
    """Read a board whose place is known.

    Unless it is known to be `whole`, raises NoBoardError if it is stretched or part of a level.
    """
    return _screenshot(_read_whole(np.ascontiguousarray(pixels), calibration, whole=whole))


def _read_whole(pixels: Pixels, calibration: GoogleCalibration, *, whole: bool) -> PictureReading:
    seen = PictureReading(pixels, calibration)
    if whole:
        return seen
    is_off = not seen.state.is_over and alignment(pixels, calibration.grid) < LEAST_ALIGNMENT
    if is_off and stretch_of(pixels[calibration.grid.field.clipped(bounds_of(pixels)).slices]):
        raise NoBoardError(
            "The board is stretched: its tiles are not square. "
            "Show the game in its own proportions, and try again."
        )
    if is_part_of_a_level(pixels, seen.calibration, seen.board, seen.state):
        raise may_be_cut_off(calibration.grid)
    return seen


def _screenshot(seen: PictureReading) -> SeenBoard:
    calibration, obscured = seen.calibration, tuple(positions(seen.obscured))
    return SeenBoard(
        calibration,
        seen.board,
        seen.state,
        obscured,
        notes_on_reading(seen.board, seen.state, obscured),
        menu_open=_is_level_menu(calibration, obscured),
        noisy=not calibration.palette.noiseless,
    )


def _is_level_menu(calibration: GoogleCalibration, obscured: tuple[Position, ...]) -> bool:
    """Whether what obscures the tiles hangs from the header where the level menu does."""
    header, top = calibration.header, [column for column, row in obscured if row == 0]
    if not header or not top:
        return False
    return top[0] <= 1 and (top[-1] + 1) * calibration.grid.pitch < _WIDEST_MENU * header.height
