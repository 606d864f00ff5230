"""Reads everything that one picture shows: the board, its state and its mine total."""

from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from bot.board import Board, Position, State, Tile
from bot.errors import InputError
from bot.vision.marks import positions
from bot.vision.still import Still
from bot.vision.totals import mine_total
from calibration.calibrated import Calibration
from calibration.geometry import Grid
from calibration.locate import find_boards
from calibration.pixels import Pixels

_Board = TypeVar("_Board")


@dataclass(frozen=True)
class Screenshot:
    """The reading of one picture."""

    calibration: Calibration
    board: Board
    state: State
    mines: int | None
    """The total, from the level or the header, if either tells."""
    obscured: tuple[Position, ...] = ()
    """Tiles of an unfinished game that have something other than the game over them."""
    notes: tuple[str, ...] = ()
    """What the user should be told about this reading."""

    @property
    def menu_open(self) -> bool:
        """Whether what obscures the tiles hangs from the header where the level menu does."""
        header, pitch = self.calibration.header, self.calibration.grid.pitch
        top = [column for column, row in self.obscured if row == 0]
        return bool(header and top and top[0] <= 1 and (top[-1] + 1) * pitch < 3.5 * header.height)


def read_screenshot(pixels: Pixels, choice: int = 1) -> Screenshot:
    """Find and read the largest board, or with `choice` the second largest and so on."""
    boards = find_boards(pixels)
    calibration = choose(boards, choice)
    shot = read_board(pixels, calibration)
    return replace(shot, notes=note_choice(len(boards), choice, calibration.grid) + shot.notes)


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

    Unless it is known to be `whole`, raises HiddenBoardError if it could be part of a larger one.
    """
    pixels = np.ascontiguousarray(pixels)
    still = Still(pixels, calibration)
    board, state, obscured = still.board, still.state, tuple(positions(still.obscured))
    mines = mine_total(pixels, still.calibration, board, state, whole=whole)
    notes = _notes(board, state, obscured)
    return Screenshot(still.calibration, board, state, mines, obscured, notes)


def _notes(board: Board, state: State, obscured: tuple[Position, ...]) -> tuple[str, ...]:
    unread = 0 if state.is_over else len(board.find(Tile.UNKNOWN))
    if obscured:
        return (f"Something covers {len(obscured)} of the tiles. Move it out of the way.",)
    if unread:
        return (f"Unreadable tiles, shown as ?: {unread}. A still, sharp picture reads best.",)
    return ()
