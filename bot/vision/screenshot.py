"""Reads everything that one picture shows: the board, its state and its mine total."""

from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from bot.board import GOOGLE_LEVELS, Board, Position, State, Tile
from bot.errors import InputError
from bot.vision.counter import read_counter
from bot.vision.glimpse import UNREAD, Numbers, glimpse
from bot.vision.marks import count_around, positions, to_board
from bot.vision.overview import Overview
from bot.vision.sampler import Sampler
from bot.vision.scrutiny import learn_digits, scrutinise
from bot.vision.tutorial import find_tutorial
from calibration.calibrated import Calibration
from calibration.geometry import Grid
from calibration.locate import cut_off, find_boards
from calibration.pixels import Mask, Pixels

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
        if not header or not self.obscured:
            return False
        columns, rows = zip(*self.obscured, strict=True)
        small = (max(columns) + 1) * pitch < 3.5 * header.height > (max(rows) + 1) * pitch
        return bool(small and min(rows) == 0 and min(columns) <= 1)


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


def read_board(pixels: Pixels, calibration: Calibration) -> Screenshot:
    """Read a board whose place is known. Raises HiddenBoardError if it is part of a larger one."""
    pixels, grid = np.ascontiguousarray(pixels), calibration.grid
    shape, sampler = (grid.rows, grid.columns), Sampler(grid, pixels.shape)
    seen = glimpse(pixels, np.arange(grid.rows * grid.columns), sampler, calibration.palette)
    overview = Overview(pixels, grid, calibration.palette)
    behind_card = _behind_card(calibration)
    opened = seen.opened.reshape(shape) & ~overview.mines & ~behind_card

    numbers, palette = np.full(shape, UNREAD, dtype=np.int8), calibration.palette
    if len(tiles := np.flatnonzero(opened & ~overview.foreign)):
        palette = learn_digits(pixels, tiles, sampler, palette)
        numbers.flat[tiles] = scrutinise(pixels, tiles, sampler, palette)
    covered = seen.grassy.reshape(shape) & ~behind_card
    flagged = seen.flagged.reshape(shape) & ~behind_card

    odd = ~covered & ~(flagged & overview.grass)
    if (tutorial := find_tutorial(pixels, calibration, sampler, odd, numbers > 0)).any():
        opened[:], numbers[:] = False, UNREAD
        covered, flagged = covered | tutorial, flagged & ~tutorial
    else:
        calibration = replace(calibration, palette=palette)

    state = _state(calibration, overview, opened, covered | flagged)
    if state is State.WON and overview.water().any():
        covered, flagged = overview.grass & ~behind_card, flagged & seen.flagpole.reshape(shape)
        flagged &= not calibration.card  # By then they have all flown off.
        numbers = np.where(overview.water(depth=0.95) & ~behind_card, 0, UNREAD).astype(np.int8)
    else:
        _apply_rules(numbers, opened, covered, trust_blanks=palette.exact)

    shown_mines = overview.mines & ~behind_card & (state is State.LOST)
    others = {Tile.MINE: shown_mines, Tile.FLAG: flagged, Tile.COVERED: covered}
    board = to_board(numbers, others, Tile.UNKNOWN)
    obscured = () if state.is_over else tuple(positions(overview.foreign & ~covered & ~flagged))
    mines = _mine_total(pixels, calibration, board, state)
    return Screenshot(calibration, board, state, mines, obscured, _notes(board, state, obscured))


def _state(calibration: Calibration, overview: Overview, opened: Mask, grass: Mask) -> State:
    if calibration.card:
        return State.WON if calibration.card.won else State.LOST
    if ending := overview.ending(opened):
        return ending
    if overview.mines.any():
        return State.LOST
    if not opened.any():
        return State.FRESH
    # Between the flash and the water, only the count shows a win.
    level_mines = _level_mines(calibration.grid)
    cleared = np.count_nonzero(~opened) == np.count_nonzero(grass) == level_mines
    return State.WON if cleared else State.PLAYING


def _apply_rules(numbers: Numbers, opened: Mask, covered: Mask, *, trust_blanks: bool) -> None:
    """Settle by the game's rules what flying tiles hide or fake."""
    around = count_around(~opened)
    numbers[opened & (around == 0) & (numbers == UNREAD)] = 0
    numbers[numbers > around] = UNREAD
    covered &= count_around(numbers == 0) == 0
    if not trust_blanks:
        numbers[(numbers == 0) & (around > 0)] = UNREAD  # It may be a digit too faint to see.


def _behind_card(calibration: Calibration) -> Mask:
    grid, card = calibration.grid, calibration.card
    if card is None:
        return np.zeros((grid.rows, grid.columns), dtype=bool)
    x = grid.left + np.arange(grid.columns) * grid.pitch
    y = grid.top + np.arange(grid.rows)[:, None] * grid.pitch
    left, top, right, bottom = *card.region[:2], card.region.right - 1, card.region.bottom - 1
    return (x + grid.pitch > left + 1) & (x < right) & (y + grid.pitch > top + 1) & (y < bottom)


def _level_mines(grid: Grid) -> int | None:
    levels = GOOGLE_LEVELS.values()
    return {(level.columns, level.rows): level.mines for level in levels}.get(
        (grid.columns, grid.rows)
    )


def _mine_total(pixels: Pixels, calibration: Calibration, board: Board, state: State) -> int | None:
    """The level's mines, or else the counter's with the flags that it has taken off."""
    grid, header = calibration.grid, calibration.header
    flags, unread = len(board.find(Tile.FLAG)), board.find(Tile.UNKNOWN)
    level_mines = _level_mines(grid)
    if state.is_over:
        return level_mines
    counter = header and read_counter(pixels, header, calibration.palette)
    total = None if counter is None else counter + flags
    if level_mines is None:
        _refuse_part_of_a_level(grid, total, flags_may_hide=state is State.PLAYING)
    if total is None or not 0 < total < grid.columns * grid.rows:
        return level_mines
    # Flags may be under unread tiles, or so newly planted that only the counter has them.
    if level_mines and abs(total - level_mines) <= len(unread) + min(flags, 3):
        return level_mines
    return None if unread else total


def _refuse_part_of_a_level(grid: Grid, total: int | None, *, flags_may_hide: bool) -> None:
    """A cut along the tiles' own edges leaves no sliver. Then only the counter tells."""
    for level in GOOGLE_LEVELS.values():
        lost_rows = grid.columns == level.columns and grid.rows < level.rows
        lost_columns = grid.rows == level.rows and grid.columns < level.columns
        hidden_flags = level.mines * (1 - grid.columns * grid.rows / (level.columns * level.rows))
        fewest = level.mines - (1.2 * hidden_flags if flags_may_hide else 0)
        if (lost_rows or lost_columns) and (total is None or fewest <= total <= level.mines):
            raise cut_off(grid)


def _notes(board: Board, state: State, obscured: tuple[Position, ...]) -> tuple[str, ...]:
    unread = 0 if state.is_over else len(board.find(Tile.UNKNOWN))
    if obscured:
        return (f"Something covers {len(obscured)} of the tiles. Move it out of the way.",)
    if unread:
        return (f"Unreadable tiles, shown as ?: {unread}. A still, sharp picture reads best.",)
    return ()
