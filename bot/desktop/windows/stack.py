"""The top-level windows of Windows."""

import ctypes
from collections.abc import Sequence
from ctypes import wintypes
from typing import Any

from bot.desktop.ports import DesktopWindow
from calibration.geometry import Point, Region

_TOP_LEVEL = 2  # A question to GetAncestor.
_NEXT_IN_FRONT = 3  # To GetWindow.
_EXTENDED_STYLE = -20  # To GetWindowLong.
_LETS_CLICKS_THROUGH = 0x80020  # LAYERED and TRANSPARENT, as overlays and pointer halos are.
_CLOAKED = 14  # To DwmGetWindowAttribute: "visible", but on another desktop or suspended.
_MOST_WINDOWS = 10_000  # The order can change during the walk, which could then go round.


class WindowsStack:
    """Fits `WindowStack`."""

    def __init__(self, dlls: Any) -> None:
        self._user32, self._dwm = dlls.user32, dlls.dwmapi

    def at(self, place: Point) -> DesktopWindow | None:
        part = self._user32.WindowFromPoint(wintypes.POINT(*place))
        return self._window(self._user32.GetAncestor(part, _TOP_LEVEL))

    def before(self, number: int) -> Sequence[DesktopWindow]:
        found = []
        for _ in range(_MOST_WINDOWS):
            if not (number := self._user32.GetWindow(number, _NEXT_IN_FRONT)):
                break
            if self._is_shown(number) and (window := self._window(number)):
                found.append(window)
        return found

    def _is_shown(self, number: int) -> bool:
        if not self._user32.IsWindowVisible(number):
            return False
        style, cloaked = self._user32.GetWindowLongW(number, _EXTENDED_STYLE), ctypes.c_uint32()
        self._dwm.DwmGetWindowAttribute(
            number, _CLOAKED, ctypes.byref(cloaked), ctypes.sizeof(cloaked)
        )
        return not cloaked.value and style & _LETS_CLICKS_THROUGH != _LETS_CLICKS_THROUGH

    def _window(self, number: int) -> DesktopWindow | None:
        box = wintypes.RECT()
        if not self._user32.GetWindowRect(number, ctypes.byref(box)):
            return None
        area = Region(box.left, box.top, box.right - box.left, box.bottom - box.top)
        return DesktopWindow(number, area)
