"""The solver's speed and memory on one core, in CPU time.

Run from the checkout: python -m benchmarks.solver [--games N] [--seed N]
"""

import sys
from dataclasses import dataclass
from time import process_time
from typing import Annotated

import typer

from bot.board import LEVELS, Level, Position, neighbourhoods
from bot.practice.rules.dealing import Rules
from bot.practice.rules.series import Series
from bot.solver import Solver

HARD = LEVELS["hard"]
HUGE = Level(100, 100, 100 * 100 * HARD.mines // (HARD.columns * HARD.rows))


@dataclass
class Timing:
    """What some games cost, dealing included."""

    seconds: float = 0.0
    slowest_decision: float = 0.0
    tiles_opened: int = 0

    def decide(self, solver: Solver) -> Position:
        """Deduce until a tile is safe, or else guess."""
        started = process_time()
        while not solver.safe and solver.deduce():
            pass
        tile = next(iter(solver.safe)) if solver.safe else solver.guess().position
        self.slowest_decision = max(self.slowest_decision, process_time() - started)
        return tile

    @property
    def microseconds_a_tile(self) -> float:
        return 1e6 * self.seconds / self.tiles_opened


def measure(series: Series, games: range) -> Timing:
    """Play those games with the `Solver` that `play` and `hint` use, and time each decision."""
    timing, level = Timing(), series.level
    neighbours = neighbourhoods(level.columns, level.rows)
    started = process_time()
    for game in games:
        mines = series.deal(game, series.first)
        solver, tile = Solver(level.columns, level.rows, level.total), series.first
        to_open = len(neighbours) - level.mines
        while tile not in mines:
            solver.learn(tile, len(mines.intersection(neighbours[tile])))
            timing.tiles_opened += 1
            if not (to_open := to_open - 1):
                break
            tile = next(iter(solver.safe)) if solver.safe else timing.decide(solver)
    timing.seconds = process_time() - started
    return timing


def simulated_a_second(series: Series, games: int) -> float:
    started = process_time()
    for game in range(games):
        series.play(game)
    return games / (process_time() - started)


def peak_memory() -> str:
    if sys.platform == "win32":
        return "not measured on Windows"
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6:.0f} MB"


def main(
    games: Annotated[int, typer.Option(min=1, help="Expert games; fewer of the rest.")] = 2000,
    seed: int = 0,
) -> None:
    """Time the solver on Expert, and compare its cost a tile on Hard and on a huge board."""
    series = Series(LEVELS["expert"], Rules.CLASSIC, seed)
    print(f"Expert games a second   {simulated_a_second(series, games):.1f}")
    expert = measure(series, range(games))
    print(f"The same, with reasons  {games / expert.seconds:.1f}")
    print(f"Slowest decision        {expert.slowest_decision:.3f} s")
    hard = measure(Series(HARD, Rules.MODERN, seed), range(max(1, games // 10)))
    huge = measure(Series(HUGE, Rules.MODERN, seed), range(max(1, games // 100)))
    print(f"A tile on Hard          {hard.microseconds_a_tile:.0f} µs")
    print(f"A tile on {HUGE}  {huge.microseconds_a_tile:.0f} µs")
    print(f"Slowest decision there  {huge.slowest_decision:.3f} s")
    print(f"Peak memory             {peak_memory()}")


if __name__ == "__main__":
    typer.run(main)
