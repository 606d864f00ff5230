"""What each guessing tactic is worth: the same Expert games, played with it and without.

Run from the checkout: python -m benchmarks.tactics [--games N] [--seed N] [--rules R]
"""

from collections import Counter
from math import sqrt
from typing import Annotated

import typer

from bot.board import LEVELS, Position
from bot.practice.rules.dealing import Rules
from bot.practice.rules.simulation import Z_95, Series
from bot.solver.guessing import TACTICS, Tactic
from bot.solver.stuck_game import StuckGame


def compare(series: Series, game: int) -> Counter[tuple[str, bool]]:
    """Note each tactic without which the game ends otherwise, and whether it was won with it."""
    used: list[Tactic] = []

    def first_choice(stuck: StuckGame) -> Position | None:
        for tactic in TACTICS:
            if tile := tactic(stuck):
                used.append(tactic)
                return tile
        return None

    won = series.play(game, [first_choice]).won
    # A tactic that chose no tile cannot be missed, so only the others need a second game.
    return Counter(
        (tactic.__name__, won)
        for tactic in set(used)
        if series.play(game, [other for other in TACTICS if other is not tactic]).won != won
    )


def report(changed: Counter[tuple[str, bool]], games: int) -> None:
    for tactic in TACTICS:
        saved, spoilt = changed[tactic.__name__, True], changed[tactic.__name__, False]
        gain = 100 * (saved - spoilt) / games
        margin = 100 * Z_95 * sqrt(saved + spoilt) / games
        print(
            f"{tactic.__name__:18} {gain:+.2f} ± {margin:.2f} points ({saved} won, {spoilt} lost)"
        )


def main(
    games: Annotated[int, typer.Option(min=1)] = 20_000, seed: int = 0, rules: Rules = Rules.CLASSIC
) -> None:
    """Print the points of win rate that each tactic adds to the others, with a 95% margin."""
    series = Series(LEVELS["expert"], rules, seed)
    report(sum((compare(series, game) for game in range(games)), Counter()), games)


if __name__ == "__main__":
    typer.run(main)
