"""Small jobs on boards, such as putting one together from several sightings of a game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.board import Board, Position, Tile
from bot.coach.phrases import place
from bot.errors import InputError

_MOST_HIDDEN = 0.2
"""The share of the tiles that may be unreadable. Confetti hides fewer, and a score card more."""


def is_much_hidden(board: Board) -> bool:
    return len(board.find(Tile.UNKNOWN)) > _MOST_HIDDEN * board.columns * board.rows


def is_on_board(tile: Position, board: Board) -> bool:
    column, row = tile
    return 0 <= column < board.columns and 0 <= row < board.rows


def check_on_board(tile: Position, board: Board) -> None:
    if not is_on_board(tile, board):
        raise InputError(
            f"{place(tile)} is off the board. Give --at COLUMN,ROW, "
            f"from 0,0 at the top left to {board.columns - 1},{board.rows - 1}."
        )


def with_tiles(board: Board, changes: Mapping[Position, Tile]) -> Board:
    lines = [list(line) for line in board.lines]
    for (column, row), tile in changes.items():
        lines[row][column] = tile.value
    return replace(board, lines=tuple(map("".join, lines)))


def numbers_of(board: Board) -> dict[Position, int]:
    return {at: number for at, tile in board.tiles() if (number := tile.number) is not None}


def dug(board: Board, tile: Position, numbers: Mapping[Position, int]) -> Board:
    """The board after a dig, and after the flood from a blank, as far as the numbers are known."""
    opened: dict[Position, Tile] = {}
    waiting = [tile]
    while waiting:
        if (at := waiting.pop()) in numbers and at not in opened and board[at].number is None:
            opened[at] = Tile.showing(numbers[at])
            waiting += () if numbers[at] else board.neighbours(at)
    return with_tiles(board, opened) if opened else board


def opened_since(earlier: Board, lost: Board) -> dict[Position, Tile]:
    """A quick player opens tiles that are never seen at rest, but the lost board shows them."""
    if not lost.find(Tile.COVERED):
        return {}  # The game itself has opened them all.
    return {at: lost[at] for at in numbers_of(lost) if earlier[at].number is None}


def numbers_after_a_win(won: Board) -> dict[Position, int]:
    """The digits of a won game may fade, but each tile that is left is a mine."""
    mines = set(won.find(Tile.COVERED, Tile.FLAG, Tile.MINE))
    opened = (at for at, _ in won.tiles() if at not in mines)
    return {at: len(mines.intersection(won.neighbours(at))) for at in opened}


def merged(readings: Sequence[Board]) -> Board:
    """What several readings of a lost game agree on. Explosions hide other tiles in each."""

    def likeliest(at: Position) -> Tile:
        votes = Counter(board[at] for board in readings if board[at] is not Tile.UNKNOWN)
        if Tile.MINE in votes:
            return Tile.MINE
        return max(votes, key=votes.__getitem__, default=Tile.UNKNOWN)

    return with_tiles(readings[0], {at: likeliest(at) for at, _ in readings[0].tiles()})
