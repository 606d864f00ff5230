"""Play many games: in this process, in several, or on the caller's executor."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TypeVar

from bot.board import Level
from bot.errors import InputError
from bot.practice.rules.rates import WinRate
from bot.practice.rules.seeded_game import checked_series, whole_number
from bot.practice.rules.series import Series
from bot.practice.rules.strategy import Strategy, attempt

BATCH = 8
"""Games handed to a worker at a time."""

MOST_TASKS = 2000
"""An executor is given all its tasks at once, so a long run has larger batches, not more."""

CHECK_SECONDS = 0.5
"""How often to look whether a worker has died, while waiting for its games."""

Played = TypeVar("Played")


@dataclass(frozen=True)
class Simulation(WinRate):
    """A win rate, and the numbers of the games that were lost, in order."""

    lost: tuple[int, ...] = field(repr=False)


def simulate(
    level: str | Level,
    games: int = 200,
    rules: str = "google",
    seed: int = 0,
    strategy: Strategy | None = None,
    *,
    no_guess: bool = False,
    jobs: int = 1,
    executor: Executor | None = None,
) -> Simulation:
    """Play the seed's first so many games, with the solver or with a strategy of your own.

    They run on the executor if there is one, and otherwise in up to `jobs` processes.
    """
    series = checked_series(level, rules, seed, no_guess)
    for name, count in ("games", games), ("jobs", jobs):
        if whole_number(name, count) < 1:
            raise InputError(f"{name} cannot be {count}. Give at least 1.")
    if not (strategy is None or callable(strategy)):
        raise InputError(f"{strategy!r} is no strategy. Give a function of a board and its mines.")
    play = partial(_is_won, series, strategy)
    if executor is not None:
        wins = _play_on(executor, play, games)
    else:
        if jobs > 1:
            _require_importable(strategy)
        wins = play_games(play, games, usable_jobs(jobs))
    lost = tuple(game for game, won in enumerate(wins) if not won)
    return Simulation(games, games - len(lost), lost)


def usable_jobs(jobs: int | None) -> int:
    """So many processes, but at most one a core, which is also the default."""
    cores = os.cpu_count() or 1
    return min(jobs or cores, cores)


def play_games(
    play: Callable[[int], Played], games: int, jobs: int
) -> Generator[Played, None, None]:
    """Play the first so many games in so many processes, and yield what came of each, in order."""
    jobs = min(jobs, games // BATCH)
    if jobs <= 1:
        yield from map(play, range(games))
        return
    others = set(multiprocessing.active_children())
    with _ignoring_ctrl_c():
        pool = multiprocessing.get_context("spawn").Pool(
            jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)
        )
    with pool:
        workers = set(multiprocessing.active_children()) - others
        batches = pool.imap(partial(_play_batch, play), _batches(games, BATCH))
        while all(worker.is_alive() for worker in workers):
            try:
                yield from batches.next(CHECK_SECONDS)
            except multiprocessing.TimeoutError:
                continue
            except StopIteration:
                return
    # A pool replaces a dead worker, but would wait for its games for ever.
    raise InputError("A process that was playing games has died. Try one job, to see why.")


def _play_on(executor: Executor, play: Callable[[int], Played], games: int) -> Iterator[Played]:
    if not isinstance(executor, Executor):
        raise InputError(
            f"A {type(executor).__name__} is no executor. "
            "Give a concurrent.futures.Executor, such as a Dask client's get_executor()."
        )
    batches = list(_batches(games, max(BATCH, games // MOST_TASKS)))  # Dask takes no iterator.
    return chain.from_iterable(executor.map(partial(_play_batch, play), batches))


def _is_won(series: Series, strategy: Strategy | None, game: int) -> bool:
    return (series.play(game) if strategy is None else attempt(series, strategy, game)).won


def _batches(games: int, size: int) -> Iterator[range]:
    return (range(start, min(start + size, games)) for start in range(0, games, size))


def _play_batch(play: Callable[[int], Played], games: range) -> list[Played]:
    return [play(game) for game in games]


def _require_importable(strategy: Strategy | None) -> None:
    """A new process finds a function by its file and name, which a lambda or a notebook lacks."""
    problem = InputError(
        "Other processes cannot load this strategy. Give a function from the top level of a "
        ".py file, or jobs=1."
    )
    is_in_main = getattr(strategy, "__module__", None) == "__main__"
    if is_in_main and not Path(getattr(sys.modules["__main__"], "__file__", "")).is_file():
        raise problem
    try:
        pickle.dumps(strategy)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise problem from error


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Workers inherit this, so Ctrl-C reaches only us, even as they start."""
    if threading.current_thread() is not threading.main_thread():
        yield  # Only the main thread may set a handler.
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
