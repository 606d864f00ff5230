"""Deals for the web page, and keeps what the page says about its games.

Tests and benchmarks judge the bot by this. The bot itself sees only the screen.
"""

import threading
from dataclasses import dataclass
from functools import lru_cache
from queue import SimpleQueue
from typing import Any

from bot.board import Level, Position
from bot.practice.game import Dealer


@dataclass(frozen=True)
class Report:
    """A finished game. Seconds run from the first button down, by the page's clock."""

    level: Level
    number: int
    seconds: float
    clicks: int
    frames: int
    fatal: Position | None
    mines: frozenset[Position]

    @property
    def won(self) -> bool:
        return self.fatal is None


class Referee:
    def __init__(self, dealer: Dealer) -> None:
        self.reports: list[Report] = []
        self.opened: SimpleQueue[dict[Position, int]] = SimpleQueue()
        """The numbers that each click opened, if the page was asked to tell them."""
        self._ready = threading.Event()
        self._reported = threading.Condition()
        self._dealing = threading.Lock()
        self._deal = lru_cache(maxsize=8)(dealer.deal)

    def shows_a_board(self, timeout: float) -> bool:
        return self._ready.wait(timeout)

    def wait_until_ready(self, timeout: float = 30) -> None:
        """Wait until the page shows a fresh board."""
        if not self.shows_a_board(timeout):
            raise TimeoutError(f"The page showed no board in {timeout:g} s. Check the browser.")

    def wait_for_reports(self, count: int, timeout: float = 30) -> list[Report]:
        """Wait until so many games have ended, and return all the reports."""
        with self._reported:
            if not self._reported.wait_for(lambda: len(self.reports) >= count, timeout):
                raise TimeoutError(f"{len(self.reports)} of {count} games ended in {timeout:g} s.")
            return list(self.reports)

    def prepare(self, level: Level, number: int) -> None:
        """Deal for a first click on the centre, while no game is running."""
        with self._dealing:
            self._deal(level, number, (level.columns // 2, level.rows // 2))

    def begin(self, level: Level, number: int, first: Position) -> frozenset[Position]:
        """The first tile is dug: return the mines."""
        self._ready.clear()
        with self._dealing:
            return self._deal(level, number, first)

    def hear(self, message: dict[str, Any]) -> None:
        level, number = Level.parse(message["level"]), message["number"]
        match message["kind"]:
            case "ready":
                self.prepare(level, number)
                self._ready.set()
            case "opened":
                self.opened.put({(x, y): mines for x, y, mines in message["numbers"]})
            case "ended":
                self._ready.clear()
                self._file(_report(level, message))
                self.prepare(level, number + 1)

    def hang_up(self) -> None:
        """The page has closed."""
        self._ready.clear()

    def _file(self, report: Report) -> None:
        with self._reported:
            self.reports.append(report)
            self._reported.notify_all()


def _report(level: Level, message: dict[str, Any]) -> Report:
    figures = {name: message[name] for name in ("number", "seconds", "clicks", "frames")}
    fatal = message["fatal"] and tuple(message["fatal"])
    return Report(level, **figures, fatal=fatal, mines=frozenset(map(tuple, message["mines"])))
