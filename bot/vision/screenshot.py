"""Reads everything that one picture shows: the board, its state and its mine total."""

from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from bot.board import Board, Edge, Position, State, Tile
from bot.errors import InputError
from bot.vision.cuts import cut_edges, is_part_of_a_level, may_be_part
from bot.vision.marks import positions
from bot.vision.still import Still
from calibration.calibrated import Calibration
from calibration.errors import HiddenBoardError, NoBoardError
from calibration.geometry import Grid
from calibration.locate import cut_off, find_boards
from calibration.part import find_part
from calibration.pixels import Pixels, bounds_of
from calibration.seams import LEAST_ALIGNMENT, alignment
from calibration.stretch import stretch_of

_Board = TypeVar("_Board")


@dataclass(frozen=True)
class Screenshot:
    """The reading of one picture."""

    calibration: Calibration
    board: Board
    state: State
    obscured: tuple[Position, ...] = ()
    """Tiles of an unfinished game that have something other than the game over them."""
    notes: tuple[str, ...] = ()
    """What the user should be told about this reading."""

    @property
    def mines(self) -> int | None:
        """The total, from the level or the header, if either tells. `board.total` says which."""
        return self.board.total.count if self.board.total else None

    @property
    def menu_open(self) -> bool:
        """Whether what obscures the tiles hangs from the header where the level menu does."""
        header, pitch = self.calibration.header, self.calibration.grid.pitch
        top = [column for column, row in self.obscured if row == 0]
        return bool(header and top and top[0] <= 1 and (top[-1] + 1) * pitch < 3.5 * header.height)


def read_screenshot(pixels: Pixels, choice: int = 1, *, whole: bool = False) -> Screenshot:
    """Find and read the largest board, or with `choice` the second largest and so on.

    A board that is plainly cut off is refused. One that only may be gets `cut_edges`, unless it
    is known to be `whole`.
    """
    pixels = np.ascontiguousarray(pixels)
    boards = find_boards(pixels)
    calibration = choose(boards, choice)
    shot = read_board(pixels, calibration, whole=whole)
    if not whole and not shot.state.is_over and may_be_part(pixels, shot.calibration, shot.board):
        shot = _read(pixels, calibration, cut_edges(pixels, calibration))
    return replace(shot, notes=note_choice(len(boards), choice, calibration.grid) + shot.notes)


def read_part(pixels: Pixels, *, whole: bool = False) -> Screenshot | None:
    """Find and read any part of a board, if one shows a number. It may be known to be `whole`."""
    pixels = np.ascontiguousarray(pixels)
    if (part := find_part(pixels)) is None:
        return None
    shot = _read(pixels, part, frozenset() if whole else cut_edges(pixels, part))
    # A checkered patch without a digit may be anything.
    return shot if any(tile.number for _, tile in shot.board.tiles()) else None


def choose(boards: list[_Board], choice: int) -> _Board:
    if not 1 <= choice <= len(boards):
        raise InputError(f"There is no board {choice} in view. Give --board 1 to {len(boards)}.")
    return boards[choice - 1]


def note_choice(count: int, choice: int, grid: Grid) -> tuple[str, ...]:
    """Say which board was taken, if there were several."""
    which = "the largest" if choice == 1 else f"number {choice} by size"
    place = f"{grid.columns} x {grid.rows} at {grid.field.left}, {grid.field.top}"
    note = f"{count} boards are in view; taking {which} ({place}). --board N takes another."
    return (note,) if count > 1 else ()


def read_board(pixels: Pixels, calibration: Calibration, *, whole: bool = False) -> Screenshot:
    """Read a board whose place is known.

    Unless it is known to be `whole`, raises NoBoardError if it is stretched or part of a level.
    """
    pixels = np.ascontiguousarray(pixels)
    shot = _read(pixels, calibration, frozenset())
    if whole:
        return shot
    is_off = not shot.state.is_over and alignment(pixels, calibration.grid) < LEAST_ALIGNMENT
    if is_off and stretch_of(pixels[calibration.grid.field.clipped(bounds_of(pixels)).slices]):
        raise NoBoardError(
            "The board is stretched: its tiles are not square. "
            "Show the game in its own proportions, and try again."
        )
    if is_part_of_a_level(pixels, shot.calibration, shot.board, shot.state):
        raise HiddenBoardError(
            f"{cut_off(calibration.grid)} "
            "If that is all of it, run `calibrate --manual` before `play`."
        )
    return shot


def _read(pixels: Pixels, calibration: Calibration, cut: frozenset[Edge]) -> Screenshot:
    still = Still(pixels, calibration, cut)
    board, state, obscured = still.board, still.state, tuple(positions(still.obscured))
    notes = _notes(board, state, obscured)
    return Screenshot(still.calibration, board, state, obscured, notes)


def _notes(board: Board, state: State, obscured: tuple[Position, ...]) -> tuple[str, ...]:
    unread = 0 if state.is_over else len(board.find(Tile.UNKNOWN))
    if obscured:
        return (f"Something covers {len(obscured)} of the tiles. Move it out of the way.",)
    if unread:
        return (f"Unreadable tiles, shown as ?: {unread}. A still, sharp picture reads best.",)
    return ()
