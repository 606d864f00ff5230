"""Keeps count of clicks until the page shows them. That sets the pace, and finds lost clicks."""

from collections.abc import Container, Iterable, Set
from typing import NamedTuple

from bot.board import Position

MOST_UNSHOWN = 24
"""The most clicks that may be sent beyond the last one that the page has shown.

If the page scrolls itself they all go astray. With 20, Hard takes over 5% longer than with 40.
"""

MOST_TRIES = 4
_SECONDS_TO_SHOW = 0.9  # By then a dug tile has shown, even under an animation.
_SECONDS_TO_SHOW_AT_REST = 0.3


class _Dig(NamedTuple):
    serial: int
    """How many clicks had been sent, with the one that opens this tile."""
    time: float
    tries: int
    vouches: bool = True
    """Whether the tile's opening shows that the page has got to this click."""


class PendingClicks:
    """Contains the tiles that should open without a further click."""

    def __init__(self) -> None:
        self._digs: dict[Position, _Dig] = {}
        self._flag_serials: dict[Position, int] = {}
        self._sent = self._shown = self._last_opened = 0
        self._last_dig_at = 0.0

    def __contains__(self, tile: object) -> bool:
        return tile in self._digs

    def __bool__(self) -> bool:
        return bool(self._digs)

    def has_any_but(self, tiles: Set[Position]) -> bool:
        return not self._digs.keys() <= tiles

    @property
    def room(self) -> int:
        """How many more clicks may be sent before the page shows one."""
        return max(0, MOST_UNSHOWN - (self._sent - self._shown))

    def add_dig(
        self, tiles: Iterable[Position], time: float, may_be_open: Container[Position] = ()
    ) -> None:
        """One click has been sent that opens these tiles. Some may have opened unseen before."""
        self._sent, self._last_dig_at = self._sent + 1, time
        for tile in tiles:
            tries = self._digs[tile].tries if tile in self._digs else 0
            self._digs[tile] = _Dig(self._sent, time, tries + 1, vouches=tile not in may_be_open)

    def add_flag(self, tile: Position) -> None:
        self._sent += 1
        self._flag_serials[tile] = self._sent

    def add_blind_chord(self) -> None:
        """It may show nothing, so only a later click can vouch for it."""
        self._sent += 1

    def add_flood(self, tiles: Iterable[Position], time: float) -> None:
        """These tiles should open by themselves. Each is dug if it does not."""
        for tile in tiles:
            self._digs.setdefault(tile, _Dig(self._shown, time, 0))

    def confirm(self, opened: Iterable[Position], flags: Iterable[Position]) -> None:
        """The page shows these. It takes clicks in order, so it has dealt with all before."""
        for tile in opened:
            if dig := self._digs.pop(tile, None):
                self._last_opened = max(self._last_opened, dig.serial)
                if dig.vouches:
                    self._shown = max(self._shown, dig.serial)
        if not self._digs:  # No later tile will show how far the page has got.
            self._shown = max(self._shown, self._last_opened)
        for tile in self._flag_serials.keys() & flags:
            self._shown = max(self._shown, self._flag_serials.pop(tile))

    def confirm_all(self) -> None:
        """The page has dealt with every click, in whatever way."""
        self._shown = self._sent

    def skipped(self, time: float, *, at_rest: bool) -> list[Position]:
        """Tiles that are still covered, though the page has got past their click."""
        return [tile for serial, tile in self._overdue(time, at_rest) if serial <= self._shown]

    def tile_to_retry(self, time: float, *, at_rest: bool) -> Position | None:
        """One overdue tile to dig again, when the page has shown nothing for a while.

        Only one, because a page that is merely slow would act on every repeat later.
        """
        if time - self._last_dig_at > _seconds_to_show(at_rest):
            return max(self._overdue(time, at_rest), default=(0, None))[1]
        return None

    def given_up(self) -> list[Position]:
        """Tiles that stay covered after all their tries."""
        return sorted(tile for tile, dig in self._digs.items() if dig.tries >= MOST_TRIES)

    def _overdue(self, time: float, at_rest: bool) -> list[tuple[int, Position]]:
        seconds = _seconds_to_show(at_rest)
        return [
            (dig.serial, tile)
            for tile, dig in self._digs.items()
            if time - dig.time > seconds * max(1, dig.tries) and dig.tries < MOST_TRIES
        ]


def _seconds_to_show(at_rest: bool) -> float:
    return _SECONDS_TO_SHOW_AT_REST if at_rest else _SECONDS_TO_SHOW
