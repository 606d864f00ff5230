"""What the user has asked for with the keyboard and the wheel."""

import math

from bot.desktop.system import Heard

HOLD_SECONDS = 0.3
"""How long any key or turn of the wheel holds the clicks. A smooth scroll has ended by then."""

_OWN_KEY_SECONDS = 0.5  # A key that we press is heard within this time.


class UserRequests:
    """Esc stops and P pauses. Any other key, or the wheel, may move the board, so it holds."""

    def __init__(self) -> None:
        self.stop = False
        self._pause_switched_on = self._pause_key_down = self._modifier_held = False
        self._hold_until = self._own_key_until = -math.inf

    @property
    def pause(self) -> bool:
        """Whether the user wants the mouse for themselves.

        A held Shift, Ctrl, Alt or Cmd counts. It changes what our clicks mean, and it comes
        just before a zoom or a change of window.
        """
        return self._pause_switched_on or self._modifier_held

    def hold_clicks(self, now: float) -> bool:
        return self.pause or now < self._hold_until

    def expect_own_key(self, now: float) -> None:
        self._own_key_until = now + _OWN_KEY_SECONDS

    def note_modifier(self, held: bool, now: float) -> None:
        self._modifier_held = held
        if held:
            self._hold_until = now + HOLD_SECONDS

    def note(self, heard: Heard, now: float, *, playing: bool) -> None:
        """P pauses only during play. At other times the user may be typing "minesweeper"."""
        if heard is Heard.PAUSE_UP:
            self._pause_key_down = False
        elif heard is Heard.OTHER_KEY and now < self._own_key_until:
            self._own_key_until = -math.inf
        else:
            self._hold_until = now + HOLD_SECONDS
        if heard is Heard.ESCAPE:
            self.stop = True
        elif heard is Heard.PAUSE_DOWN and not self._pause_key_down:  # A held key repeats.
            self._pause_key_down = True
            self._pause_switched_on = playing and not self._pause_switched_on
