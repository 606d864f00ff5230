"""Imports the desktop libraries, which connect to the display as they load."""

import importlib
from types import ModuleType

from bot.desktop.errors import REINSTALL, MachineError


def load(library: str, remedy: str = REINSTALL) -> ModuleType:
    """Import a library. Raises MachineError."""
    try:
        return importlib.import_module(library)
    except (ImportError, AssertionError) as error:  # pyautogui asserts that pyobjc is there.
        reason = str(error).partition("\n")[0]
        raise MachineError(f"Cannot load {library}: {reason}.", remedy) from error
