"""Asks looks for their boards, but spares them a search that is likely to be in vain."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection
from typing import NamedTuple

from bot.desktop.ports import Monitor
from bot.looks.look import AnyLook
from calibration.calibrated import Calibration
from calibration.errors import NoBoardError, most_useful
from calibration.pixels import Frame, Pixels

_STEP = 3  # Pixels between those that are compared.
_SMALLEST_CHANGE = 24  # Pixels each way. Less, like a clock's, brings no board and opens no patch.
_SHARE = 0.02  # Of all the time, what a look that can wait may spend in vain on one monitor.
_MOST_OVER_SHARE = 0.8  # Seconds by which it may exceed that share for a while.

_Key = tuple[AnyLook, Monitor]


class _Refusal(NamedTuple):
    error: NoBoardError
    sample: Pixels
    """Of the picture that was searched."""


class ThriftyFinder:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._refusals: dict[_Key, _Refusal] = {}
        self._within_share_at: dict[_Key, float] = defaultdict(lambda: -math.inf)
        """When the searches so far will be no more than their share of the time."""

    def boards(
        self, look: AnyLook, monitor: Monitor, frame: Frame, *, can_wait: bool
    ) -> list[Calibration]:
        """If there are none, `refusal` says why."""
        key = look, monitor
        if last := self._refusals.get(key):
            if can_wait and self._within_share_at[key] - frame.time > _MOST_OVER_SHARE / _SHARE:
                return []
            # Where part of a board is in view, the smallest change may uncover the rest.
            least = _SMALLEST_CHANGE if last.error.saw_nothing or look.is_last_resort else 1
            if _size_of_change(last.sample, frame) < least:
                return []
            del self._refusals[key]
        began = self._now()
        try:
            return look.find(frame.pixels)
        except NoBoardError as error:
            self.refuse(look, monitor, frame, error)
            cost = (self._now() - began) / _SHARE
            self._within_share_at[key] = max(self._within_share_at[key], began) + cost
            return []

    def refuse(self, look: AnyLook, monitor: Monitor, frame: Frame, error: NoBoardError) -> None:
        sample = frame.pixels[::_STEP, ::_STEP].copy()
        self._refusals[look, monitor] = _Refusal(error.bare(), sample)

    def refusal(self, looks: Collection[AnyLook]) -> NoBoardError:
        errors = (it.error for (look, _), it in self._refusals.items() if look in looks)
        return most_useful(errors).bare()


def _size_of_change(sample: Pixels, frame: Frame) -> float:
    """How many rows of pixels differ, or how many columns if those are fewer."""
    now = frame.pixels[::_STEP, ::_STEP]
    if now.shape != sample.shape:
        return math.inf
    differs = now != sample
    return _STEP * min(int(differs.any(axis).sum()) for axis in (0, 1))
