"""The overlay, as the coach uses it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from bot.coach.following import Sighting
from bot.coach.marks import Marks
from bot.desktop import RealDesktop
from bot.desktop.ports import Desktop
from bot.overlay.marked_monitor import MarkedMonitor
from bot.overlay.window import NoOverlayError, open_window


class MarkedDesktop:
    """Fits `Desktop`: another one, but for its monitors."""

    def __init__(self, desktop: Desktop, monitors: Sequence[MarkedMonitor]) -> None:
        self._desktop, self.monitors = desktop, monitors

    def __getattr__(self, name: str) -> Any:
        return getattr(self._desktop, name)


class Overlay:
    """To read the game, look at its `desktop`."""

    def __init__(self, desktop: Desktop, monitors: Sequence[MarkedMonitor]) -> None:
        self.desktop: Desktop = MarkedDesktop(desktop, monitors)
        self._monitors = monitors
        self._drawn: tuple[Sighting, Marks] | None = None

    def show(self, sighting: Sighting, marks: Marks) -> None:
        """It costs nothing if these marks are there already."""
        (target,) = (monitor for monitor in self._monitors if monitor is sighting.monitor)
        if self._drawn == (sighting, marks) and target.is_intact:
            return
        for other in self._monitors:
            if other is not target:
                other.clear()
        target.draw(marks, sighting)
        self._drawn = sighting, marks

    def clear(self) -> None:
        for monitor in self._monitors:
            monitor.clear()


@contextmanager
def open_overlay(desktop: RealDesktop) -> Iterator[Overlay]:
    """Raises NoOverlayError."""
    if not desktop.system.can_place_windows:
        raise NoOverlayError("This desktop lets no program place a window over another.")
    blurs = desktop.system.capture_may_blur
    with open_window() as window:
        marked = [
            MarkedMonitor(desktop, it, it.placement, window.show, may_blur=blurs)
            for it in desktop.monitors
        ]
        yield Overlay(desktop, marked)
