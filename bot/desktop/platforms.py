"""Which operating system this is, and what is likely to be wrong on it."""

import os
import platform
from contextlib import ExitStack

from bot.desktop import remedies
from bot.desktop.macos import MacOS
from bot.desktop.remedies import FaultError
from bot.desktop.system import System
from bot.desktop.windows import Windows
from bot.desktop.x11 import X11, in_wayland_session

_SYSTEMS: dict[str, type[X11 | Windows | MacOS]] = {
    "Linux": X11,
    "Windows": Windows,
    "Darwin": MacOS,
}


def open_system(cleanup: ExitStack) -> System:
    """Connect to this machine's display until cleanup. Raises FaultError."""
    name = platform.system()
    if name not in _SYSTEMS:
        raise FaultError(f"The bot cannot drive {name}.", "Use Linux, Windows or macOS.")
    return _SYSTEMS[name](cleanup)


def has_display() -> bool:
    """Whether there is a display to try. It may still turn out that it cannot be used."""
    return platform.system() in ("Windows", "Darwin") or bool(os.environ.get("DISPLAY"))


def no_board_remedy() -> str:
    """What to add when no board is seen, if this system may be hiding it. Else empty."""
    if platform.system() == "Darwin":
        return f"If it is in view, macOS may be hiding it. {remedies.SCREEN_RECORDING}"
    return _outside_nested_server()


def no_hover_remedy() -> str:
    """What to add when a hover lights no tile, if this system may be dropping it. Else empty."""
    known = {"Darwin": remedies.ACCESSIBILITY, "Windows": remedies.ELEVATED}
    return known.get(platform.system()) or _outside_nested_server()


def _outside_nested_server() -> str:
    if not in_wayland_session():
        return ""
    return f"The bot cannot reach a browser that runs on Wayland. {remedies.WAYLAND}"
