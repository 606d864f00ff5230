"""Asks looks for their boards, but spares them a search that is likely to be in vain."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from bot.desktop.ports import Monitor
from bot.looks.look import AnyLook
from calibration.calibrated import Calibration
from calibration.errors import NoBoardError, most_useful
from calibration.pixels import Frame

_FEWEST_SPARED = 4  # So many searches that other looks were spared pay for one of the last resort.
_LONGEST_PAUSE = 5.0  # Seconds between two of those, on a screen that never stands still.


class _Refusal(NamedTuple):
    error: NoBoardError
    fingerprint: bytes
    time: float
    spared: int
    """The finder's count at that time."""


class ThriftyFinder:
    """No look searches the same picture twice, and a slow one waits until there is time for it."""

    def __init__(self) -> None:
        self._refusals: dict[tuple[AnyLook, Monitor], _Refusal] = {}
        self._spared = 0

    def boards(
        self, look: AnyLook, monitor: Monitor, frame: Frame, *, may_put_off: bool
    ) -> list[Calibration]:
        """If there are none, `refusal` says why."""
        if last := self._refusals.get((look, monitor)):
            is_paid_for = self._spared - last.spared >= _FEWEST_SPARED
            if may_put_off and not is_paid_for and frame.time - last.time < _LONGEST_PAUSE:
                return []
            if _fingerprint(frame) == last.fingerprint:
                self._spared += not look.is_last_resort
                return []
            del self._refusals[look, monitor]
        try:
            return look.find(frame.pixels)
        except NoBoardError as error:
            self.refuse(look, monitor, frame, error)
            return []

    def refuse(self, look: AnyLook, monitor: Monitor, frame: Frame, error: NoBoardError) -> None:
        refusal = _Refusal(error.bare(), _fingerprint(frame), frame.time, self._spared)
        self._refusals[look, monitor] = refusal

    def refusal(self, looks: Collection[AnyLook]) -> NoBoardError:
        errors = (it.error for (look, _), it in self._refusals.items() if look in looks)
        return most_useful(errors).bare()


def _fingerprint(frame: Frame) -> bytes:
    """The sum of each row and of each column."""
    return b"".join(frame.pixels.sum(axis, np.uint32).tobytes() for axis in (0, 1))
