"""One look can take another's game for a poor part of its own. This decides when it has."""

from bot.board import Board, Edge, Tile
from bot.vision.screenshot import Extent, Reading, SeenBoard

_MOST_UNREAD = 0.05  # The share of the tiles, in a part that is read well.


def is_doubtful(shot: SeenBoard, extent: Extent) -> bool:
    """Whether its look has proved no edge at all, or only some and left many tiles unread."""
    cut = shot.board.cut_edges
    may_be_part = bool(cut) or extent is Extent.KNOWN_WHOLE
    return cut == frozenset(Edge) or (may_be_part and _unread(shot.board) > _MOST_UNREAD)


def overrules(other: Reading, doubted: Reading) -> bool:
    """A board in another place says nothing of the doubted one, so it replaces only a misread."""
    if not other.field.clipped(doubted.field).area:
        return is_misread(doubted.shot)
    return _is_better(other.shot.board, doubted.shot.board)


def _is_better(board: Board, doubted: Board) -> bool:
    """By leaving far less unread, or by being whole and either larger or at odds with it."""
    if _unread(doubted) > max(_MOST_UNREAD, 2 * _unread(board)):
        return True
    if (board.columns, board.rows) != (doubted.columns, doubted.rows):
        return not board.cut_edges and board.columns * board.rows > doubted.columns * doubted.rows
    pairs = ({tile, doubted[at]} for at, tile in board.tiles())
    return not board.cut_edges and any(len(pair - {Tile.UNKNOWN}) > 1 for pair in pairs)


def is_misread(shot: SeenBoard) -> bool:
    """Whether a doubtful reading is worse than none."""
    is_poor_part = bool(shot.board.cut_edges) and _unread(shot.board) > _MOST_UNREAD
    return is_poor_part and not shot.is_possible


def _unread(board: Board) -> float:
    return len(board.find(Tile.UNKNOWN)) / (board.columns * board.rows)
