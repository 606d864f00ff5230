"""Windows: once the process is DPI aware, the pointer moves in true pixels on every monitor."""

import ctypes
from contextlib import ExitStack, suppress

from bot.desktop.system import System
from bot.desktop.trail import is_near
from bot.player.ports import Button
from calibration.geometry import Point

_PER_MONITOR_DPI_AWARE = 2
_MUTEX_ACQUIRED = (0x00, 0x80)  # The second means that its last owner died.
_BUTTON_KEYS = (0x01, 0x02, 0x04)
_KEY_IS_DOWN = 0x8000
_BUTTONS = {Button.DIG: "primary", Button.FLAG: "secondary", Button.CHORD: "middle"}


class Windows(System):
    def __init__(self, cleanup: ExitStack) -> None:
        self._dlls = ctypes.windll  # type: ignore[attr-defined,unused-ignore]
        # Awareness can be set only once, and importing pyautogui sets a weaker kind.
        with suppress(OSError):  # Before Windows 8.1, the weaker kind is all there is.
            self._dlls.shcore.SetProcessDpiAwareness(_PER_MONITOR_DPI_AWARE)
        super().__init__(cleanup)

    def lock(self) -> bool:
        kernel = self._dlls.kernel32
        mutex = kernel.CreateMutexW(None, False, "Local\\minesweeper-bot")
        self._cleanup.callback(kernel.CloseHandle, mutex)
        return kernel.WaitForSingleObject(mutex, 0) in _MUTEX_ACQUIRED

    def button_held(self) -> bool:
        return any(self._dlls.user32.GetAsyncKeyState(key) & _KEY_IS_DOWN for key in _BUTTON_KEYS)

    def send(self, target: Point, button: Button | None) -> Point:
        before = self.position()
        # A first move can stop short, at a gap between monitors.
        self._events._moveTo(*target)
        self._events._moveTo(*target)
        # The click has no place of its own: it lands wherever the pointer is by then.
        if not is_near(arrived := self.position(), target):
            return arrived
        if button is not None:
            self._events._click(*target, self._pyautogui._normalizeButton(_BUTTONS[button]))
        return before
