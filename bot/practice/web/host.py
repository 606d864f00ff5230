"""Deals for the web page ahead of time, and knows whether the page shows a fresh board."""

import threading
from collections import Counter
from functools import lru_cache

from bot.board import Level, Position
from bot.errors import InputError
from bot.practice.rules.game import Dealer


class GameHost:
    def __init__(self, dealer: Dealer) -> None:
        self._ready = threading.Event()
        self._dealing = threading.Lock()
        self._ordering = threading.Lock()
        self._next_index: Counter[str] = Counter()
        self._early: dict[tuple[str, int], list[object]] = {}
        self._deal = lru_cache(maxsize=8)(dealer.deal)

    def shows_a_board(self, timeout: float) -> bool:
        return self._ready.wait(timeout)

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
            case {"kind": "ended", "level": str(level), "number": int(number)}:
                self._ready.clear()
                self.prepare(Level.parse(level), number + 1)
            case _:
                raise malformed(message)


def malformed(value: object) -> InputError:
    return InputError(f"The page sends nothing like {value!r:.80}. Reload it.")
