"""The practice page's server, with a referee that keeps what the page says about its games.

Tests and benchmarks judge the bot by this. The bot itself sees only the screen.
"""

import threading
from dataclasses import dataclass
from queue import SimpleQueue
from urllib.parse import urlencode

from bot.board import Level, Position
from bot.practice.rules.game import Dealer
from bot.practice.web.host import GameHost, malformed
from bot.practice.web.server import PracticeServer
from calibration.geometry import Point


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


class PageReferee(GameHost):
    def __init__(self, dealer: Dealer) -> None:
        super().__init__(dealer)
        self.reports: list[Report] = []
        self.opened: SimpleQueue[dict[Position, int]] = SimpleQueue()
        """The numbers that each click opened, if the page was asked to tell them."""
        self._reported = threading.Condition()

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

    def _act_on(self, message: object) -> None:
        match message:
            case {"kind": "opened", "numbers": list(numbers)}:
                self.opened.put(dict(map(_opened_tile, numbers)))
            case {"kind": "ended"}:
                report = _report(message)
                self._ready.clear()  # Whoever waits for the report must not find the old board.
                with self._reported:
                    self.reports.append(report)
                    self._reported.notify_all()
                super()._act_on(message)
            case _:
                super()._act_on(message)


class RefereedServer(PracticeServer):
    def __init__(self, level: Level, *, seed: int = 0, no_guess: bool = False) -> None:
        self.referee = PageReferee(Dealer(seed, no_guess))
        super().__init__(level, self.referee)

    def __enter__(self) -> "RefereedServer":
        super().__enter__()
        return self

    def url(
        self,
        *,
        dark: bool = False,
        sharp: bool = True,
        serif: bool = False,
        offset: Point | None = None,
        tell: bool = False,
    ) -> str:
        """The page's address.

        The offset is the header's corner in CSS pixels; with none, the game is centred.
        With `tell`, the page sends each number that it opens to `referee.opened`.
        """
        switches = {"dark": dark, "stretched": not sharp, "serif": serif, "tell": tell}
        options = {name: 1 for name, wanted in switches.items() if wanted}
        if offset:
            options["x"], options["y"] = offset
        return f"{self.origin}/?{urlencode(options)}".removesuffix("?")


def _report(message: object) -> Report:
    match message:
        case {
            "level": str(level),
            "number": int(number),
            "seconds": int(seconds) | float(seconds),
            "clicks": int(clicks),
            "fatal": fatal,
            "mines": list(mines),
        }:
            fatal = None if fatal is None else _position(fatal)
            layout = frozenset(map(_position, mines))
            return Report(Level.parse(level), number, seconds, clicks, fatal, layout)
    raise malformed(message)


def _position(value: object) -> Position:
    match value:
        case [int(column), int(row)]:
            return column, row
    raise malformed(value)


def _opened_tile(value: object) -> tuple[Position, int]:
    match value:
        case [int(column), int(row), int(number)]:
            return (column, row), number
    raise malformed(value)
