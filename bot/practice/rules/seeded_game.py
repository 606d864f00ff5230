"""A game for other programs to play, which checks what it is given and hides its mines."""

import random
import reprlib
from functools import partial
from operator import index
from typing import Any

from bot.board import Board, Level, Position, State, Tile
from bot.errors import InputError
from bot.practice.rules import game
from bot.practice.rules.dealing import Rules
from bot.practice.rules.series import Series

RANDOM_SEEDS = 10**9


class Game:
    """The game with that `number` among those that `simulate` plays for the seed.

    Without a seed, it takes one at random. The mines are laid at the first dig.
    """

    def __init__(
        self,
        level: str | Level,
        rules: str = "google",
        seed: int | None = None,
        number: int = 0,
        *,
        no_guess: bool = False,
    ) -> None:
        self.seed = random.randrange(RANDOM_SEEDS) if seed is None else seed
        series = checked_series(level, rules, self.seed, no_guess)
        size = series.level
        self._game = game.Minefield(size, partial(series.deal, whole_number("number", number)))
        self._marks = [[Tile.COVERED.value] * size.columns for _ in range(size.rows)]
        self._total = size.total

    @property
    def board(self) -> Board:
        """What a player sees, with the mine total. A loss shows only the mine that was hit."""
        return Board(tuple(map("".join, self._marks)), self._total)

    @property
    def state(self) -> State:
        return self._game.state

    @property
    def mines(self) -> frozenset[Position]:
        """Where the mines were, once the game is over."""
        if not self.state.is_over:
            raise InputError("The mines are hidden until the game is over. Play it to its end.")
        return self._game.mines

    def dig(self, position: Position) -> None:
        """Open a tile, and all around it if it is blank. An open tile stays as it is."""
        tile = checked_tile(position, self._game.level.columns, self._game.level.rows)
        if self.state.is_over and self._game[tile] is Tile.COVERED:
            raise InputError(f"The game is {self.state.value} already. Start a new one.")
        for (column, row), shown in self._game.dig(tile).items():
            self._marks[row][column] = shown.value


def checked_series(level: str | Level, rules: str, seed: int, no_guess: bool) -> Series:
    names = [known.value for known in Rules]
    if rules not in names:
        raise InputError(f"There are no {rules!r} rules. Give one of {', '.join(names)}.")
    return Series(Level.parse(str(level)), Rules(rules), whole_number("seed", seed), no_guess)


def checked_tile(position: Any, columns: int, rows: int) -> Position:
    """The position as a plain tuple, though it came as a list or as numpy's integers."""
    try:
        column, row = map(index, position)
    except (TypeError, ValueError):
        raise InputError(
            f"{reprlib.repr(position)} is no tile. Give (column, row), in whole numbers."
        ) from None
    if not (0 <= column < columns and 0 <= row < rows):
        last = columns - 1, rows - 1
        raise InputError(f"{column, row} is off the board. Give (column, row), (0, 0) to {last}.")
    return column, row


def whole_number(name: str, value: int) -> int:
    try:
        return index(value)
    except TypeError:
        raise InputError(f"{name} cannot be {value!r}. Give a whole number.") from None
