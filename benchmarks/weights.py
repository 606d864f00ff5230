"""Fit the look-ahead's weights to playouts of classic Expert, and print them beside those in use.

Run from the checkout: python -m benchmarks.weights [--games N] [--seed N]

At each guess, every tile of the shortlist is played out over the same mines. The differences in
score are regressed on the differences in features. The playouts use no fitted weight, so the
result does not depend on the weights in use.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

import numpy as np
import typer

from benchmarks.playouts import Standstill
from bot.board import LEVELS, Position
from bot.practice.rules.dealing import Rules
from bot.practice.rules.series import Series
from bot.solver.endgame import search_endgame
from bot.solver.lookahead.choice import features_of, shortlist
from bot.solver.lookahead.features import WEIGHTS, Features
from bot.solver.lookahead.table import Floats
from bot.solver.stuck_game import StuckGame

OPTIONS, LEAST_WORTH = 4, 0.96
"""How many tiles are played out at one guess, and how far behind the best they may seem."""

SMALL_ENDGAME, ENDGAME = 150, 2000
"""Playouts search up to the first number of layouts. Guesses up to the second are not fitted."""

PRIOR = Features(
    safety=1,
    fifty_fifties_avoided=0.5,
    neighbours=0,
    outside_risk=0,
    next_two_risks=-0.5,
    next_risk_and_stall=-0.5,
    stall=0,
    risk_at_once=-0.5,
    later_risk=-0.5,
)
"""What reason alone suggests. A 50/50 costs half a game, and each risk is measured in two ways."""

RIDGE = 0.1
"""How strongly the fit is drawn to the prior, as a share of what the playouts say of a weight."""


class Trial(NamedTuple):
    """A guess: the chance of getting to it, and each option's features and score from there."""

    reached: float
    features: Floats
    scores: list[float]


def small_endgame_dig(stuck: StuckGame) -> Position | None:
    ending = search_endgame(stuck, SMALL_ENDGAME)
    return ending.tile if ending else None


def roughly_best(stuck: StuckGame) -> Position | None:
    return next((option.tile for option in shortlist(stuck, most=1)), None)


PLAYOUT = small_endgame_dig, roughly_best


def trials(series: Series, game: int) -> Iterator[Trial]:
    """Play out the options of each guess of a game that falls to the look-ahead."""
    *guesses, end = Standstill.opening(series, game).onwards(PLAYOUT)
    for now in guesses:
        stuck = now.sweeper.stuck_game()
        if stuck.odds.layouts <= ENDGAME:
            continue
        options = shortlist(stuck, OPTIONS, LEAST_WORTH)
        if len(options) > 1:
            scores = [end.reached, *(now.after(it.tile).score(PLAYOUT) for it in options[1:])]
            yield Trial(now.reached, features_of(options), [it / now.reached for it in scores])


def fit(played: Sequence[Trial]) -> Features:
    """The weights that best predict how the options of one guess differ in score."""
    prior = np.array(PRIOR)
    # Features tell of the next digs only. The rest of a game scales every option's score alike.
    scale = sum(it.reached * it.scores[0] for it in played)
    scale /= sum(it.reached * it.features[0] @ prior for it in played)
    features = np.concatenate([it.features - it.features.mean(axis=0) for it in played])
    scores = np.concatenate([np.array(it.scores) - np.mean(it.scores) for it in played]) / scale
    weighted = features.T * [it.reached for it in played for _ in it.scores]
    moments = weighted @ features
    ridge = RIDGE * np.diag(moments.diagonal())
    change = np.linalg.solve(moments + ridge, weighted @ (scores - features @ prior))
    return Features(*(prior + change).tolist())


def main(games: Annotated[int, typer.Option(min=20)] = 7500, seed: int = 1000) -> None:
    """Print each weight as it is in use, and as fitted. The defaults take about ten minutes."""
    series = Series(LEVELS["expert"], Rules.CLASSIC, seed)
    played = [trial for game in range(games) for trial in trials(series, game)]
    print(f"{len(played)} guesses in {games} games\n{'':22}  in use   fitted")
    for name, in_use, fitted in zip(Features._fields, WEIGHTS, fit(played), strict=True):
        print(f"{name:22} {in_use:7.4f}  {fitted:7.4f}")


if __name__ == "__main__":
    typer.run(main)
