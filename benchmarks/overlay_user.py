"""A user who knows nothing of the game, and clicks the overlay's ticks and buttons."""

import os
import subprocess
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

import mss
import numpy as np

from bot.overlay.caption import BUTTON
from calibration.geometry import Point, Region
from calibration.inks import INK_PIXELS, SAFE, as_pixel
from calibration.pixels import COLOUR_BITS, Pixels, Spots

# All in seconds.
_PATIENCE = 30
_POLL, _QUICK_POLL = 0.05, 0.01
_STILL = 0.4
_AIM = 0.05
_PAINTING = 0.2

_NOT_FOLLOWED = "The overlay does not follow the game."

_Found = TypeVar("_Found")


class _Change(NamedTuple):
    time: float
    spots: Spots
    of_marks: Spots


class User:
    """Made by `user_at`."""

    def __init__(self, display: str, screen: mss.MSS) -> None:
        self._display, self._screen = display, screen

    def look(self, region: Region | None = None) -> Pixels:
        shot = self._screen.grab(region._asdict() if region else self._screen.monitors[0])
        pixels: Pixels = np.frombuffer(shot.raw, "<u4").reshape(shot.height, shot.width)
        return pixels & COLOUR_BITS

    def look_when_painted(self) -> Pixels:
        """Under a compositor, a new mark's shape can show old pixels for a frame or so."""
        looks = deque([self.look()], maxlen=2)

        def is_still() -> bool:
            time.sleep(_PAINTING)
            looks.append(self.look())
            return np.array_equal(looks[0], looks[1])

        wait_for(is_still)
        return looks[-1]

    def mark(self) -> Point | None:
        """A pixel of the first tick, so that a click there has to pass through the overlay."""
        return self._first(SAFE)

    def button(self) -> Point | None:
        """The caption's first button."""
        return self._first(BUTTON)

    def _first(self, ink: str) -> Point | None:
        rows, columns = np.nonzero(self.look() == as_pixel(ink))
        return (int(columns[0]), int(rows[0]) + 2) if len(rows) else None

    def click(self, point: Point, button: int = 1) -> None:
        # Mutter can drop a click that comes in the same instant as the pointer, overlay or not.
        aim = "mousemove", *map(str, point), "sleep", str(_AIM)
        # By default xdotool sleeps after a click, which would hide part of the overlay's delay.
        command = ["xdotool", *aim, "click", "--delay", "0", str(button)]
        subprocess.run(command, env=os.environ | {"DISPLAY": self._display}, check=True)

    def ask_for_a_mark(self) -> Point:
        """Press the caption's first button, More, until there is a tick."""
        while not (mark := self.mark()):
            self.click(wait_for(self.button))
            self.look_when_painted()
        return mark

    def marks_to_dig(self, is_over: Callable[[], bool]) -> Iterator[Point]:
        """Each new mark as it comes, for the caller to click."""
        last = None

        def is_news() -> Point | bool | None:
            return is_over() or ((mark := self.mark()) != last and mark)

        while isinstance(last := wait_for(is_news), tuple):
            yield last

    def time_a_click(self, point: Point, field: Region, is_answered: Callable[[], bool]) -> float:
        """Seconds from the last change of the tiles to the last change of the marks.

        That is negative if the marks were up while the game's animation still ran.
        """
        changes = list(self._changes_after_a_click(point, field, is_answered))
        # A compositor may show stale pixels where a mark is about to be. Those are not the game's.
        ever_marked = np.concatenate([change.of_marks for change in changes])
        of_tiles = (it for it in changes if not np.isin(it.spots, ever_marked).all())
        of_marks = (it for it in changes if len(it.of_marks))
        return max(it.time for it in of_marks) - max(it.time for it in of_tiles)

    def _changes_after_a_click(
        self, point: Point, field: Region, is_answered: Callable[[], bool]
    ) -> Iterator[_Change]:
        before = self.look(field).ravel()
        self.click(point)
        start = now = changed_at = time.monotonic()
        while now - changed_at < _STILL or not is_answered():
            if now - start > _PATIENCE:
                raise TimeoutError(_NOT_FOLLOWED)
            now, after = time.monotonic(), self.look(field).ravel()
            if len(spots := np.flatnonzero(before != after)):
                is_ink = np.isin(before[spots], INK_PIXELS) | np.isin(after[spots], INK_PIXELS)
                yield _Change(changed_at := now, spots, spots[is_ink])
            before = after
            time.sleep(_QUICK_POLL)


@contextmanager
def user_at(display: str) -> Iterator[User]:
    with mss.MSS(display=display) as screen:
        yield User(display, screen)


def wait_for(condition: Callable[[], _Found | None]) -> _Found:
    deadline = time.monotonic() + _PATIENCE
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(_NOT_FOLLOWED)
        time.sleep(_POLL)
    return found
