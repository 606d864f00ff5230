from contextlib import nullcontext

import pytest

from bot.board import Board, MineTotal, Source, State
from bot.tracking.same_game import KnownGame
from bot.tracking.whole_board import require_no_part_of
from bot.vision.screenshot import SeenBoard
from calibration.calibrated import Calibration
from calibration.errors import HiddenBoardError
from calibration.geometry import Grid

HARD = Grid(100, 100, 25, 24, 20)
CORNER = Grid(100, 100, 25, 12, 10)


def board(grid, mines, opened_rows=()):
    lines = tuple(("1" if row in opened_rows else "#") * grid.columns for row in range(grid.rows))
    return Board(lines, mines and MineTotal(mines, Source.COUNTER))


FRESH = KnownGame(board(HARD, 99), State.FRESH)
BEGUN_BELOW = KnownGame(board(HARD, 99, [19]), State.PLAYING)
BEGUN_ALL_OVER = KnownGame(board(HARD, 99, [5, 14]), State.PLAYING)
LOST = KnownGame(BEGUN_BELOW.board, State.LOST)
CASES = {  # The last game; the grid, counter and state that are seen now; whether that is whole.
    "the same grid": (BEGUN_BELOW, HARD, 99, "playing", True),
    "moved and zoomed": (BEGUN_BELOW, Grid(0, 0, 30, 24, 20), 99, "playing", True),
    "a larger grid at the same corner": (FRESH, Grid(100, 100, 25, 30, 24), 99, "fresh", True),
    "a smaller level": (BEGUN_BELOW, Grid(130, 140, 30, 18, 14), 40, "fresh", True),
    "a smaller custom game after a fresh one": (FRESH, CORNER, 20, "fresh", True),
    "the same after a loss": (LOST, CORNER, 20, "fresh", True),
    "the same in mid-play": (BEGUN_ALL_OVER, CORNER, 20, "fresh", True),
    "a corner of a fresh board": (FRESH, CORNER, 99, "fresh", False),
    "a corner of a restarted one": (BEGUN_ALL_OVER, CORNER, 99, "fresh", False),
    "a corner with numbers": (BEGUN_ALL_OVER, CORNER, 20, "playing", False),
    "a covered corner, with flags out of sight": (BEGUN_BELOW, CORNER, 90, "fresh", False),
    "a corner with no counter": (FRESH, CORNER, None, "fresh", False),
    "a strip, moved and zoomed": (FRESH, Grid(0, 0, 30, 24, 9), 99, "fresh", False),
}


@pytest.mark.parametrize("case", CASES)
def test_a_smaller_board_is_covered_unless_it_is_surely_new(case):
    last, grid, mines, state, is_whole = CASES[case]
    shot = SeenBoard(Calibration(grid), board(grid, mines), State(state))
    with nullcontext() if is_whole else pytest.raises(HiddenBoardError, match="covers part"):
        require_no_part_of(HARD, last, shot)
