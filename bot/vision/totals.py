"""Works out how many mines a board has, from its level or from its header."""

from bot.board import GOOGLE_LEVELS, Board, State, Tile
from bot.vision.counter import read_counter
from calibration.calibrated import Calibration
from calibration.errors import HiddenBoardError
from calibration.geometry import Grid
from calibration.locate import cut_off
from calibration.pixels import Pixels

_LEVEL_MINES = {(level.columns, level.rows): level.mines for level in GOOGLE_LEVELS.values()}


def level_mines(grid: Grid) -> int | None:
    return _LEVEL_MINES.get((grid.columns, grid.rows))


def mine_total(
    pixels: Pixels, calibration: Calibration, board: Board, state: State, *, whole: bool
) -> int | None:
    """The counter plus the flags, else the level's mines, else None.

    Unless the grid is known to be whole, raises HiddenBoardError if it could be part of a level.
    """
    grid, header, usual = calibration.grid, calibration.header, level_mines(calibration.grid)
    if state.is_over:
        return usual
    flags, unread = len(board.find(Tile.FLAG)), len(board.find(Tile.UNKNOWN))
    counter = read_counter(pixels, header, calibration.palette) if header else None
    total = None if counter is None else counter + flags
    if usual is None and not whole:
        _refuse_part_of_a_level(grid, total, flags_may_hide=state is State.PLAYING)
    if total is None or not 0 < total < grid.columns * grid.rows:
        return usual
    # Flags may be under unread tiles, or so newly planted that only the counter has them.
    if usual and abs(total - usual) <= unread + min(flags, 3):
        return usual
    return None if unread else total


def _refuse_part_of_a_level(grid: Grid, total: int | None, *, flags_may_hide: bool) -> None:
    """A cut along the tiles' own edges leaves no sliver. Then only the counter tells."""
    for level in GOOGLE_LEVELS.values():
        lost_rows = grid.columns == level.columns and grid.rows < level.rows
        lost_columns = grid.rows == level.rows and grid.columns < level.columns
        hidden_mines = level.mines * (1 - grid.columns * grid.rows / (level.columns * level.rows))
        fewest = level.mines - (1.2 * hidden_mines if flags_may_hide else 0)
        if (lost_rows or lost_columns) and (total is None or fewest <= total <= level.mines):
            raise HiddenBoardError(
                f"{cut_off(grid)} If that is all of it, run `calibrate --manual` before `play`."
            )
