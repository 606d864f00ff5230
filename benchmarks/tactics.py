"""What each guessing tactic is worth on Expert, from playouts with it and without.

Run from the checkout: python -m benchmarks.tactics [--games N] [--seed N] [--modern]

To measure an idea, add its tactics to RIVALS. A gain then shows as a negative number.
"""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import Annotated

import typer

from benchmarks.playouts import Standstill
from benchmarks.weights import roughly_best
from bot.board import LEVELS
from bot.practice.rules.dealing import Rules
from bot.practice.rules.rates import Z_95
from bot.practice.rules.series import Series
from bot.solver.guessing import TACTICS, Tactic, best_by_lookahead

RIVALS: dict[str, Sequence[Tactic]] = {
    **{f"no {left.__name__}": [it for it in TACTICS if it is not left] for left in TACTICS},
    "one dig ahead": [roughly_best if it is best_by_lookahead else it for it in TACTICS],
}


def leads(series: Series, game: int, rivals: Sequence[Sequence[Tactic]]) -> list[float]:
    """For each rival: our score in one game less theirs, played out from where we first differ."""
    *guesses, end = Standstill.opening(series, game).onwards(TACTICS)
    forks = [next((now for now in guesses if _differs(now, rival)), None) for rival in rivals]
    return [
        end.reached - fork.score(rival) if fork else 0.0
        for fork, rival in zip(forks, rivals, strict=True)
    ]


def _differs(now: Standstill, rival: Sequence[Tactic]) -> bool:
    return now.sweeper.guess(rival) != now.sweeper.guess(TACTICS)


def main(
    games: Annotated[int, typer.Option(min=2)] = 3000, seed: int = 0, modern: bool = False
) -> None:
    """Print the points of win rate by which the solver leads each rival, with a 95% margin."""
    series = Series(LEVELS["expert"], Rules.MODERN if modern else Rules.CLASSIC, seed)
    by_game = [leads(series, game, list(RIVALS.values())) for game in range(games)]
    for name, own in zip(RIVALS, zip(*by_game, strict=True), strict=True):
        margin = Z_95 * stdev(own) / sqrt(games)
        changed = sum(map(bool, own))
        print(f"{name:22} {100 * fmean(own):+.2f} ± {100 * margin:.2f} ({changed} games changed)")


if __name__ == "__main__":
    typer.run(main)
