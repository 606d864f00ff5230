"""The solver's speed and memory on one core, in CPU time.

Run from the checkout: python -m benchmarks.solver [--games N] [--seed N]
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from time import process_time
from typing import Annotated

import typer

from bot.board import LEVELS, Level, Position
from bot.practice.rules.dealing import Rules
from bot.practice.rules.simulation import Series
from bot.solver import Deduction, Effort, Guess, Solver
from bot.solver.guessing import TACTICS, Tactic
from bot.solver.rules import NO_TILES, Tiles

HARD = LEVELS["hard"]
HUGE = Level(100, 100, 100 * 100 * HARD.mines // (HARD.columns * HARD.rows))


@dataclass
class Timing:
    """What some games cost, dealing included."""

    seconds: float = 0.0
    slowest_decision: float = 0.0
    tiles_opened: int = 0

    @contextmanager
    def decision(self) -> Iterator[None]:
        started = process_time()
        yield
        self.slowest_decision = max(self.slowest_decision, process_time() - started)

    @property
    def microseconds_a_tile(self) -> float:
        return 1e6 * self.seconds / self.tiles_opened


def measure(series: Series, games: range) -> Timing:
    """Play those games of the series with a solver that is timed."""
    timing = Timing()

    class TimedSolver(Solver):
        def learn(self, position: Position, number: int) -> None:
            timing.tiles_opened += 1
            super().learn(position, number)

        def deduce(self, effort: Effort = Effort.COUNTING) -> list[Deduction]:
            with timing.decision():
                return super().deduce(effort)

        def guess(self, barred: Tiles = NO_TILES, tactics: Sequence[Tactic] = TACTICS) -> Guess:
            with timing.decision():
                return super().guess(barred, tactics)

    started = process_time()
    for game in games:
        series.play(game, player=TimedSolver)
    timing.seconds = process_time() - started
    return timing


def peak_memory() -> str:
    if sys.platform == "win32":
        return "not measured on Windows"
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6:.0f} MB"


def main(
    games: Annotated[int, typer.Option(min=1, help="Expert games; fewer of the rest.")] = 10_000,
    seed: int = 0,
) -> None:
    """Time the solver on Expert, and compare its cost a tile on Hard and on a huge board."""
    expert = measure(Series(LEVELS["expert"], Rules.CLASSIC, seed), range(games))
    print(f"Expert games a second   {games / expert.seconds:.1f}")
    print(f"Slowest decision        {expert.slowest_decision:.3f} s")
    hard = measure(Series(HARD, Rules.MODERN, seed), range(max(1, games // 10)))
    huge = measure(Series(HUGE, Rules.MODERN, seed), range(max(1, games // 100)))
    print(f"A tile on Hard          {hard.microseconds_a_tile:.0f} µs")
    print(f"A tile on {HUGE}  {huge.microseconds_a_tile:.0f} µs")
    print(f"Slowest decision there  {huge.slowest_decision:.3f} s")
    print(f"Peak memory             {peak_memory()}")


if __name__ == "__main__":
    typer.run(main)
