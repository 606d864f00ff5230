"""Decides whether all of a board is in view. A look has already refused one that it sees cut."""

from bot.board import LEVELS, Board, State, Tile
from bot.tracking.same_game import GameShown
from bot.vision.screenshot import SeenBoard
from calibration.errors import HiddenBoardError
from calibration.geometry import Grid

_COVERED = "Something covers part of the board. Move it out of the way."
_UNOPENED = {Tile.COVERED.value, Tile.FLAG.value}


def require_in_view(shot: SeenBoard) -> None:
    if shot.obscured:
        raise HiddenBoardError(_COVERED)


def require_no_part_of(last_grid: Grid, last_game: GameShown, shot: SeenBoard) -> None:
    """Where a look has no frame, a window over a board's edge leaves a smaller board in view."""
    is_smaller = _could_be_left_of(shot.calibration.grid, last_grid)
    if is_smaller and not _is_surely_a_new_game(shot, last_game):
        raise HiddenBoardError(_COVERED)


def _could_be_left_of(grid: Grid, last: Grid) -> bool:
    """The board may have moved or been zoomed as well. But then a level's size is a new level."""
    is_level = any((it.columns, it.rows) == (grid.columns, grid.rows) for it in LEVELS.values())
    is_smaller = grid.could_be_cut_from(last) or grid.could_be_a_strip_of(last.columns, last.rows)
    return grid.is_part_of(last) or (is_smaller and not is_level)


def _is_surely_a_new_game(shot: SeenBoard, last: GameShown) -> bool:
    """It is fresh, and its counter is not the last game's."""
    old, new = last.board.total, shot.board.total
    if shot.state is not State.FRESH or not (old and new and new.is_certain):
        return False
    if new.count >= old.count:
        return new.count > old.count
    # Flags that are out of sight lower the counter too.
    return last.state is not State.PLAYING or not _has_unopened_part(last.board, shot.board)


def _has_unopened_part(board: Board, like: Board) -> bool:
    return any(
        all(set(line[x : x + like.columns]) <= _UNOPENED for line in board.lines[y : y + like.rows])
        for y in range(board.rows - like.rows + 1)
        for x in range(board.columns - like.columns + 1)
    )
