"""Decides when starting afresh has been tried often enough, and words the reason."""

from bot.errors import DesktopError
from bot.player.moves import Outcome
from calibration.errors import NoBoardError

_MOST_IN_A_ROW = 8
_LONGEST_SECONDS = 6.0
_DEAF = "The game does not react to clicks. Reload its page, and try again."
_REASONS = {
    Outcome.LOOK_AGAIN: _DEAF,
    Outcome.IGNORED: _DEAF,
    Outcome.NO_HOVER: "The game no longer reacts to the pointer. Reload its page, and try again.",
    Outcome.DISTURBED: "The board keeps moving or being covered. Keep it still and in full view.",
    Outcome.UNREADABLE: "Some digits are unreadable. Zoom in, or turn off colour filters.",
    Outcome.CONTRADICTED: (
        "No layout of mines fits the numbers as they are read. "
        "Check that the whole board is in view and that --mines, if given, is right."
    ),
}


class NoHoverError(DesktopError):
    """Hovering over a tile does not light it, so a click could land anywhere."""


class Setbacks:
    """The stints of one game that have ended badly since a tile was last opened."""

    def __init__(self) -> None:
        self._opened = 0
        self._times: list[float] = []

    def note(self, outcome: Outcome, opened: int, time: float, *, pointer_proved: bool) -> None:
        """Raises NoHoverError or NoBoardError when it is time to give up."""
        if opened and opened != self._opened:
            self._opened, self._times = opened, []
        self._times.append(time)
        if outcome is Outcome.NO_HOVER and not pointer_proved and len(self._times) > 1:
            raise NoHoverError("No tile lights up under the pointer, so none was clicked.")
        too_long = len(self._times) > 2 and time - self._times[0] > _LONGEST_SECONDS
        if too_long or len(self._times) > _MOST_IN_A_ROW:
            raise NoBoardError(_REASONS[outcome])
