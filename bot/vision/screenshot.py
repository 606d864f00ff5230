"""Everything that one picture shows, whichever look the game has."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from bot.board import Board, Position, State, Tile
from bot.errors import InputError
from bot.solver.analysis import is_possible
from calibration.calibrated import Calibration
from calibration.geometry import Grid, Region
from calibration.pixels import Pixels

_Board = TypeVar("_Board")


@dataclass(frozen=True)
class SeenBoard:
    """The reading of one picture."""

    calibration: Calibration
    board: Board
    state: State
    obscured: tuple[Position, ...] = ()
    """Tiles of an unfinished game that have something other than the game over them."""
    notes: tuple[str, ...] = ()
    """What the user should be told about this reading."""
    menu_open: bool = False
    """What obscures the tiles is the game's own menu, which a click closes."""
    noisy: bool = False
    """Compression or a filter has changed the colours, so a few pixels prove little."""
    fatal: Position | None = None
    """The mine that ended a lost game, if the picture marks it."""
    start: Position | None = None
    """The tile to dig first in a fresh no-guess game, if the picture marks it."""

    @property
    def is_possible(self) -> bool:
        """Whether some layout of mines fits the numbers."""
        return is_possible(self.board)

    @property
    def mines(self) -> int | None:
        """The total, from the level or the header, if either tells. `board.total` says which."""
        return self.board.total.count if self.board.total else None


class Extent(Enum):
    """How much of a board a picture is taken to show."""

    ANY = auto()
    AS_ON_SCREEN = auto()
    """A part is refused, and so is a stretched board: the grid must fit the picture as it is."""
    KNOWN_WHOLE = auto()
    """The user says that no edge is a cut."""


@dataclass(frozen=True)
class Reading:
    """What a saved picture shows, and where."""

    shot: SeenBoard
    pixels: Pixels
    """The picture that the shot's grid lies on: the original, with any stretch undone."""
    field: Region
    """Where the tiles are in the original."""


class TooFewBoardsError(InputError):
    def __init__(self, choice: int, count: int) -> None:
        super().__init__(f"There is no board {choice} in view. Give --board 1 to {count}.")
        self.count = count


def choose(boards: list[_Board], choice: int) -> _Board:
    if not 1 <= choice <= len(boards):
        raise TooFewBoardsError(choice, len(boards))
    return boards[choice - 1]


def note_choice(count: int, choice: int, grid: Grid) -> tuple[str, ...]:
    """Say which board was taken, if there were several."""
    which = "the largest" if choice == 1 else f"number {choice} by size"
    place = f"{grid.columns} x {grid.rows} at {grid.field.left}, {grid.field.top}"
    note = f"{count} boards are in view; taking {which} ({place}). --board N takes another."
    return (note,) if count > 1 else ()


def notes_on_reading(board: Board, state: State, obscured: tuple[Position, ...]) -> tuple[str, ...]:
    unread = 0 if state.is_over else len(board.find(Tile.UNKNOWN))
    if obscured:
        return (f"Something covers {len(obscured)} of the tiles. Move it out of the way.",)
    if unread:
        return (f"Unreadable tiles, shown as ?: {unread}. A still, sharp picture reads best.",)
    return ()
