"""Starts a new game in place of one that is over."""

from collections.abc import Callable
from contextlib import suppress

from bot.board import Button, State, Tile
from bot.desktop.ports import Desktop
from bot.errors import DesktopError
from bot.player.actuator import Actuator, WindowChangedError
from bot.player.moves import CLICK_HEADER, Action
from bot.tracking.found import FoundBoard
from bot.tracking.search import BoardSearch
from bot.tracking.whole_board import require_in_view
from calibration.errors import NoBoardError

_TRIES = 3
# Seconds to wait for the page's answer. If the key gets none, the mouse is still left to try.
_WAIT_FOR_KEY, _WAIT_FOR_CLICK = 1.5, 5.0


class Restarter:
    """Uses the game's key if that works, and otherwise only the mouse.

    `find` waits until a board is in view and the pointer is ours.
    """

    def __init__(
        self,
        desktop: Desktop,
        actuator: Actuator,
        search: BoardSearch,
        find: Callable[[], FoundBoard],
    ) -> None:
        self._desktop, self._search, self._find = desktop, search, find
        self._actuator = actuator
        self._key_works = True

    def restart(self, ended: FoundBoard, *, pointer_proved: bool) -> FoundBoard:
        """Return a game that is not over.

        A finished game does not react to the pointer. So if the pointer is not proved yet, the
        key is only sent to a game that has no other way, and the mouse gets one try: a click on
        the field, and one on the button.
        """
        for _ in range(_TRIES):
            with suppress(WindowChangedError):
                return self._restart(ended, pointer_proved=pointer_proved)
            if not (ended := self._find()).shot.state.is_over:
                return ended
        raise WindowChangedError

    def _restart(self, ended: FoundBoard, *, pointer_proved: bool) -> FoundBoard:
        behaviour = ended.look.behaviour
        key = behaviour.restart_key
        may_type = pointer_proved or behaviour.seconds_until_restart_offer is None
        if key and may_type and self._key_works and not ended.shot.calibration.restart_button:
            self._actuator.send(ended, CLICK_HEADER)
            if not self._desktop.paused:
                self._actuator.press_key(ended, key)
                if fresh := self._wait_for(_WAIT_FOR_KEY, _require_fresh):
                    return fresh
                self._key_works = not self._find().shot.state.is_over
        for _ in range(_TRIES if pointer_proved else 1):
            if found := self._by_mouse():
                return found
        if not pointer_proved:
            raise DesktopError(
                "The game in view is over, and a click on it had no effect. "
                "Start a new game by hand, and try again."
            )
        raise NoBoardError("The game does not restart. Start a new one by hand, and try again.")

    def _by_mouse(self) -> FoundBoard | None:
        found = self._find()
        if _offers_no_restart(found):
            if (seconds := found.look.behaviour.seconds_until_restart_offer) is None:
                return None
            self._desktop.sleep(seconds)
            found = self._find()
        if _offers_no_restart(found):
            in_view = (at for at, tile in found.shot.board.tiles() if tile is not Tile.UNKNOWN)
            self._actuator.send(found, Action(next(in_view, None), Button.DIG))
            if not self._wait_for(_WAIT_FOR_CLICK, _require_restart_offer):
                return None
            found = self._find()
        if button := found.shot.calibration.restart_button:
            self._actuator.click(found, button, Button.DIG)
            found = self._wait_for(_WAIT_FOR_CLICK, _require_fresh) or self._find()
        return None if found.shot.state.is_over else found

    def _wait_for(self, seconds: float, check: Callable[[FoundBoard], None]) -> FoundBoard | None:
        with suppress(NoBoardError):
            return self._search.wait_for(seconds, check)
        return None


def _offers_no_restart(found: FoundBoard) -> bool:
    return found.shot.state.is_over and not found.shot.calibration.restart_button


def _require_restart_offer(found: FoundBoard) -> None:
    if not found.shot.calibration.restart_button:
        raise NoBoardError("Waiting for the button to restart.")


def _require_fresh(found: FoundBoard) -> None:
    require_in_view(found.shot)
    if found.shot.state is not State.FRESH:
        raise NoBoardError("Waiting for the new game.")
