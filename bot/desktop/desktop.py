"""The real desktop, as the player's ports describe it."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.board import Button
from bot.desktop.choice import open_system
from bot.desktop.errors import MachineError
from bot.desktop.guard import Guard
from bot.desktop.placement import MonitorPlacement
from bot.desktop.ports import DesktopWindow
from bot.desktop.reach import ProvedReach
from bot.desktop.signals import Signals
from bot.desktop.system import System
from bot.errors import DesktopError
from calibration.geometry import Point, Region
from calibration.pixels import Pixels

_WATCH_SECONDS = 0.01
"""How long a sleep goes without looking for a stop."""

_LONGEST_REUSE = 0.02
"""Seconds for which a picture stands while nothing is drawn. A desktop may fail to tell."""

_TAKEN = "Another minesweeper-bot is playing on this display. Stop it first."


class _Picture(NamedTuple):
    pixels: Pixels
    place: tuple[MonitorPlacement, Region]
    expires: float


@contextmanager
def open_desktop(
    *, control: bool = True, pyautogui: bool = False, tell: Callable[[str], None] = lambda _: None
) -> Iterator["RealDesktop"]:
    """Open this machine's desktop. Raises DesktopError, with the remedy, if it cannot be used.

    Without control it only looks: it takes no lock, hears no keys and can send no event.
    `tell` is given what the user should know before a dialog of the system's appears.
    """
    with ExitStack() as cleanup:
        signals = Signals(cleanup)
        system = open_system(cleanup)
        if pyautogui:
            system.use_pyautogui()
        if control:
            system.require_clicking()
            if not system.lock():
                raise DesktopError(_TAKEN)
        system.ask_consent(tell, control=control)
        yield RealDesktop(system, signals, control=control)


class RealDesktop:
    """Fits `Desktop`. Made by `open_desktop`."""

    def __init__(self, system: System, signals: Signals, *, control: bool) -> None:
        self.warnings: list[str] = []
        """Sentences to show before the first click."""
        self.system = system
        self.hover_needs_focus = system.hover_needs_focus
        self._signals = signals
        self._guard = self._take_control() if control else None
        self._screen = system.open_capture()
        self._drawing = system.open_drawing_watch() if control else None
        self._last: _Picture | None = None
        self.monitors = [RealMonitor(self, placement) for placement in self._screen.placements]

    @property
    def paused(self) -> bool:
        with self._signals.held_back():
            return self._guard is not None and self._guard.paused

    def now(self) -> float:
        return time.perf_counter()

    def sleep(self, seconds: float) -> None:
        end = self.now() + seconds
        self._check()
        while (left := end - self.now()) > 0:
            time.sleep(min(left, _WATCH_SECONDS))
            self._check()

    def wait_for_drawing(self, seconds: float) -> None:
        end = self.now() + seconds
        while self._drawing and (left := end - self.now()) > 0:
            self._check()
            if self._drawing.wait(min(left, _WATCH_SECONDS)):
                return

    def take_pointer(self) -> bool:
        with self._signals.held_back():
            return self._control().take()

    def release_pointer(self) -> None:
        if self._guard is not None:
            self._guard.release()

    def focus_terminal(self) -> None:
        with self._signals.held_back():
            self.system.focus_terminal()

    def press_key(self, key: str) -> None:
        with self._signals.held_back():
            self._control().tap(key)

    def pointer(self) -> tuple["RealMonitor", Point]:
        """The monitor that the pointer is on, and the capture pixel under it."""
        with self._signals.held_back():
            position = self.system.pointer.state().position
        for monitor in self.monitors:
            if monitor.placement.area.contains(position):
                return monitor, monitor.placement.to_pixel(position)
        raise DesktopError(f"The pointer is on no monitor. {self.system.no_pointer_remedy()}")

    def _take_control(self) -> Guard:
        try:
            listener = self.system.open_listener()
        except MachineError as error:
            listener = None
            self.warnings.append(
                f"Esc and P cannot be heard, so move the mouse to stop the bot's clicks. {error}"
            )
        return Guard(self.system.pointer, listener)

    def _control(self) -> Guard:
        if self._guard is None:
            raise DesktopError("This desktop was opened only to look. Use `play` to click.")
        return self._guard

    def _check(self) -> None:
        with self._signals.held_back():
            if self._guard is not None:
                self._guard.check()

    def _capture(self, placement: MonitorPlacement, region: Region) -> Pixels:
        with self._signals.held_back():
            if self._drawing is None:
                return self._screen.grab(placement, region)
            last, now, is_drawn = self._last, self.now(), self._drawing.forget()
            if is_drawn or last is None or last.place != (placement, region) or now > last.expires:
                pixels = self._screen.grab(placement, region)
                last = self._last = _Picture(pixels, (placement, region), now + _LONGEST_REUSE)
            return last.pixels

    def _window_at(self, place: Point) -> DesktopWindow | None:
        with self._signals.held_back():
            self._control().wait_for_last_click()
            return self.system.window_stack.at(place) if self.system.window_stack else None

    def _windows_before(self, number: int) -> Sequence[DesktopWindow]:
        with self._signals.held_back():
            return self.system.window_stack.before(number) if self.system.window_stack else ()

    def _send(self, monitor: "RealMonitor", point: Point, button: Button | None) -> None:
        # No system refuses such a point: it would click another monitor, or the screen's edge.
        if not monitor.bounds.contains(point):
            raise DesktopError(f"{point} is off the monitor. Bring the whole game into view.")
        with self._signals.held_back():
            self._control().send(monitor.placement.to_pointer(point), button, monitor._reach)


@dataclass(frozen=True)
class RealMonitor:
    """Fits `Monitor`."""

    _desktop: RealDesktop
    placement: MonitorPlacement
    _reach: ProvedReach = field(default_factory=ProvedReach)

    @property
    def bounds(self) -> Region:
        return self.placement.bounds

    def capture(self, region: Region) -> Pixels:
        return self._desktop._capture(self.placement, region)

    def move(self, point: Point) -> None:
        self._desktop._send(self, point, None)

    def click(self, point: Point, button: Button) -> None:
        self._desktop._send(self, point, button)

    def window_at(self, point: Point) -> DesktopWindow | None:
        window = self._desktop._window_at(self.placement.to_pointer(point))
        return window and self._in_pixels(window)

    def windows_before(self, window: DesktopWindow) -> Sequence[DesktopWindow]:
        return [self._in_pixels(it) for it in self._desktop._windows_before(window.number)]

    def _in_pixels(self, window: DesktopWindow) -> DesktopWindow:
        return DesktopWindow(window.number, self.placement.to_region(window.area))
