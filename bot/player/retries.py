"""Decides when starting afresh has been tried often enough, and words the reason."""

from bot.board import Position
from bot.errors import DesktopError
from bot.player.moves import Decision, Outcome
from calibration.errors import NoBoardError

_MOST_IN_A_ROW = 8
_LONGEST_SECONDS = 6.0
_FEWEST_TRIES = 3  # Even if each is slow.
_MOST_TILES_NAMED = 3
_NO_REACTION = "The game does not react to clicks. Restart it, or reload its page, and try again."
_REASONS = {
    Outcome.LOOK_AGAIN: _NO_REACTION,
    Outcome.IGNORED: _NO_REACTION,
    Outcome.DIG_FLAGGED: (
        "Left clicks plant flags. Turn off the game's flag mode, or reload its page, and try again."
    ),
    Outcome.POINTER_UNSEEN: (
        "The game no longer reacts to the pointer. "
        "Close its dialog, restart it, or reload its page."
    ),
    Outcome.DISTURBED: "The board keeps moving or being covered. Keep it still and in full view.",
    Outcome.WINDOW_CHANGED: "Another window keeps coming over the game. Keep it in full view.",
    Outcome.UNREADABLE: "Some digits are unreadable. Zoom in, or turn off colour filters.",
}


class PointerUnseenError(DesktopError):
    """No tile reacts to the pointer, so a click could land anywhere."""


class ContradictionError(NoBoardError):
    """However often the board is read, no layout of mines fits it."""


class RetryLimit:
    """Counts the loops of one game that have ended badly since it last got any further."""

    def __init__(self) -> None:
        self._most_opened = 0
        self._times: list[float] = []

    def count(self, last: Decision, opened: int, time: float, *, pointer_proved: bool) -> None:
        """Raises PointerUnseenError or NoBoardError when it is time to give up."""
        # Only a new high is progress, since two readings of one board may alternate.
        if opened > self._most_opened:
            self._most_opened, self._times = opened, []
        self._times.append(time)
        tries = len(self._times)
        if last.outcome is Outcome.POINTER_UNSEEN and not pointer_proved and tries > 1:
            raise PointerUnseenError("No tile reacts to the pointer, so none was dug.")
        if last.outcome is Outcome.FLAG_IN_THE_WAY:
            raise NoBoardError(
                f"The tile to dig next, at {place(last.culprits[0])}, has a flag, and in this "
                "game the bot only digs. Take the flag off, and start the bot again."
            )
        too_long = tries >= _FEWEST_TRIES and time - self._times[0] > _LONGEST_SECONDS
        is_incurable = last.outcome is Outcome.DIG_FLAGGED and tries >= _FEWEST_TRIES
        if too_long or is_incurable or tries > _MOST_IN_A_ROW:
            raise _error(last, opened)


def _error(last: Decision, opened: int) -> NoBoardError:
    if last.outcome is Outcome.CONTRADICTED:
        return ContradictionError(
            "No layout of mines fits the numbers as they are read. "
            "Check that the whole board is in view."
        )
    if opened and 0 < len(last.culprits) <= _MOST_TILES_NAMED:
        return NoBoardError(
            f"Clicks do not open the safe tile at {' or at '.join(map(place, last.culprits))}. "
            "Something unseen may lie over it. Dig it by hand, and start the bot again."
        )
    return NoBoardError(_REASONS[last.outcome or Outcome.DISTURBED])


def place(tile: Position) -> str:
    column, row = tile
    return f"column {column}, row {row}"
