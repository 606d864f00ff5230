"""Play the games of `simulate`, and put their win rates into words and JSON."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import NamedTuple

from rich.progress import track

from bot.cli.console import messages
from bot.cli.named_strategy import NamedStrategy
from bot.practice.rules.rates import WinRate, paired_interval
from bot.practice.rules.series import Series
from bot.practice.rules.simulation import Played, play_games, usable_jobs
from bot.practice.rules.strategy import race


class RateReport(NamedTuple):
    """The same results as JSON keys, and as labelled lines of text."""

    keys: dict[str, object]
    lines: dict[str, str]


def solver_alone(series: Series, games: int, jobs: int | None) -> RateReport:
    outcomes = _count(series.play, games, jobs)
    result = WinRate(games, sum(outcome.won * times for outcome, times in outcomes.items()))
    guesses = sum(outcome.guesses * times for outcome, times in outcomes.items())
    lines = {
        "Won": f"{result.won:,} of {games:,}",
        "Rate": _rate_text(result),
        "Guesses": f"{guesses / games:.2f} a game",
    }
    return RateReport(_rate_keys(result) | {"guesses": guesses}, lines)


def beside_the_solver(series: Series, games: int, jobs: int | None, name: str) -> RateReport:
    won = _count(partial(race, series, NamedStrategy(name)), games, jobs)
    both, only_theirs, only_ours = won[True, True], won[True, False], won[False, True]
    theirs, ours = WinRate(games, both + only_theirs), WinRate(games, both + only_ours)
    lead = (only_theirs - only_ours) / games
    low, high = paired_interval(only_theirs, only_ours, games)
    keys = _rate_keys(theirs) | {
        "guesses": None,
        "strategy": name,
        "solver": _rate_keys(ours),
        "difference": lead,
        "difference_interval": [low, high],
    }
    verdict = "is ahead" if low > 0 else "is behind" if high < 0 else "is within chance"
    lines = {
        "Yours": f"{theirs.won:,} of {games:,}: {_rate_text(theirs)}",
        "Solver": f"{ours.won:,} of {games:,}: {_rate_text(ours)}, on the same boards",
        "Lead": f"{100 * lead:+.2f} points (95% interval {100 * low:+.2f} to {100 * high:+.2f}): "
        f"{name} {verdict}",
    }
    return RateReport(keys, lines)


def _count(play: Callable[[int], Played], games: int, jobs: int | None) -> Counter[Played]:
    """Play the games under a progress bar, and count how often each result came up."""
    with closing(play_games(play, games, usable_jobs(jobs))) as played:
        hidden = not messages.is_terminal
        return Counter(
            track(played, "Playing", games, console=messages, transient=True, disable=hidden)
        )


def _rate_keys(result: WinRate) -> dict[str, object]:
    return {"won": result.won, "win_rate": result.win_rate, "interval": list(result.interval)}


def _rate_text(result: WinRate) -> str:
    low, high = result.interval
    return f"{result.win_rate:.2%} (95% interval {low:.2%} to {high:.2%})"
