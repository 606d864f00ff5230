"""The tiles just beyond a cut edge. Each may be a mine, be safe, or not be there at all."""

from functools import lru_cache

from bot.board import Board, Edge, Position, neighbourhoods
from bot.solver.rules import Tiles

Neighbourhoods = dict[Position, tuple[Position, ...]]


@lru_cache(maxsize=8)
def neighbourhoods_past(columns: int, rows: int, cut_edges: frozenset[Edge]) -> Neighbourhoods:
    """A grid's neighbourhoods, with one more line of tiles on each cut side, as at column -1."""
    if not cut_edges:
        return neighbourhoods(columns, rows)
    left, top = Edge.LEFT in cut_edges, Edge.TOP in cut_edges
    right, bottom = Edge.RIGHT in cut_edges, Edge.BOTTOM in cut_edges
    larger = neighbourhoods(left + columns + right, top + rows + bottom)
    return {
        (column - left, row - top): tuple((x - left, y - top) for x, y in around)
        for (column, row), around in larger.items()
    }


def surroundings(board: Board) -> Neighbourhoods:
    """Every tile that the board's numbers may count, with the tiles that touch it."""
    return neighbourhoods_past(board.columns, board.rows, board.cut_edges)


def beyond(board: Board) -> Tiles:
    """The tiles that the board's numbers may count, but that it does not show."""
    return frozenset(surroundings(board).keys() - neighbourhoods(board.columns, board.rows).keys())
