"""Roughly where on a board something is: one of its ninths, by name."""

from dataclasses import dataclass

from bot.board import Board, Position

_FEWEST_TO_SPLIT = 6
"""A third of a shorter side would be a single tile, and give the answer away."""


@dataclass(frozen=True)
class Area:
    columns: range
    rows: range
    name: str
    """As in "top left". It is empty if the area is the whole board."""

    @classmethod
    def around(cls, tile: Position, board: Board) -> "Area":
        column, row = tile
        columns, across = _third(column, board.columns, ("left", "", "right"))
        rows, down = _third(row, board.rows, ("top", "", "bottom"))
        is_whole = (len(columns), len(rows)) == (board.columns, board.rows)
        return cls(columns, rows, "" if is_whole else f"{down} {across}".strip() or "middle")


def _third(index: int, length: int, names: tuple[str, str, str]) -> tuple[range, str]:
    if length < _FEWEST_TO_SPLIT:
        return range(length), ""
    outer = round(length / 3)
    thirds = range(outer), range(outer, length - outer), range(length - outer, length)
    return next(third for third in zip(thirds, names, strict=True) if index in third[0])
