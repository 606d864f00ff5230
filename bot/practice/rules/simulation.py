"""Play many games, in this process or in several."""

import multiprocessing
import signal
from collections.abc import Callable, Generator
from functools import partial
from typing import TypeVar

from bot.board import Level
from bot.errors import InputError
from bot.practice.rules.rates import WinRate
from bot.practice.rules.seeded_game import checked_series, whole_number
from bot.practice.rules.strategy import Strategy, attempt

BATCH = 8
"""Games handed to a worker at a time."""

CHECK_SECONDS = 0.5
"""How often to look whether a worker has died, while waiting for its games."""

Played = TypeVar("Played")


def simulate(
    level: str | Level,
    games: int = 200,
    rules: str = "google",
    seed: int = 0,
    strategy: Strategy | None = None,
    *,
    no_guess: bool = False,
) -> WinRate:
    """Play the seed's first so many games, with the solver or with a strategy of your own."""
    series = checked_series(level, rules, seed, no_guess)
    if whole_number("games", games) < 1:
        raise InputError(f"{games} games have no win rate. Give at least 1.")
    if strategy is None:
        return WinRate(games, sum(series.play(game).won for game in range(games)))
    if not callable(strategy):
        raise InputError(f"{strategy!r} is no strategy. Give a function of a board and its mines.")
    return WinRate(games, sum(attempt(series, strategy, game).won for game in range(games)))


def play_games(
    play: Callable[[int], Played], games: int, jobs: int
) -> Generator[Played, None, None]:
    """Play the first so many games in so many processes, and yield what came of each, in order."""
    jobs = min(jobs, games // BATCH)
    if jobs <= 1:
        yield from map(play, range(games))
        return
    others = set(multiprocessing.active_children())
    # Workers inherit this, so Ctrl-C reaches only us, even as they start.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        pool = multiprocessing.get_context("spawn").Pool(
            jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)
        )
    finally:
        signal.signal(signal.SIGINT, handler)
    with pool:
        workers = set(multiprocessing.active_children()) - others
        batches = pool.imap(partial(_play_batch, play, games), range(0, games, BATCH))
        while all(worker.is_alive() for worker in workers):
            try:
                yield from batches.next(CHECK_SECONDS)
            except multiprocessing.TimeoutError:
                continue
            except StopIteration:
                return
    # A pool replaces a dead worker, but would wait for its games for ever.
    raise InputError("A process that was playing games has died. Try --jobs 1, to see why.")


def _play_batch(play: Callable[[int], Played], games: int, start: int) -> list[Played]:
    return [play(game) for game in range(start, min(start + BATCH, games))]
