"""Works out how many mines a board has, from its header or else from its level."""

from dataclasses import replace

from bot.board import GOOGLE_LEVELS, Board, MineTotal, Source, State, Tile
from bot.vision.marks import counted_total

_LEVEL_MINES = {(level.columns, level.rows): level.mines for level in GOOGLE_LEVELS.values()}


def with_total(board: Board, state: State, counter: int | None, doubtful: int) -> Board:
    """The board with the counter's total, else with its level's unless the picture denies that.

    So many `doubtful` tiles may hide a flag, which the counter has taken off.
    """
    flags, usual = len(board.find(Tile.FLAG)), _LEVEL_MINES.get((board.columns, board.rows))
    counted = counted_total(counter, flags, board.columns * board.rows)
    if state is State.WON:
        # The flags fly off while the counter stays, but every mine is still under grass.
        least, most = counted or 0, len(board.find(Tile.COVERED, Tile.FLAG, Tile.UNKNOWN))
        is_certain = least == most > 0
    elif counted is None:
        least, most, is_certain = 0, board.columns * board.rows, False
    else:
        # After a loss, mines and crosses take the place of flags.
        hiding = doubtful + len(board.find(Tile.MINE))
        is_certain = not hiding
        least, most = counted, counted + (hiding if flags or state is State.LOST else 0)
    if is_certain:
        return replace(board, total=MineTotal(least, Source.COUNTER))
    if not least <= (board.usual_mines or least) <= most:
        return replace(board, custom=True)
    return replace(board, total=MineTotal(usual, Source.LEVEL)) if usual else board
