"""The user always wins: every event that we send passes here, and none once they say stop."""

import math
import time

from bot.desktop.keys import Keys
from bot.desktop.system import System
from bot.desktop.trail import Trail
from bot.errors import StoppedError
from bot.player.ports import Button
from calibration.geometry import Point

_REST_SECONDS = 0.25
"""A pointer that has been still for this long has been let go."""

_FRESH_SECONDS = 0.002
"""A look at the pointer as recent as this need not be repeated before a click."""

_KEY_LAG_SECONDS = 0.03
"""Keys come by another thread, so a P can be heard after the move that followed it."""


class Guard:
    """Shares the pointer with the user. A stop is final."""

    def __init__(self, system: System, keys: Keys) -> None:
        self._system = system
        self._keys = keys
        self._corners = system.corners()
        self._trail = Trail(system.position(), exact=system.exact)
        self._looked_at = self._touched_at = -math.inf
        self._claim: int | None = None
        """How often P had been pressed when we took the pointer. The next press suspends that."""
        self._stop = ""

    @property
    def paused(self) -> bool:
        return self._keys.paused

    def check(self) -> None:
        """Raise StoppedError if the user has stopped the bot."""
        self._notice(self._system.position())
        self._raise_if_stopped()

    def take(self) -> bool:
        """Claim the pointer, unless the user has a hand on it."""
        self.check()
        if self._system.button_held():
            self._touched_at = time.monotonic()
        if self.paused or time.monotonic() - self._touched_at < _REST_SECONDS:
            return False
        self._claim = self._keys.pause_presses
        self._keys.pausable = True
        return True

    def release(self) -> None:
        self._claim = None

    def send(self, target: Point, button: Button | None) -> None:
        """Move, and click if given a button. Raises StoppedError instead."""
        if time.monotonic() - self._looked_at > _FRESH_SECONDS:
            self._notice(self._system.position())
        self._raise_if_stopped()
        self._renew_claim()
        taken_from = self._system.send(target, button)
        self._notice(taken_from)
        if self._stop:  # The user moved at the last instant. They get their pointer back.
            self._system.send(taken_from, None)
        else:
            self._trail.extend(target)

    def tap(self, key: str) -> None:
        self.check()
        self._system.tap(key)

    def _renew_claim(self) -> None:
        """Watch again after a pause, even one so short that the player never saw it."""
        if self._claim is not None and not self.paused:
            self._claim = self._keys.pause_presses

    def _notice(self, position: Point) -> None:
        self._looked_at = time.monotonic()
        if not self._trail.strayed(position):
            return
        self._touched_at = self._looked_at
        if not self._stop and self._objection(position):
            time.sleep(_KEY_LAG_SECONDS)
            self._stop = self._objection(position)

    def _objection(self, position: Point) -> str:
        """Why it stops the bot that the user has moved the pointer there. Empty if it does not."""
        if self.paused:
            return ""
        if position in self._corners:
            return "Stopped by the pointer in a corner of the screen."
        if self._claim == self._keys.pause_presses:
            return "Stopped because the mouse was moved."
        return ""

    def _raise_if_stopped(self) -> None:
        if self._keys.escaped:
            raise StoppedError("Stopped by Esc.")
        if self._stop:
            raise StoppedError(self._stop)
        if self._keys.gone_deaf:
            raise StoppedError("Stopped because Esc can no longer be heard. Start the bot again.")
