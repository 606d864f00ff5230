"""macOS's parts, put together, each behind its permission."""

import os
import tempfile
from contextlib import ExitStack
from enum import Enum
from pathlib import Path

from bot.desktop.errors import MachineError
from bot.desktop.libraries import load
from bot.desktop.macos.listener import MacListener
from bot.desktop.macos.pointer import MacPointer
from bot.desktop.macos.stack import MacStack
from bot.desktop.mss_capture import MssCapture
from bot.desktop.system import Capture, Check, InputListener, Status, System
from calibration.geometry import Region

_MOST_MONITORS = 32


class _Permission(Enum):
    """Named as in Quartz's functions. The value is its name in System Settings."""

    ScreenCapture = "Screen Recording"
    PostEvent = "Accessibility"
    ListenEvent = "Input Monitoring"


class MacOS(System):
    pointer: MacPointer
    hover_needs_focus = True

    def __init__(self, cleanup: ExitStack) -> None:
        self._cleanup = cleanup
        self._quartz, self._app_kit = load("Quartz"), load("AppKit")
        self._terminal = self._app_kit.NSWorkspace.sharedWorkspace().frontmostApplication()
        self.pointer = MacPointer(self._quartz)
        self.window_stack = MacStack(self._quartz, self._monitors())

    def open_capture(self) -> Capture:
        self._require(_Permission.ScreenCapture, "macOS shows the bot only the wallpaper.")
        return MssCapture(self._cleanup, areas=self._monitors())

    def open_listener(self) -> InputListener:
        self._require(_Permission.ListenEvent, "macOS does not let the bot hear keys.")
        return MacListener(self._quartz, self._cleanup)

    def use_pyautogui(self) -> None:
        self.pointer.use_pyautogui()

    def require_clicking(self) -> None:
        self._require(_Permission.PostEvent, "macOS does not let the bot click.")

    def lock(self) -> bool:
        import fcntl  # Windows has no such module, and its tests import this one.

        path = Path(tempfile.gettempdir(), f"minesweeper-bot-{os.getuid()}.lock")
        try:
            fcntl.flock(self._cleanup.enter_context(path.open("a")), fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def focus_terminal(self) -> None:
        if self._terminal is not None:
            at_once = self._app_kit.NSApplicationActivateIgnoringOtherApps
            self._terminal.activateWithOptions_(at_once)

    def own_checks(self) -> list[Check]:
        if missing := [each for each in _Permission if not self._is_granted(each)]:
            detail = f"Not granted: {', '.join(each.value for each in missing)}."
            return [Check("permissions", Status.WARNING, detail, _how_to_grant(*missing))]
        return [Check("permissions", Status.OK, "All three are granted.")]

    def no_board_remedy(self) -> str:
        remedy = _how_to_grant(_Permission.ScreenCapture)
        return f"If it is in view, macOS may be hiding it. {remedy}"

    def no_hover_remedy(self) -> str:
        """Accessibility was granted, or play would not have begun."""
        return "Show the game's header, and close any dialog that keeps the browser inactive."

    def _monitors(self) -> list[Region]:
        """mss swaps the width and height of a rotated monitor, which Quartz has swapped already."""
        _, displays, _ = self._quartz.CGGetActiveDisplayList(_MOST_MONITORS, None, None)
        return [
            Region(*map(int, (it.origin.x, it.origin.y, it.size.width, it.size.height)))
            for it in map(self._quartz.CGDisplayBounds, displays or ())
        ]

    def _require(self, permission: _Permission, cause: str) -> None:
        if not self._is_granted(permission):
            raise MachineError(cause, _how_to_grant(permission))

    def _is_granted(self, permission: _Permission) -> bool:
        """Asking for a permission is what lists the terminal in System Settings."""
        preflight = getattr(self._quartz, f"CGPreflight{permission.name}Access", None)
        if preflight is None:  # Older systems cannot be asked.
            return True
        return bool(preflight() or getattr(self._quartz, f"CGRequest{permission.name}Access")())


def _how_to_grant(*permissions: _Permission) -> str:
    names = " and ".join(permission.value for permission in permissions)
    return (
        f"Allow your terminal under System Settings > Privacy & Security > {names}, "
        "then quit the terminal and open it again."
    )
