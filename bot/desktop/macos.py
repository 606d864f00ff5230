"""macOS: the pointer moves in points, and each of three permissions fails without a word."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

from bot.desktop import remedies
from bot.desktop.remedies import FaultError
from bot.desktop.system import System, load
from bot.player.ports import Button
from calibration.geometry import Point

# Posted events already mean what they say, whichever button the user calls primary.
_BUTTONS = {Button.DIG: "left", Button.FLAG: "right", Button.CHORD: "middle"}
_PERMISSIONS = {
    "ScreenCapture": "Screen Recording",
    "PostEvent": "Accessibility",
    "ListenEvent": "Input Monitoring",
}


class MacOS(System):
    listening_remedy = remedies.INPUT_MONITORING

    def __init__(self, cleanup: ExitStack) -> None:
        super().__init__(cleanup)
        self._pyautogui.DARWIN_CATCH_UP_TIME = 0  # type: ignore[attr-defined]
        self._quartz = load("Quartz")

    def require_capture(self) -> None:
        if not self._allowed("ScreenCapture"):
            raise FaultError("macOS shows the bot only the wallpaper.", remedies.SCREEN_RECORDING)

    def require_clicking(self) -> None:
        if not self._allowed("PostEvent"):
            raise FaultError("macOS does not let the bot click.", remedies.ACCESSIBILITY)

    def require_listening(self) -> None:
        if not self._allowed("ListenEvent"):
            raise FaultError("macOS does not let the bot hear keys.", remedies.INPUT_MONITORING)

    def missing_permissions(self) -> list[str]:
        """Their names in System Settings."""
        return [name for access, name in _PERMISSIONS.items() if not self._allowed(access)]

    def lock(self) -> bool:
        import fcntl  # Windows has no such module.

        path = Path(tempfile.gettempdir(), f"minesweeper-bot-{os.getuid()}.lock")
        try:
            fcntl.flock(self._cleanup.enter_context(path.open("a")), fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def button_held(self) -> bool:
        hardware = self._quartz.kCGEventSourceStateHIDSystemState
        return any(self._quartz.CGEventSourceButtonState(hardware, number) for number in range(3))

    def send(self, target: Point, button: Button | None) -> Point:
        before = self.position()
        self._events._moveTo(*target)
        if button is not None:  # The click carries its own place, so the user cannot deflect it.
            self._events._click(*target, _BUTTONS[button])
        return before

    def _allowed(self, access: str) -> bool:
        """Check a permission. Asking for it is what lists the terminal in System Settings."""
        preflight = getattr(self._quartz, f"CGPreflight{access}Access", None)
        if preflight is None:  # Older systems cannot be asked.
            return True
        return bool(preflight() or getattr(self._quartz, f"CGRequest{access}Access")())
