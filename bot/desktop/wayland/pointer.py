"""Pointer and key events by the RemoteDesktop portal, and the pointer's position from the video."""

import math
from collections import deque
from collections.abc import Sequence

from bot.board import Button
from bot.desktop.own_moves import is_near
from bot.desktop.ports import CTRL
from bot.desktop.system import PointerState, strokes
from bot.desktop.wayland.errors import PointerElsewhereError
from bot.desktop.wayland.monitor import SharedMonitor
from bot.desktop.wayland.share import Share
from calibration.geometry import Point, Region

OUT_OF_SIGHT = (-1_000_000, -1_000_000)
"""The position of a pointer that is hidden, or on a monitor that is not shared."""

_BUTTONS = {Button.DIG: 0x110, Button.FLAG: 0x111}  # Linux's own codes.
_CTRL_SYMBOL = 0xFFE3
_MOST_UNREPORTED = 200  # More places than the pointer is sent to between two pictures.
_TRIALS = ((4, 5), (6, 4))  # Divisors of width and height. No scale turns one into the other.
_PLASMA_SCALES = [percent / 100 for percent in range(50, 301, 5)]


class PortalPointer:
    """Fits `Pointer`. Wayland does not tell which buttons and keys the user holds down."""

    rounding = 0  # A position near our last target is given as that target.

    def __init__(self, share: Share, monitors: Sequence[SharedMonitor]) -> None:
        self._share, self._monitors = share, monitors
        areas = [monitor.placement.area for monitor in monitors]
        self.screen_size = max(it.right for it in areas), max(it.bottom for it in areas)
        self._position = OUT_OF_SIGHT
        self._crossing_to: SharedMonitor | None = None
        self._path: deque[Point] = deque(maxlen=_MOST_UNREPORTED)
        """The last places that we have sent the pointer to, or through. It ends on a target."""
        self._factors: dict[SharedMonitor, float] = {}
        """How many of the portal's units make one of ours."""
        self._tolerance = 0

    def state(self) -> PointerState:
        self._share.check()
        self._position = self._explained(self._reported())
        return PointerState(self._position, button_held=False, modifier_held=False)

    def is_ready(self) -> bool:
        return True

    def send(self, target: Point, button: Button | None) -> PointerState:
        monitor = next((it for it in self._monitors if it.placement.area.contains(target)), None)
        if monitor is None:  # The user has taken the pointer out of sight, and keeps it.
            return self.state()
        monitor.wait_until_current()
        before = self.state()
        if monitor not in self._factors and not self._learn_factor(monitor):
            return self.state()
        self._move(monitor, target)
        # If the session ends while a button or a key is down, the desktop lets go for us.
        for which, goes_down in strokes(button) if button else ():
            self._share.notify("PointerButton", "iu", _BUTTONS[which], int(goes_down))
        return before

    def tap(self, key: str) -> None:
        """The layout is unknown, so the desktop finds the key. It presses none if there is none."""
        if self._share.has_keyboard:
            symbol = _CTRL_SYMBOL if key == CTRL else ord(key)
            for goes_down in (True, False):
                self._share.notify("KeyboardKeysym", "iu", symbol, int(goes_down))

    def _reported(self) -> Point:
        """On the way to another monitor, the pointer can be on neither for a moment, or on both."""
        places = {monitor: place for monitor in self._monitors if (place := monitor.cursor)}
        if not self._crossing_to:
            return next(iter(places.values()), OUT_OF_SIGHT)
        place = places.get(self._crossing_to, self._position)
        if places.keys() == {self._crossing_to}:
            self._crossing_to = None
        return place

    def _explained(self, place: Point) -> Point:
        """A place that we have only passed is no news, and must not look like the user's."""
        if self._path and is_near(place, self._path[-1], self._tolerance):
            return self._path[-1]
        if place == self._position or any(is_near(place, it, self._tolerance) for it in self._path):
            return self._position
        return place

    def _move(self, monitor: SharedMonitor, target: Point) -> None:
        """GNOME takes real pixels, though the portal lets only logical ones through.

        The far part of a scaled monitor is then reached by a stopover, and a relative move.
        """
        area, factor = monitor.placement.area, self._factors[monitor]
        x, y = (target[0] - area.left) * factor, (target[1] - area.top) * factor
        near_x, near_y = min(x, area.width - 1), min(y, area.height - 1)
        monitor.expect_news(not is_near(monitor.cursor or OUT_OF_SIGHT, target, self._tolerance))
        self._move_absolute(monitor, near_x, near_y)
        if (near_x, near_y) != (x, y):
            self._path.append(_place(area, near_x, near_y, factor))
            self._share.notify("PointerMotion", "dd", (x - near_x) / factor, (y - near_y) / factor)
        self._path.append(target)

    def _move_absolute(self, monitor: SharedMonitor, x: float, y: float) -> None:
        if monitor.cursor is None:
            self._crossing_to = monitor
        self._share.notify("PointerMotionAbsolute", "udd", monitor.node, x, y)

    def _learn_factor(self, monitor: SharedMonitor) -> bool:
        """See where a trial move ends. Returns False if the user interferes.

        The portal's documents say logical pixels. But GNOME takes real ones, and Plasma 5, which
        does take logical ones, gives the monitor's size in real ones and keeps its scale to itself.
        """
        area, scale = monitor.placement.area, monitor.placement.scale
        factors = [1, scale] if scale != 1 else [1 / it for it in _PLASMA_SCALES]
        for across, down in _TRIALS:  # The first shows nothing if the pointer is there already.
            x, y, start = area.width // across, area.height // down, monitor.cursor
            self._move_absolute(monitor, x, y)
            if (place := monitor.wait_for_cursor_to_leave(start)) is None:
                continue
            _, factor = min((math.dist(place, _place(area, x, y, it)), it) for it in factors)
            tolerance = 0 if factor == scale == 1 else math.ceil(1 / factor)
            if not is_near(place, _place(area, x, y, factor), tolerance):
                return False
            self._factors[monitor], self._tolerance = factor, max(tolerance, self._tolerance)
            self._path.append(place)
            return True
        raise PointerElsewhereError


def _place(area: Region, x: float, y: float, factor: float) -> Point:
    return area.left + round(x / factor), area.top + round(y / factor)
