"""A board's tiles as an array of integers, by [row, column], and back."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bot.board import MAX_SIDE, Tile
from bot.errors import InputError

CODES = {Tile.showing(number): number for number in range(9)} | {
    Tile.COVERED: -1,
    Tile.FLAG: -2,
    Tile.MINE: -3,
    Tile.UNKNOWN: -4,
}
_CODE_OF_MARK = {tile.value: code for tile, code in CODES.items()}
_MARK_OF_CODE = {code: tile.value for tile, code in CODES.items()}
_LEGEND = "Give 0 to 8 for an open tile, -1 covered, -2 a flag, -3 a mine or -4 unknown."


def array_of(lines: tuple[str, ...]) -> NDArray[np.int8]:
    return np.array([[_CODE_OF_MARK[mark] for mark in line] for line in lines], np.int8)


def lines_of(array: ArrayLike) -> tuple[str, ...]:
    try:
        codes = np.asarray(array)
    except ValueError:
        raise InputError("The rows differ in length. Give as many tiles in each.") from None
    if codes.ndim != 2 or not all(1 <= side <= MAX_SIDE for side in codes.shape):
        raise InputError(
            f"An array of shape {codes.shape} is no board. Give 1 to {MAX_SIDE} rows and columns."
        )
    if not np.issubdtype(codes.dtype, np.number):
        raise InputError(f"An array of {codes.dtype.name} is no board. {_LEGEND}")
    if len(wrong := np.argwhere(~np.isin(codes, list(_MARK_OF_CODE)))):
        row, column = wrong[0]
        raise InputError(f"Row {row}, column {column} holds {codes[row, column]}. {_LEGEND}")
    return tuple("".join(map(_MARK_OF_CODE.__getitem__, row)) for row in codes.tolist())
