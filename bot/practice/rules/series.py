"""Play whole games without pixels. The solver is shown only what a player would see."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.board import Level, Position
from bot.practice.rules.dealing import Rules, deal
from bot.solver.bitboard import FULL, grid_of
from bot.solver.guessing import TACTICS, Tactic
from bot.solver.sweeper import Sweeper

LARGE_SIDE, LARGE_INSET, SMALL_INSET = 10, 3, 2
"""Modern rules open so many tiles in from a corner, by whether both sides reach LARGE_SIDE."""


class PlayedGame(NamedTuple):
    """How one game went. The first click is not a guess."""

    won: bool
    guesses: int


@dataclass(frozen=True)
class Series:
    """An endless, numbered series of games. Each depends only on the seed and its own number."""

    level: Level
    rules: Rules
    seed: int
    no_guess: bool = False

    @property
    def first(self) -> Position:
        """The opening that suits the rules."""
        middle = self.level.columns // 2, self.level.rows // 2
        if self.rules is Rules.GOOGLE:
            return middle
        if self.rules is Rules.CLASSIC:
            return 0, 0  # With the fewest neighbours, a corner is the likeliest blank.
        # The first click opens a patch. Numbers that reach the board's edge are easier to solve.
        inset = LARGE_INSET if min(middle) >= LARGE_SIDE // 2 else SMALL_INSET
        return min(inset, middle[0]), min(inset, middle[1])

    def deal(self, game: int, first: Position) -> frozenset[Position]:
        rng = random.Random(f"{self.seed}/{game}")
        return deal(self.level, first, self.rules, rng, no_guess=self.no_guess)

    def play(
        self, game: int, tactics: Sequence[Tactic] = TACTICS, first: Position | None = None
    ) -> PlayedGame:
        """Referee one game from its first click, by default the usual one, to its end."""
        tile, guesses = first or self.first, 0
        field, sweeper = PackedField(self.level, self.deal(game, tile)), Sweeper(self.level)
        while tile not in field.mines:
            field.dig(sweeper, tile)
            if not sweeper.unsettled:
                return PlayedGame(won=True, guesses=guesses)
            tile, guesses = sweeper.guess(tactics), guesses + 1
        return PlayedGame(won=False, guesses=guesses)


class PackedField:
    """The truth of one game. It shows a sweeper the numbers of the tiles that it digs."""

    def __init__(self, level: Level, mines: frozenset[Position]) -> None:
        self.mines = mines
        self._grid = grid_of(level.columns, level.rows)
        self._packed = self._grid.pack(mines)
        self._numbers = self._grid.count_near(self._packed)

    def dig(self, sweeper: Sweeper, tile: Position) -> None:
        """Open a free tile, and then every tile that the sweeper calls safe."""
        tiles = self._grid.pack([tile])
        while tiles:
            if tiles & self._packed:
                raise AssertionError("The solver dug a mine that it had called safe.")
            sweeper.learn(tiles, self._numbers & tiles * FULL)
            tiles = sweeper.deduce()
