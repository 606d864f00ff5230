"""Chooses the system that this machine runs. This is the one list of systems."""

import importlib
import os
import platform
from contextlib import ExitStack

from bot.desktop.errors import MachineError
from bot.desktop.system import System

_SYSTEMS = {
    "Linux": ("bot.desktop.x11.system", "X11"),
    "Windows": ("bot.desktop.windows.system", "Windows"),
    "Darwin": ("bot.desktop.macos.system", "MacOS"),
}


def open_system(cleanup: ExitStack) -> System:
    """Connect to this machine's display until cleanup. Raises MachineError."""
    name = platform.system()
    if name not in _SYSTEMS:
        raise MachineError(f"The bot cannot drive {name}.", "Use Linux, Windows or macOS.")
    module, kind = _SYSTEMS[name]
    system: System = getattr(importlib.import_module(module), kind)(cleanup)
    return system


def has_display() -> bool:
    """Whether there is a display to try. It may still turn out that it cannot be used."""
    return platform.system() in _SYSTEMS.keys() - {"Linux"} or bool(os.environ.get("DISPLAY"))
