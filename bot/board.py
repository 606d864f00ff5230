"""The game's own words as plain values: tiles, boards, levels and states."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, field, replace
from enum import Enum
from functools import lru_cache
from typing import TYPE_CHECKING

from bot.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Position = tuple[int, int]
"""A tile's place, as (column, row) from 0 at the top left."""

MAX_SIDE = 100


class Tile(Enum):
    """What a tile shows. The value is its mark in a text board."""

    COVERED = "#"
    FLAG = "F"
    MINE = "*"
    UNKNOWN = "?"
    BLANK = "."
    ONE = "1"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"

    @classmethod
    def showing(cls, number: int) -> "Tile":
        """The opened tile that has so many mines around it."""
        return _SHOWING[number]

    @property
    def number(self) -> int | None:
        """How many mines an opened tile touches; None for every other tile."""
        return _NUMBERS.get(self._value_)


_NUMBERS = {mark: number for number, mark in enumerate(".12345678")}
_SHOWING = {number: Tile(mark) for mark, number in _NUMBERS.items()}


class Button(Enum):
    """A mouse button, by what it does in the game, whichever hand the user clicks with."""

    DIG = "dig"
    FLAG = "flag"
    CHORD = "chord"


class State(Enum):
    """How far a game has come."""

    FRESH = "fresh"
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"

    @property
    def is_over(self) -> bool:
        return self in (State.WON, State.LOST)


class Source(Enum):
    """Who says how many mines a board has."""

    USER = "user"
    """The user, or a file that states it."""
    COUNTER = "counter"
    """The game's counter, with the flags in view added to it."""
    DOUBTED_COUNTER = "doubted counter"
    """The same, but a display that clips would show that for another total as well."""
    LEVEL = "level"
    """Nobody: the grid only has the size of a named level, as a custom game may."""


@dataclass(frozen=True)
class MineTotal:
    """How many mines a board has, and who says so."""

    count: int
    source: Source

    @property
    def is_certain(self) -> bool:
        """If not, it is an assumption, which may guide odds and guesses but proves nothing."""
        return self.source in (Source.USER, Source.COUNTER)


class Edge(Enum):
    """A side of a board."""

    LEFT = "left"
    TOP = "top"
    RIGHT = "right"
    BOTTOM = "bottom"


@lru_cache(maxsize=8)
def neighbourhoods(columns: int, rows: int) -> dict[Position, tuple[Position, ...]]:
    """Every position of a grid, in reading order, with the positions that touch it."""
    return {
        (column, row): tuple(
            (x, y)
            for y in range(max(0, row - 1), min(rows, row + 2))
            for x in range(max(0, column - 1), min(columns, column + 2))
            if (x, y) != (column, row)
        )
        for row in range(rows)
        for column in range(columns)
    }


