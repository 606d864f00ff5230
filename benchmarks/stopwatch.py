"""Splits the bot's time into stages, by wrapping the calls that make up each one."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

from benchmarks.floor import FloorReader
from bot.desktop import RealDesktop, RealMonitor
from bot.player.events import Event, Finished, Stepped
from bot.player.loop import PlayLoop
from bot.player.moves import BURST
from bot.player.pending import PendingClicks
from bot.vision.google.reader import GoogleReader

_STAGES = (
    ("capture", RealMonitor, "capture"),
    ("reading", GoogleReader, "read"),
    ("reading", FloorReader, "read"),
    ("solving", PlayLoop, "decide"),
    ("solving", PlayLoop, "book"),
    ("clicking", RealMonitor, "click"),
    ("waiting", RealDesktop, "sleep"),
    ("waiting", RealDesktop, "wait_for_drawing"),
)
_QUEUE = "queue"
"""Waiting, while the page has yet to show so many clicks that the planner holds others back."""


class Stopwatch:
    """A listener: it runs from a game's first click to its end."""

    def __init__(self) -> None:
        self._nanoseconds: Counter[str] = Counter()
        self._stack = ["other"]
        self._since: int | None = None
        self._games = 0
        self._is_page_behind = False

    def __call__(self, event: Event) -> None:
        if isinstance(event, Finished):
            self._since, self._games = None, self._games + 1
        elif isinstance(event, Stepped) and any(click.button for click in event.decision.actions):
            self._since = self._since or time.perf_counter_ns()

    def seconds_a_game(self) -> dict[str, float]:
        stages = [*dict.fromkeys(stage for stage, *_ in _STAGES), _QUEUE, "other"]
        return {stage: round(self._nanoseconds[stage] / 1e9 / self._games, 3) for stage in stages}

    @contextmanager
    def attached(self) -> Iterator[None]:
        with ExitStack() as patches:
            for stage, owner, name in _STAGES:
                timed = self._timed(stage, getattr(owner, name))
                patches.enter_context(patch.object(owner, name, timed))
            patches.enter_context(patch.object(PendingClicks, "confirm", self._noting_the_queue()))
            yield

    def _noting_the_queue(self) -> Callable[..., None]:
        confirm = PendingClicks.confirm

        def call(pending: PendingClicks, *shown: Any) -> None:
            confirm(pending, *shown)
            self._is_page_behind = pending.room <= BURST

        return call

    def _timed(self, stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: object) -> Any:
            self._lap()
            self._stack.append(_QUEUE if stage == "waiting" and self._is_page_behind else stage)
            try:
                return function(*arguments)
            finally:
                self._lap()
                self._stack.pop()

        return call

    def _lap(self) -> None:
        if self._since is not None:
            now = time.perf_counter_ns()
            self._nanoseconds[self._stack[-1]] += now - self._since
            self._since = now
