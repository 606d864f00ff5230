"""Chooses the system that this machine runs. This is the one list of systems."""

import importlib
import platform
from contextlib import ExitStack
from typing import cast

from bot.desktop import linux
from bot.desktop.errors import MachineError, OtherSystemError
from bot.desktop.system import System

# X11 comes first, since a server that is nested in Wayland is there to be used.
_SYSTEMS = {
    "Linux": ("X11", "Wayland"),
    "Windows": ("Windows",),
    "Darwin": ("MacOS",),
}


def open_system(cleanup: ExitStack) -> System:
    """Connect to this machine's display until cleanup. Raises MachineError."""
    for name in _SYSTEMS.get(platform.system(), ()):
        module = importlib.import_module(f"bot.desktop.{name.lower()}.system")
        attempt = cleanup.enter_context(ExitStack())
        try:
            return cast(System, getattr(module, name)(attempt))
        except OtherSystemError:
            attempt.close()
    raise MachineError(f"The bot cannot drive {platform.system()}.", "Use Linux, Windows or macOS.")


def has_display() -> bool:
    """Whether there is a display to try. It may still turn out that it cannot be used."""
    name = platform.system()
    return linux.names_a_display() if name == "Linux" else name in _SYSTEMS