@dataclass(frozen=True)
class Board:
    """What a player sees: one string a row, one `Tile` mark a column.

    Two boards are equal if their tiles are, whatever else is known of them.
    """

    lines: tuple[str, ...]
    total: MineTotal | None = field(default=None, compare=False)
    """The mine total that came with the tiles, if any did."""
    cut_edges: frozenset[Edge] = field(default=frozenset(), compare=False)
    """The sides beyond which the game may go on, as in a cropped picture."""
    custom: bool = field(default=False, compare=False)
    """The game is known not to be a named level, even if it has the size of one."""
    state: State | None = field(default=None, compare=False)
    """How far the game had come, if the caller's picture or text told."""

    @classmethod
    def parse(cls, text: str | Iterable[str]) -> "Board":
        """Read a text, or its rows, with any total it states. Raises InputError with the place."""
        # Imported here, because the text reader is built on this module.
        from bot.text.parsing import parse

        try:
            whole = text if isinstance(text, str) else "\n".join(text)
        except TypeError:
            raise InputError(
                "That is no text board. Give a string or a list of strings, "
                "or give numbers to Board.from_array."
            ) from None
        parsed = parse(whole)
        state = parsed.facts.state
        return replace(parsed.board(), state=State(state) if state else None)

    @classmethod
    def from_array(cls, array: "ArrayLike") -> "Board":
        """Read integers by [row, column], as `to_array` gives them. Raises InputError."""
        from bot.arrays import lines_of

        return cls(lines_of(array))

    def to_array(self) -> "NDArray[np.int8]":
        """By [row, column]: 0 to 8 as shown, -1 covered, -2 a flag, -3 a mine and -4 unknown."""
        from bot.arrays import array_of

        return array_of(self.lines)

    def _repr_html_(self) -> str:
        from bot.notebook import board_html

        return board_html(self)

    @property
    def columns(self) -> int:
        return len(self.lines[0])

    @property
    def rows(self) -> int:
        return len(self.lines)

    @property
    def is_unopened(self) -> bool:
        """Whether every tile in view is covered. Beyond a cut edge, the game may have begun."""
        return {Tile.COVERED.value, Tile.FLAG.value}.issuperset("".join(self.lines))

    def __getitem__(self, position: Position) -> Tile:
        column, row = position
        return Tile(self.lines[row][column])

    def __str__(self) -> str:
        return "\n".join(self.lines)

    def tiles(self) -> Iterator[tuple[Position, Tile]]:
        """Every tile with its position, in reading order."""
        for row, line in enumerate(self.lines):
            for column, mark in enumerate(line):
                yield (column, row), Tile(mark)

    def find(self, *wanted: Tile) -> list[Position]:
        """Where such tiles are, in reading order."""
        marks = {tile.value for tile in wanted}  # Comparing marks is quicker than making tiles.
        return [
            (column, row)
            for row, line in enumerate(self.lines)
            for column, mark in enumerate(line)
            if mark in marks
        ]

    def neighbours(self, position: Position) -> tuple[Position, ...]:
        return neighbourhoods(self.columns, self.rows)[position]


@dataclass(frozen=True)
class Level:
    """The size of a game."""

    columns: int
    rows: int
    mines: int

    def __post_init__(self) -> None:
        if not (1 <= self.columns <= MAX_SIDE and 1 <= self.rows <= MAX_SIDE):
            raise InputError(f"{self} has no such grid. Give 1 to {MAX_SIDE} columns and rows.")
        if not 0 < self.mines < self.columns * self.rows:
            raise InputError(f"{self} cannot be dealt. Give at least one mine and one free tile.")

    @classmethod
    def parse(cls, text: str) -> "Level":
        """Read a level's name, or COLUMNSxROWS/MINES."""
        name = text.strip().lower()
        if name in LEVELS:
            return LEVELS[name]
        if size := re.fullmatch(r"([0-9]{1,6}) *[x×] *([0-9]{1,6}) */ *([0-9]{1,6})", name):
            return cls(*map(int, size.groups()))
        raise InputError(
            f"{text[:40]!r} is not a level. Give one of {', '.join(LEVELS)}, "
            "or COLUMNSxROWS/MINES, such as 30x20/120."
        )

    @property
    def total(self) -> MineTotal:
        """Whoever deals the level knows its mines for certain."""
        return MineTotal(self.mines, Source.USER)

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}/{self.mines}"


GOOGLE_LEVELS = {"easy": Level(10, 8, 10), "medium": Level(18, 14, 40), "hard": Level(24, 20, 99)}
LEVELS = GOOGLE_LEVELS | {
    "beginner": Level(9, 9, 10),
    "intermediate": Level(16, 16, 40),
    "expert": Level(30, 16, 99),
}
LEVEL_OF_SIZE = {(level.columns, level.rows): level for level in LEVELS.values()}
NAME_OF_LEVEL = {astuple(level): name for name, level in LEVELS.items()}
"""By (columns, rows, mines), which need not make a game that can be dealt."""
