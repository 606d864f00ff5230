"""Fit the look-ahead's weights to seeded Expert games, and print them beside those in use.

Run from the checkout: python -m benchmarks.weights [--games N] [--seed N]
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import log
from statistics import fmean
from typing import Annotated, NamedTuple

import typer

from bot.board import LEVELS, neighbourhoods
from bot.practice.rules.dealing import Rules, dig_while_certain
from bot.practice.rules.simulation import Series
from bot.solver import Solver, lookahead

CHANCES = [percent / 100 for percent in range(1, 100)]
FEWEST_GAMES = 100
"""With fewer, there may be no win to compare with."""


class Sample(NamedTuple):
    """What a guess that was survived proved at once, and what came of it."""

    few: int
    many: int
    """How many of the tiles that it proved safe had few unsettled neighbours, and many."""
    next_risk: float
    stuck: bool
    """Whether digging those tiles proved no other safe."""
    won: bool = False


def play(series: Series, game: int) -> list[Sample]:
    """A sample for the first click and each later guess that leaves the game undecided."""
    level, mines = series.level, series.deal(game)
    neighbours = neighbourhoods(level.columns, level.rows)
    solver, tile, samples = Solver(level.columns, level.rows, level.mines), series.first, []
    while tile not in mines:
        solver.learn(tile, len(mines.intersection(neighbours[tile])))
        while solver.deduce():
            pass
        risks = solver.odds().risks()
        sizes = [len(risks.keys() & neighbours[safe]) for safe in solver.safe]
        stuck = dig_while_certain(solver, level, mines) == len(sizes)
        if risks:
            few = sum(0 < size <= lookahead.FEW_NEIGHBOURS for size in sizes)
            many = sum(size > lookahead.FEW_NEIGHBOURS for size in sizes)
            next_risk = fmean(sorted(risks.values())[: lookahead.SAFEST_AVERAGED])
            samples.append(Sample(few, many, next_risk, stuck))
        if not solver.odds().risks():
            return [sample._replace(won=True) for sample in samples]
        tile = solver.guess().position
    return samples


def fit_chances(samples: Sequence[Sample]) -> tuple[float, float]:
    """The likeliest chances that a safe tile leads nowhere, with few neighbours and with many."""
    seen = Counter((each.few, each.many, each.stuck) for each in samples if each.few or each.many)

    def log_likelihood(chances: tuple[float, float]) -> float:
        total = 0.0
        for (few, many, stuck), times in seen.items():
            chance = chances[0] ** few * chances[1] ** many
            total += times * log(chance if stuck else 1 - chance)
        return total

    return max(product(CHANCES, CHANCES), key=log_likelihood)


def fit_cost(samples: Sequence[Sample]) -> float:
    """The share of wins lost by being stuck, less the risk of the next guess.

    It is rough, because it compares positions from all stages of a game with each other.
    """
    stuck = [sample for sample in samples if sample.stuck]
    won_otherwise = fmean(sample.won for sample in samples if not sample.stuck)
    return 1 - fmean(sample.won / won_otherwise + sample.next_risk for sample in stuck)


def main(games: Annotated[int, typer.Option(min=FEWEST_GAMES)] = 2000, seed: int = 0) -> None:
    """Print each weight as it is in use, and as these classic Expert games suggest."""
    series = Series(LEVELS["expert"], Rules.CLASSIC, seed)
    samples = [sample for game in range(games) for sample in play(series, game)]
    few, many = fit_chances(samples)
    print(f"{len(samples)} guesses in {games} games\n{'':22} in use  fitted")
    for name, fitted in (
        ("STUCK_CHANCE_WITH_FEW", few),
        ("STUCK_CHANCE_WITH_MANY", many),
        ("STUCK_COST", fit_cost(samples)),
    ):
        print(f"{name:22} {getattr(lookahead, name):6.2f}  {fitted:6.2f}")


if __name__ == "__main__":
    typer.run(main)
