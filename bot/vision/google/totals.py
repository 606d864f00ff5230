"""What a picture of Google's game tells of the mine total."""

from bot.board import Board, State, Tile
from bot.solver import totals


def with_total(board: Board, state: State, counter: int | None, doubtful: int, loose: int) -> Board:
    """So many `doubtful` tiles may hide a flag, and so many `loose` flags are out of place.

    The counter is written out, with its minus.
    """
    # A win's flags fly off while the counter stays. On a loss, any mine but the one that was dug
    # may have taken the place of a flag.
    unflagged = board.find(Tile.COVERED) if state is State.WON else board.find(Tile.MINE)[1:]
    gone = 0 if state is State.WON else loose  # The counter may have taken these back already.
    shown = None if counter is None else totals.MineCounter(counter - gone)
    return totals.with_total(board, state, shown, hidden=doubtful + gone + len(unflagged))
