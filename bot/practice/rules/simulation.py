"""Play whole games without pixels. The solver is shown only what a player would see."""

import multiprocessing
import random
import signal
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from bot.board import Level, Position
from bot.practice.rules.dealing import Rules, deal, dig_while_certain
from bot.solver import Solver
from bot.solver.guessing import TACTICS, Tactic

BATCH = 8
"""Games handed to a worker at a time."""

LARGE_SIDE, LARGE_INSET, SMALL_INSET = 10, 3, 2
"""Modern rules open so many tiles in from a corner, by whether both sides reach LARGE_SIDE."""

Z_95 = 1.96
"""So many standard deviations either side of a mean hold 95% of a normal distribution."""


class Outcome(NamedTuple):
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

    def deal(self, game: int) -> frozenset[Position]:
        rng = random.Random(f"{self.seed}/{game}")
        return deal(self.level, self.first, self.rules, rng, no_guess=self.no_guess)

    def play(
        self, game: int, tactics: Sequence[Tactic] = TACTICS, player: type[Solver] = Solver
    ) -> Outcome:
        """Referee one game from its first click to its end."""
        level, mines = self.level, self.deal(game)
        solver = player(level.columns, level.rows, level.mines)
        to_open = level.columns * level.rows - level.mines
        tile, guesses = self.first, 0
        while tile not in mines:
            solver.learn_safe(tile)
            to_open -= dig_while_certain(solver, level, mines)
            if not to_open:
                return Outcome(won=True, guesses=guesses)
            tile, guesses = solver.guess(tactics=tactics).position, guesses + 1
        return Outcome(won=False, guesses=guesses)


def play_series(series: Series, games: int, jobs: int) -> Generator[Outcome, None, None]:
    """Play the first so many games in so many processes, and yield the outcomes in order."""
    jobs = min(jobs, games // BATCH)
    if jobs <= 1:
        yield from map(series.play, range(games))
        return
    # Workers inherit this, so Ctrl-C reaches only us, even as they start.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        pool = multiprocessing.get_context("spawn").Pool(
            jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)
        )
    finally:
        signal.signal(signal.SIGINT, handler)
    with pool:
        yield from pool.imap(series.play, range(games), BATCH)


def win_interval(won: int, games: int) -> tuple[float, float]:
    """The 95% Wilson interval of a win rate, which stays accurate near 0% and 100%."""
    z = Z_95
    centre = won + z**2 / 2
    reach = z * sqrt(won * (games - won) / games + z**2 / 4)
    return max(0.0, (centre - reach) / (games + z**2)), min(1.0, (centre + reach) / (games + z**2))
