"""Imports the desktop libraries, which connect to the display as they load."""

import importlib
import sys
from types import ModuleType

from bot.desktop.errors import REINSTALL, MachineError


def load(library: str) -> ModuleType:
    """Import a library. Raises MachineError."""
    try:
        return importlib.import_module(library)
    except (ImportError, AssertionError) as error:  # pyautogui asserts that pyobjc is there.
        reason = str(error).partition("\n")[0]
        raise MachineError(f"Cannot load {library}: {reason}.", REINSTALL) from error


def load_pyautogui() -> ModuleType:
    """Import pyautogui, for its `platformModule`.

    Its public functions add a pause and several looks at the pointer to every click, for a
    fail-safe that `Guard` makes needless.
    """
    # We use none of these. They are slow to load, and mouseinfo exits if tkinter is missing.
    for extra in ("mouseinfo", "pymsgbox", "pyscreeze"):
        sys.modules.setdefault(extra, None)  # type: ignore[arg-type]
    return load("pyautogui")
