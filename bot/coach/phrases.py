"""The small parts of speech that the coach's sentences share."""

import re
from collections.abc import Iterable

from bot.board import Position
from bot.errors import InputError

ONE_PERCENT = 0.01


def place(tile: Position) -> str:
    """A tile as JSON has it. There is no space, so that a line never breaks inside it."""
    column, row = tile
    return f"[{column},{row}]"


def parse_place(text: str) -> Position:
    """A tile as the user types it, with or without those brackets."""
    if found := re.fullmatch(r"[\[( ]*([0-9]{1,6}) *[, ] *([0-9]{1,6})[\]) ]*", text):
        return int(found[1]), int(found[2])
    raise InputError(
        f"{text[:40]!r} is not a tile. Give --at COLUMN,ROW, from 0 at the top left, as in 12,7."
    )


def spelled_out(tile: Position) -> str:
    """A tile, for a reader who may not know which number comes first."""
    column, row = tile
    return f"{place(tile)} (column {column}, row {row})"


def places(tiles: Iterable[Position]) -> str:
    return listed([place(tile) for tile in sorted(tiles)])


def listed(phrases: list[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(phrases[:-1]), *phrases[-1:]]))


def counted(count: int, noun: str) -> str:
    plural = "es" if noun.endswith("s") else "s"
    return f"{count} {noun}{'' if count == 1 else plural}"


def percent(chance: float) -> str:
    """An uncertain chance, never rounded into a certainty."""
    if chance < ONE_PERCENT:
        return "<1%"
    return ">99%" if chance > 1 - ONE_PERCENT else f"{chance:.0%}"
