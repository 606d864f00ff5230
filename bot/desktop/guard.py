"""The user always wins: every event that we send passes here, and none once they say stop."""

import math
import time

from bot.board import Button
from bot.desktop.errors import MachineError
from bot.desktop.own_moves import OwnMoves
from bot.desktop.reach import ProvedReach
from bot.desktop.requests import UserRequests
from bot.desktop.system import Heard, InputListener, Pointer, PointerState
from bot.errors import StoppedError
from calibration.geometry import Point

_REST_SECONDS = 0.25
"""A pointer that has been still for this long has been let go."""

_FRESH_SECONDS = 0.002
"""A look at the pointer as recent as this need not be repeated before a click."""

_KEY_LAG_SECONDS = 0.03
"""Keys come by another route than the position, so a P can be heard after the move that
followed it."""

_LONGEST_CLICK_SECONDS = 3.0
_SHORTEST_SLEEP_SECONDS = 0.00005  # It leaves the core to the window manager.


class Guard:
    """Shares the pointer with the user. A stop is final."""

    def __init__(self, pointer: Pointer, listener: InputListener | None) -> None:
        self._pointer, self._listener = pointer, listener
        width, height = pointer.screen_size
        self._corners = {(x, y) for x in (0, width - 1) for y in (0, height - 1)}
        start = pointer.state().position
        # Our moves are checked off twice, since the two sources lag by different amounts.
        self._moves_to_poll = OwnMoves(start, pointer.rounding)
        self._moves_to_hear = OwnMoves(start)
        self._requests = UserRequests()
        self._looked_at = self._touched_at = -math.inf
        self._playing = False
        self._lent_to_user = False
        """Since a pause, the user may move the pointer until we next use it."""
        self._stop_reason = ""

    @property
    def paused(self) -> bool:
        self._judge_move(self._listen())
        return self._requests.hold_clicks(time.monotonic())

    def check(self) -> None:
        """Raise StoppedError if the user has stopped the bot."""
        self._judge_move(self._observe(self._pointer.state()))
        self._raise_if_stopped()

    def take(self) -> bool:
        """Claim the pointer, unless the user has a hand on it."""
        self.check()
        if self._pointer.state().button_held:
            self._touched_at = time.monotonic()
        if self.paused or time.monotonic() - self._touched_at < _REST_SECONDS:
            return False
        self._playing, self._lent_to_user = True, False
        return True

    def release(self) -> None:
        self._playing = False

    def send(self, target: Point, button: Button | None, reach: ProvedReach) -> None:
        """Move, and click if given a button. Raises StoppedError instead.

        Nothing is sent if the user has paused meanwhile. The player notices that by `paused`.
        """
        if time.monotonic() - self._looked_at > _FRESH_SECONDS:
            self.check()
        self._raise_if_stopped()
        self.wait_for_last_click()
        if not reach.covers(target):
            self._moves_to_hear.add(target)
            self._yield_to_user(reach.extend_to(target, self._pointer, self._moves_to_poll))
            self._raise_if_stopped()
        if self._requests.hold_clicks(time.monotonic()):
            return
        self._moves_to_hear.add(target)
        moved_to = self._observe(self._pointer.send(target, button))
        self._moves_to_poll.add(target)
        self._yield_to_user(moved_to)
        self._lent_to_user = self._requests.pause

    def tap(self, key: str) -> None:
        self.check()
        self.wait_for_last_click()  # It moves the focus.
        if not self._requests.pause:  # With Ctrl down, R would reload the page.
            self._requests.expect_own_key(time.monotonic())
            self._pointer.tap(key)

    def wait_for_last_click(self) -> None:
        """A window manager may hold a click for a moment, and move windows meanwhile."""
        deadline = time.monotonic() + _LONGEST_CLICK_SECONDS
        while not self._pointer.is_ready():
            if time.monotonic() > deadline:
                self._stop_reason = "Stopped because a mouse button stays down."
            time.sleep(_SHORTEST_SLEEP_SECONDS)
            self.check()

    def _yield_to_user(self, moved_to: Point | None) -> None:
        """A user whose move came at the last instant gets their pointer back."""
        self._judge_move(moved_to)
        if moved_to and self._stop_reason and self._pointer.is_ready():
            self._pointer.send(moved_to, None)

    def _observe(self, state: PointerState) -> Point | None:
        """Take in all that has happened. Returns where the user has moved to, if they have."""
        self._looked_at = time.monotonic()
        self._requests.note_modifier(state.modifier_held, self._looked_at)
        heard_move = self._listen()
        return (
            heard_move if self._moves_to_poll.explain_position(state.position) else state.position
        )

    def _listen(self) -> Point | None:
        """Like `_observe`, with no round trip to the display."""
        moved_to = None
        for event in self._poll():
            if isinstance(event, Heard):
                self._requests.note(event, time.monotonic(), playing=self._playing)
            elif not self._moves_to_hear.explain_move(event):
                moved_to = event
            self._lent_to_user |= self._requests.pause
        self._lent_to_user |= self._requests.pause
        return moved_to

    def _poll(self) -> list[Heard | Point]:
        try:
            return self._listener.poll() if self._listener else []
        except MachineError:
            self._stop_reason = "Stopped because Esc can no longer be heard. Start the bot again."
            return []

    def _judge_move(self, moved_to: Point | None) -> None:
        if moved_to is None:
            return
        self._touched_at = time.monotonic()
        if not self._stop_reason and self._reason_to_stop(moved_to):
            time.sleep(_KEY_LAG_SECONDS)
            self._observe(self._pointer.state())
            self._stop_reason = self._reason_to_stop(moved_to)

    def _reason_to_stop(self, moved_to: Point) -> str:
        """Why this move of the user's stops the bot. Empty if it does not."""
        if self._requests.pause:
            return ""
        if moved_to in self._corners:
            return "Stopped by the pointer in a corner of the screen."
        if self._playing and not self._lent_to_user:
            return "Stopped because the mouse was moved."
        return ""

    def _raise_if_stopped(self) -> None:
        if self._requests.stop:
            raise StoppedError("Stopped by Esc.")
        if self._stop_reason:
            raise StoppedError(self._stop_reason)
