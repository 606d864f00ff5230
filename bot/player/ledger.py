"""Keeps count of digs until the page shows them: that sets the pace, and finds lost clicks."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.board import Position

BACKLOG = 40
"""The most digs that may be sent beyond the last one that the page has shown."""

MOST_TRIES = 4
_PATIENCE = 0.9  # Seconds, by when a dug tile has shown even under a cloud of flying ones.
_PATIENCE_AT_REST = 0.3


class _Dig(NamedTuple):
    serial: int
    time: float
    tries: int


class Ledger:
    def __init__(self) -> None:
        self._waiting: dict[Position, _Dig] = {}
        self._sent = 0
        self._shown = 0

    def __contains__(self, tile: Position) -> bool:
        return tile in self._waiting

    def __bool__(self) -> bool:
        return bool(self._waiting)

    @property
    def room(self) -> int:
        """How many more digs the page can be given now."""
        return max(0, BACKLOG - (self._sent - self._shown))

    def sent(self, tile: Position, time: float) -> None:
        self._sent += 1
        self._waiting[tile] = _Dig(self._sent, time, self._tries(tile) + 1)

    def expect(self, tile: Position, time: float) -> None:
        """Wait for a tile that a flood will open. It is dug if that does not happen."""
        self._waiting.setdefault(tile, _Dig(self._shown, time, 0))

    def shown(self, tiles: Iterable[Position]) -> None:
        for tile in tiles:
            if dig := self._waiting.pop(tile, None):
                self._shown = max(self._shown, dig.serial)

    def overdue(self, time: float, *, at_rest: bool) -> list[Position]:
        """The tiles to dig again. Digging an open tile does nothing, so this is always safe."""
        patience = _PATIENCE_AT_REST if at_rest else _PATIENCE
        late = [
            (dig.serial, tile)
            for tile, dig in self._waiting.items()
            if dig.tries < MOST_TRIES and time - dig.time > patience * max(1, dig.tries)
        ]
        skipped = [tile for serial, tile in late if serial <= self._shown]
        # With no later click shown, the page may only be slow, so it gets one and not a pile.
        quiet = late and time - max(dig.time for dig in self._waiting.values()) > patience
        return skipped or ([min(late)[1]] if quiet else [])

    def _tries(self, tile: Position) -> int:
        return self._waiting[tile].tries if tile in self._waiting else 0
