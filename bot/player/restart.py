"""Starts a new game in place of one that is over."""

from collections.abc import Callable
from contextlib import suppress

from bot.board import State
from bot.errors import DesktopError
from bot.player.ports import Button, Desktop
from bot.player.search import Search, Sighting, require_in_view
from bot.vision.anchor import neutral_point
from calibration.errors import NoBoardError

_TRIES = 3
_ANSWER_SECONDS = 1.5  # A page shows its answer to a click or a key within this time.
_CARD_SECONDS = 2.0  # From this long after the end, a click on the field brings up the score card.


class Restarter:
    """Uses the game's key if that works, and otherwise only the mouse.

    `find` waits until a board is in view and the pointer is ours.
    """

    def __init__(self, desktop: Desktop, search: Search, find: Callable[[], Sighting]) -> None:
        self._desktop, self._search, self._find = desktop, search, find
        self._key_works = True

    def restart(self, ended: Sighting, *, pointer_proved: bool) -> Sighting:
        """Return a game that is not over.

        A finished game lights no tile under the pointer. So if the pointer is not proved yet, no
        key is sent, and one click that shows no effect is the last.
        """
        if pointer_proved and self._key_works and not ended.shot.calibration.card:
            if fresh := self._by_key(ended):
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

    def _by_key(self, ended: Sighting) -> Sighting | None:
        # The click makes sure that the game, and no other window, gets the key.
        ended.monitor.click(neutral_point(ended.shot.calibration), Button.DIG)
        if not self._desktop.paused:
            self._desktop.press_key("r")
        return self._wait_for(_require_fresh)

    def _by_mouse(self) -> Sighting | None:
        found = self._find()
        if _awaits_card(found):
            self._desktop.sleep(_CARD_SECONDS)
            found = self._find()
        if _awaits_card(found):
            found.monitor.click(found.shot.calibration.grid.centre((0, 0)), Button.DIG)
            self._wait_for(_require_card)
            found = self._find()
        if card := found.shot.calibration.card:
            found.monitor.click(card.button, Button.DIG)
            found = self._wait_for(_require_fresh) or self._find()
        return None if found.shot.state.is_over else found

    def _wait_for(self, check: Callable[[Sighting], None]) -> Sighting | None:
        with suppress(NoBoardError):
            return self._search.wait_for(_ANSWER_SECONDS, check)
        return None


def _awaits_card(found: Sighting) -> bool:
    return found.shot.state.is_over and not found.shot.calibration.card


def _require_card(found: Sighting) -> None:
    if not found.shot.calibration.card:
        raise NoBoardError("Waiting for the score card.")


def _require_fresh(found: Sighting) -> None:
    require_in_view(found)
    if found.shot.state is not State.FRESH:
        raise NoBoardError("Waiting for the new game.")
