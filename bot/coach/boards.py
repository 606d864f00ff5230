"""Boards that are put together from several sightings of one game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.board import Board, Position, Tile


def with_tiles(board: Board, changes: Mapping[Position, Tile]) -> Board:
    lines = [list(line) for line in board.lines]
    for (column, row), tile in changes.items():
        lines[row][column] = tile.value
    return replace(board, lines=tuple(map("".join, lines)))


def numbers_of(board: Board) -> dict[Position, int]:
    return {at: number for at, tile in board.tiles() if (number := tile.number) is not None}


def merged(readings: Sequence[Board]) -> Board:
    """What several readings of a lost game agree on. Explosions hide other tiles in each."""

    def likeliest(at: Position) -> Tile:
        votes = Counter(board[at] for board in readings if board[at] is not Tile.UNKNOWN)
        if Tile.MINE in votes:
            return Tile.MINE
        return max(votes, key=votes.__getitem__, default=Tile.UNKNOWN)

    return with_tiles(readings[0], {at: likeliest(at) for at, _ in readings[0].tiles()})
