"""Deals for the web page, and keeps what the page says about its games.

Tests and benchmarks judge the bot by this. The bot itself sees only the screen.
"""

import threading
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from queue import SimpleQueue

from bot.board import Level, Position
from bot.errors import InputError
from bot.practice.rules.game import Dealer


@dataclass(frozen=True)
class Report:
    """A finished game. Seconds run from the first button down, by the page's clock."""

    level: Level
    number: int
    seconds: float
    clicks: int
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
        self._ordering = threading.Lock()
        self._next_index: Counter[str] = Counter()
        self._early: dict[tuple[str, int], list[object]] = {}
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

    def receive(self, page: str, index: int, messages: list[object]) -> None:
        """Take in a page's batch of messages, once all those with a lower index have come.

        Raises InputError for a message that the page would never send.
        """
        with self._ordering:
            self._early[page, index] = messages
            while (due := (page, self._next_index[page])) in self._early:
                self._next_index[page] += 1
                for message in self._early.pop(due):
                    self._act_on(message)

    def page_closed(self) -> None:
        self._ready.clear()

    def _act_on(self, message: object) -> None:
        match message:
            case {"kind": "ready", "level": str(level), "number": int(number)}:
                self.prepare(Level.parse(level), number)
                self._ready.set()
            case {"kind": "dug"}:
                self._ready.clear()
            case {"kind": "opened", "numbers": list(numbers)}:
                self.opened.put(dict(map(_opened_tile, numbers)))
            case {
                "kind": "ended",
                "level": str(level),
                "number": int(number),
                "seconds": int(seconds) | float(seconds),
                "clicks": int(clicks),
                "fatal": fatal,
                "mines": list(mines),
            }:
                fatal = None if fatal is None else _position(fatal)
                layout = frozenset(map(_position, mines))
                report = Report(Level.parse(level), number, seconds, clicks, fatal, layout)
                self._ready.clear()
                with self._reported:
                    self.reports.append(report)
                    self._reported.notify_all()
                self.prepare(report.level, report.number + 1)
            case _:
                raise _malformed(message)


def _position(value: object) -> Position:
    match value:
        case [int(column), int(row)]:
            return column, row
    raise _malformed(value)


def _opened_tile(value: object) -> tuple[Position, int]:
    match value:
        case [int(column), int(row), int(number)]:
            return (column, row), number
    raise _malformed(value)


def _malformed(value: object) -> InputError:
    return InputError(f"The page sends nothing like {value!r:.80}. Reload it.")
