"""Keeps count of clicks until the page shows them: that sets the pace, and finds lost ones."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.board import Position

BACKLOG = 40
"""The most clicks that may be sent beyond the last one that the page has shown."""

MOST_TRIES = 4
_PATIENCE = 0.9  # Seconds, by when a dug tile has shown even under a cloud of flying ones.
_PATIENCE_AT_REST = 0.3


class _Dig(NamedTuple):
    serial: int
    time: float
    tries: int


class Ledger:
    """It contains the tiles that should open without a further click."""

    def __init__(self) -> None:
        self._digs: dict[Position, _Dig] = {}
        self._flags: dict[Position, int] = {}
        self._sent = self._shown = 0
        self._last_dig_at = 0.0

    def __contains__(self, tile: Position) -> bool:
        return tile in self._digs

    def __bool__(self) -> bool:
        return bool(self._digs)

    @property
    def has_room(self) -> bool:
        return self._sent - self._shown < BACKLOG

    def dug(self, tiles: Iterable[Position], time: float) -> None:
        """One click has been sent that opens these tiles."""
        self._sent, self._last_dig_at = self._sent + 1, time
        for tile in tiles:
            tries = self._digs[tile].tries if tile in self._digs else 0
            self._digs[tile] = _Dig(self._sent, time, tries + 1)

    def toggled(self, tile: Position) -> None:
        self._sent += 1
        self._flags[tile] = self._sent

    def expect(self, tile: Position, time: float) -> None:
        """Wait for a tile that a flood will open. It is dug if that does not happen."""
        self._digs.setdefault(tile, _Dig(self._shown, time, 0))

    def shown_open(self, tiles: Iterable[Position]) -> None:
        for tile in tiles:
            if dig := self._digs.pop(tile, None):
                self._shown = max(self._shown, dig.serial)

    def shown_flagged(self, tiles: Iterable[Position]) -> None:
        for tile in tiles:
            self._shown = max(self._shown, self._flags.pop(tile, 0))

    def caught_up(self) -> None:
        """The page has dealt with every click, in whatever way."""
        self._shown = self._sent

    def skipped(self, time: float, *, at_rest: bool) -> list[Position]:
        """Tiles that are still covered, though the page has got past their click."""
        return [tile for serial, tile in self._late(time, at_rest) if serial <= self._shown]

    def nudge(self, time: float, *, at_rest: bool) -> Position | None:
        """One tile to dig again when the page shows nothing: if it is only slow, a pile harms."""
        if time - self._last_dig_at > (_PATIENCE_AT_REST if at_rest else _PATIENCE):
            return max(self._late(time, at_rest), default=(0, None))[1]
        return None

    def _late(self, time: float, at_rest: bool) -> list[tuple[int, Position]]:
        patience = _PATIENCE_AT_REST if at_rest else _PATIENCE
        return [
            (dig.serial, tile)
            for tile, dig in self._digs.items()
            if dig.tries < MOST_TRIES and time - dig.time > patience * max(1, dig.tries)
        ]
