"""Arrays with one value a tile: their neighbours, their positions, and the `Board` they make."""

import numpy as np
from numpy.typing import NDArray

from bot.board import Board, Edge, Position, Tile
from calibration.pixels import Mask

UNREAD = -1
Numbers = NDArray[np.int8]
"""For each tile, 0 to 8 or UNREAD."""

_NUMBER_MARKS = np.array([Tile.showing(number).value for number in range(9)])
_OUTERMOST: dict[Edge, tuple[int | slice, int | slice]] = {
    Edge.LEFT: (slice(None), 0),
    Edge.TOP: (0, slice(None)),
    Edge.RIGHT: (slice(None), -1),
    Edge.BOTTOM: (-1, slice(None)),
}


def to_board(numbers: Numbers, others: dict[Tile, Mask], rest: Tile) -> Board:
    """Show each read number, else the first of the other tiles whose mask has it, else `rest`."""
    marks = np.full(numbers.shape, rest.value)
    for tile, mask in reversed(others.items()):
        marks[mask] = tile.value
    marks = np.where(numbers == UNREAD, marks, _NUMBER_MARKS[numbers])
    return Board(tuple("".join(row) for row in marks))


def counted_total(counter: int | None, flags: int, tiles: int) -> int | None:
    """The counter plus the flags, if a game of so many tiles can have that total."""
    return counter + flags if counter is not None and 0 < counter + flags < tiles else None


def positions(mask: Mask) -> list[Position]:
    """Where a [row, column] mask is set, in reading order."""
    rows, columns = np.nonzero(mask)
    return list(zip(columns.tolist(), rows.tolist(), strict=True))


def count_around(mask: Mask, set_beyond: frozenset[Edge] = frozenset()) -> NDArray[np.int8]:
    """For each tile, how many of the nine at and around it are set, here or beyond these edges."""
    padded = np.zeros((len(mask) + 2, mask.shape[1] + 2), dtype=np.int8)
    padded[1:-1, 1:-1] = mask
    for edge in set_beyond:
        padded[_OUTERMOST[edge]] = 1
    across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    counts: NDArray[np.int8] = across[:-2] + across[1:-1] + across[2:]
    return counts
