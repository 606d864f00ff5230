"""Pointer and key events by the RemoteDesktop portal, and the pointer's position from the video."""

from collections import deque
from collections.abc import Sequence

from bot.board import Button
from bot.desktop.own_moves import is_near
from bot.desktop.system import PointerState
from bot.desktop.wayland.monitor import SharedMonitor
from bot.desktop.wayland.share import Share
from calibration.geometry import Point, Region

OUT_OF_SIGHT = (-1_000_000, -1_000_000)
"""The position of a pointer that is hidden, or on a monitor that is not shared."""

_BUTTONS = {Button.DIG: 0x110, Button.FLAG: 0x111, Button.CHORD: 0x112}  # Linux's own codes.
_PRESSED, _RELEASED = 1, 0
_MOST_UNREPORTED = 100  # More stopovers than are made between two pictures.


class PortalPointer:
    """Fits `Pointer`. Wayland does not tell which buttons and keys the user holds down."""

    def __init__(self, share: Share, monitors: Sequence[SharedMonitor]) -> None:
        self._share, self._monitors = share, monitors
        areas = [monitor.placement.area for monitor in monitors]
        self.screen_size = max(it.right for it in areas), max(it.bottom for it in areas)
        self.rounding = int(any(monitor.placement.scale != 1 for monitor in monitors))
        self._position = OUT_OF_SIGHT
        self._target: Point | None = None
        self._crossing_to: SharedMonitor | None = None
        self._stopovers: deque[Point] = deque(maxlen=_MOST_UNREPORTED)
        """Places that we passed on the way to a target. They must not look like the user's."""
        self._takes_real_pixels: bool | None = None

    def state(self) -> PointerState:
        self._share.check()
        return PointerState(self._reported(), button_held=False, modifier_held=False)

    def is_ready(self) -> bool:
        return True

    def send(self, target: Point, button: Button | None) -> PointerState:
        monitor = self._monitor_at(target)
        if monitor is None:  # The user has taken the pointer out of sight, and keeps it.
            return self.state()
        monitor.wait_until_current()
        before = self.state()
        if self._takes_real_pixels is None and monitor.placement.scale != 1:
            self._takes_real_pixels = self._try_units(monitor)
            if self._takes_real_pixels is None:
                return self.state()
        self._move(monitor, target)
        if button is not None:
            self._press_and_release("PointerButton", _BUTTONS[button])
        return before

    def tap(self, letter: str) -> None:
        """The layout is unknown, so the desktop finds the key. It presses none if there is none."""
        if self._share.has_keyboard:
            self._press_and_release("KeyboardKeysym", ord(letter))

    def _press_and_release(self, event: str, code: int) -> None:
        """If the session ends in between, the desktop lets go for us."""
        for state in (_PRESSED, _RELEASED):
            self._share.notify(event, "iu", code, state)

    def _monitor_at(self, place: Point) -> SharedMonitor | None:
        return next((it for it in self._monitors if it.placement.area.contains(place)), None)

    def _reported(self) -> Point:
        """On the way to another monitor, the pointer can be on neither for a moment, or on both."""
        places = {monitor: place for monitor in self._monitors if (place := monitor.cursor)}
        if self._crossing_to:
            if self._crossing_to not in places:
                return self._position
            if len(places) > 1:
                places = {self._crossing_to: places[self._crossing_to]}
            else:
                self._crossing_to = None
        place = next(iter(places.values()), OUT_OF_SIGHT)
        if place == self._position:
            return place
        is_stopover = any(is_near(place, it, self.rounding) for it in self._stopovers)
        if not is_stopover or (self._target and is_near(place, self._target, self.rounding)):
            self._position = place
        return self._position

    def _move(self, monitor: SharedMonitor, target: Point) -> None:
        """GNOME takes real pixels, though the portal lets only logical ones through.

        The far part of a scaled monitor is then reached by a stopover, and a relative move.
        """
        area = monitor.placement.area
        scale = monitor.placement.scale if self._takes_real_pixels else 1
        x, y = (target[0] - area.left) * scale, (target[1] - area.top) * scale
        near_x, near_y = min(x, area.width - 1), min(y, area.height - 1)
        self._target = target
        monitor.expect_news(not is_near(monitor.cursor or OUT_OF_SIGHT, target, self.rounding))
        self._move_absolute(monitor, near_x, near_y)
        if (near_x, near_y) != (x, y):
            self._stopovers.append(_place(area, near_x, near_y, scale))
            self._share.notify("PointerMotion", "dd", (x - near_x) / scale, (y - near_y) / scale)

    def _move_absolute(self, monitor: SharedMonitor, x: float, y: float) -> None:
        if monitor.cursor is None:
            self._crossing_to = monitor
        self._share.notify("PointerMotionAbsolute", "udd", monitor.node, x, y)

    def _try_units(self, monitor: SharedMonitor) -> bool | None:
        """Whether a move goes by real pixels, as a trial shows. None if the user interferes."""
        area, scale, start = monitor.placement.area, monitor.placement.scale, monitor.cursor
        # From either place that the trial can end in, it would prove nothing.
        for x, y in ((area.width // 2, area.height // 2), (area.width // 2, area.height // 3)):
            meanings = {_place(area, x, y, 1): False, _place(area, x, y, scale): True}
            if not any(is_near(start or OUT_OF_SIGHT, it, self.rounding) for it in meanings):
                break
        self._stopovers.extend(meanings)
        self._move_absolute(monitor, x, y)
        place = monitor.wait_for_cursor_to_leave(start)
        return next(
            (real for it, real in meanings.items() if is_near(place, it, self.rounding)), None
        )


def _place(area: Region, x: float, y: float, scale: float) -> Point:
    return area.left + round(x / scale), area.top + round(y / scale)
