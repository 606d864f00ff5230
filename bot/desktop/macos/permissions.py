"""The three permissions of macOS. Each needs a new terminal, so all are asked for at once."""

import platform
from enum import Enum
from types import ModuleType

from bot.desktop.errors import MachineError

_PANES = "x-apple.systempreferences:com.apple.preference.security?Privacy_"


class Permission(Enum):
    """Named as in Quartz's functions. The value is its pane of System Settings."""

    ScreenCapture = "ScreenCapture"
    PostEvent = "Accessibility"
    ListenEvent = "ListenEvent"

    @property
    def title(self) -> str:
        """As this version of macOS shows it."""
        version = int(platform.mac_ver()[0].partition(".")[0] or 0)
        return next(title for since, title in _TITLES[self] if version >= since)


_TITLES = {
    Permission.ScreenCapture: [(14, "Screen & System Audio Recording"), (0, "Screen Recording")],
    Permission.PostEvent: [(27, "Device Control and Data Access"), (0, "Accessibility")],
    Permission.ListenEvent: [(0, "Input Monitoring")],
}


class Permissions:
    def __init__(self, quartz: ModuleType, app_kit: ModuleType) -> None:
        self._quartz, self._app_kit = quartz, app_kit
        self._has_opened_settings = False

    def missing(self, *wanted: Permission) -> list[Permission]:
        """Asking for a permission is what lists the terminal in System Settings."""
        return [permission for permission in wanted if not self._is_granted(permission)]

    def require(
        self, needed: Permission, cause: str, *, along_with: tuple[Permission, ...]
    ) -> None:
        """Raises MachineError, once it has asked for those others too, and opened the settings."""
        if not self.missing(needed):
            return
        missing = [needed, *self.missing(*(it for it in along_with if it is not needed))]
        if not self._has_opened_settings:
            self._has_opened_settings = True
            pane = self._app_kit.NSURL.URLWithString_(_PANES + needed.value)
            self._app_kit.NSWorkspace.sharedWorkspace().openURL_(pane)
        raise MachineError(cause, how_to_grant(*missing))

    def _is_granted(self, permission: Permission) -> bool:
        preflight = getattr(self._quartz, f"CGPreflight{permission.name}Access", None)
        if preflight is None:  # Older systems cannot be asked.
            return True
        return bool(preflight() or getattr(self._quartz, f"CGRequest{permission.name}Access")())


def how_to_grant(*permissions: Permission) -> str:
    names = " and ".join(f'"{permission.title}"' for permission in permissions)
    return (
        f"Under System Settings > Privacy & Security, allow your terminal in {names}. "
        "Then quit the terminal, and open it again."
    )
