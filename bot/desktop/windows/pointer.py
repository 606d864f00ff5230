"""Pointer and key events on Windows."""

import ctypes
import time
from ctypes import wintypes
from typing import Any

from bot.board import Button
from bot.desktop.own_moves import is_near
from bot.desktop.ports import CTRL
from bot.desktop.pyautogui_mouse import PyAutoGuiMouse
from bot.desktop.system import PointerState
from bot.desktop.windows.send_input import send_input
from calibration.geometry import Point

_MAIN_MONITOR_WIDTH, _MAIN_MONITOR_HEIGHT = 0, 1  # Questions to GetSystemMetrics.
_CTRL_KEY = 0x11
_BUTTON_KEYS = (0x01, 0x02, 0x04)
_MODIFIER_KEYS = (0x10, 0x11, 0x12, 0x5B, 0x5C)  # Shift, Ctrl, Alt, and the two Windows keys.
_KEY_IS_DOWN = 0x8000
_PRESS, _RELEASE = 0, 2
_TO_SCAN_CODE = 0
_ECHO_SECONDS = 3.0  # An echo waits until the busy window under the pointer takes its input.
_MOST_MOVES = 4


def virtual_key(key: str) -> int:
    """A letter's code in every layout, also in one that cannot type it. Browsers go by this."""
    return _CTRL_KEY if key == CTRL else ord(key.upper())


class WindowsPointer:
    """Fits `Pointer`.

    Where Windows draws on another system's screen, as under Wine, each of our moves comes back a
    moment later as if from a mouse. Such an echo is not the user's move, though a jump of
    theirs onto the very pixel of a recent click looks the same.
    """

    rounding = 1

    def __init__(self, user32: Any) -> None:
        self._user32 = user32
        self._pyautogui: PyAutoGuiMouse | None = None
        width, height = map(user32.GetSystemMetrics, (_MAIN_MONITOR_WIDTH, _MAIN_MONITOR_HEIGHT))
        self.screen_size: tuple[int, int] = width, height
        self._sent_at: dict[Point, float] = {}
        self._last_target = self._position()

    def use_pyautogui(self) -> None:
        self._pyautogui = PyAutoGuiMouse()

    def state(self) -> PointerState:
        position = self._position()
        return PointerState(
            self._last_target if self._is_echo(position) else position,
            self._any_down(_BUTTON_KEYS),
            self._any_down(_MODIFIER_KEYS),
        )

    def is_ready(self) -> bool:
        return True

    def send(self, target: Point, button: Button | None) -> PointerState:
        before = self.state()
        self._last_target, self._sent_at[target] = target, time.monotonic()
        if self._pyautogui is None:
            # Under Wine, SendInput leaves the real pointer behind while a hook is listening.
            self._user32.SetCursorPos(*target)
            send_input(self._user32, target, button)
            return before
        # pyautogui's click lands wherever the pointer is by then. And a move can stop short at a
        # gap between monitors, or be undone by an echo.
        for _ in range(_MOST_MOVES):
            self._pyautogui.send(target, None)
            if is_near(arrived := self._position(), target, self.rounding):
                self._pyautogui.send(target, button)
                return before
        is_ours = button is None or self._is_echo(arrived)
        return before if is_ours else before._replace(position=arrived)

    def tap(self, key: str) -> None:
        code = virtual_key(key)
        scan_code = self._user32.MapVirtualKeyW(code, _TO_SCAN_CODE)
        for action in (_PRESS, _RELEASE):
            self._user32.keybd_event(code, scan_code, action, 0)

    def _position(self) -> Point:
        place = wintypes.POINT()
        self._user32.GetCursorPos(ctypes.byref(place))
        return place.x, place.y

    def _is_echo(self, position: Point) -> bool:
        sent_at = self._sent_at.get(position)
        return sent_at is not None and time.monotonic() - sent_at < _ECHO_SECONDS

    def _any_down(self, keys: tuple[int, ...]) -> bool:
        return any(self._user32.GetAsyncKeyState(key) & _KEY_IS_DOWN for key in keys)
