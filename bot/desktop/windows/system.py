"""Windows' parts, put together."""

import ctypes
from contextlib import ExitStack, suppress

from bot.desktop.mss_capture import MssCapture
from bot.desktop.system import Capture, InputListener, System
from bot.desktop.windows.listener import WindowsListener
from bot.desktop.windows.pointer import WindowsPointer
from bot.desktop.windows.stack import WindowsStack

_PER_MONITOR_DPI_AWARE = 2
_MUTEX_ACQUIRED = (0x00, 0x80)  # The second means that its last owner died.


class Windows(System):
    pointer: WindowsPointer

    def __init__(self, cleanup: ExitStack) -> None:
        self._cleanup = cleanup
        self._dlls = ctypes.windll  # type: ignore[attr-defined,unused-ignore]
        # Awareness can be set only once, and importing pyautogui sets a weaker kind.
        with suppress(OSError):  # Before Windows 8.1, the weaker kind is all there is.
            self._dlls.shcore.SetProcessDpiAwareness(_PER_MONITOR_DPI_AWARE)
        self._first_window = self._dlls.user32.GetForegroundWindow()
        self.pointer = WindowsPointer(self._dlls.user32)
        self.window_stack = WindowsStack(self._dlls)
        # Wine puts a click wherever the pointer is by then, whatever place SendInput names.
        self.click_can_stray = hasattr(self._dlls.ntdll, "wine_get_version")

    def open_capture(self) -> Capture:
        return MssCapture(self._cleanup)

    def open_listener(self) -> InputListener:
        return WindowsListener(self._dlls.user32, self._cleanup)

    def use_pyautogui(self) -> None:
        self.pointer.use_pyautogui()
        self.click_can_stray = True

    def lock(self) -> bool:
        kernel = self._dlls.kernel32
        mutex = kernel.CreateMutexW(None, False, "Local\\minesweeper-bot")
        self._cleanup.callback(kernel.CloseHandle, mutex)
        return kernel.WaitForSingleObject(mutex, 0) in _MUTEX_ACQUIRED

    def focus_terminal(self) -> None:
        self._dlls.user32.SetForegroundWindow(self._first_window)

    def no_hover_remedy(self) -> str:
        return "If the browser runs as administrator, start it again as an ordinary user."
