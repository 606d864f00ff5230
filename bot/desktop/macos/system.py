"""macOS's parts, put together, each behind its permission."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

from bot.desktop.errors import MachineError
from bot.desktop.libraries import load
from bot.desktop.macos.listener import MacListener
from bot.desktop.macos.permissions import Permission, Permissions, how_to_grant
from bot.desktop.macos.pointer import MacPointer
from bot.desktop.macos.stack import MacStack
from bot.desktop.mss_capture import MssCapture
from bot.desktop.system import Capture, Check, InputListener, Status, System
from calibration.geometry import Region

_MOST_MONITORS = 32


class MacOS(System):
    pointer: MacPointer
    hover_needs_focus = capture_may_blur = True

    def __init__(self, cleanup: ExitStack) -> None:
        self._cleanup = cleanup
        self._quartz, self._app_kit = load("Quartz"), load("AppKit")
        self._terminal = self._app_kit.NSWorkspace.sharedWorkspace().frontmostApplication()
        self._permissions = Permissions(self._quartz, self._app_kit)
        self._wanted: tuple[Permission, ...] = ()
        self.pointer = MacPointer(self._quartz)
        self.window_stack = MacStack(self._quartz, self._monitors())

    def open_capture(self) -> Capture:
        cause = "macOS shows the bot only the wallpaper."
        self._permissions.require(Permission.ScreenCapture, cause, along_with=self._wanted)
        return MssCapture(self._cleanup, areas=self._monitors())

    def open_listener(self) -> InputListener:
        if missing := self._permissions.missing(Permission.ListenEvent):  # Play goes on without.
            raise MachineError("macOS does not let the bot hear keys.", how_to_grant(*missing))
        return MacListener(self._quartz, self._cleanup)

    def use_pyautogui(self) -> None:
        self.pointer.use_pyautogui()

    def require_clicking(self) -> None:
        cause, self._wanted = "macOS does not let the bot click.", tuple(Permission)
        self._permissions.require(Permission.PostEvent, cause, along_with=self._wanted)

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
        if missing := self._permissions.missing(*Permission):
            detail = f"Not granted: {', '.join(each.title for each in missing)}."
            return [Check("permissions", Status.WARNING, detail, how_to_grant(*missing))]
        return [Check("permissions", Status.OK, "All three are granted.")]

    def no_board_remedy(self) -> str:
        remedy = how_to_grant(Permission.ScreenCapture)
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
