"""What every operating system has to offer, and the parts that pyautogui makes alike."""

import importlib
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import ModuleType
from typing import ClassVar

from bot.desktop import remedies
from bot.desktop.remedies import FaultError
from bot.player.ports import Button
from calibration.geometry import Point


class System(ABC):
    """One operating system's pointer and permissions. Places are in the pointer's own units.

    Events go through pyautogui's platform layer. Its public functions add a pause and several
    looks at the pointer to every click, for a fail-safe that `Guard` makes needless.
    """

    exact: ClassVar[bool] = False
    """Whether the pointer is always reported at once, and just where it was put."""

    capture_remedy: ClassVar[str] = remedies.CAPTURE
    listening_remedy: ClassVar[str] = remedies.REINSTALL

    def __init__(self, cleanup: ExitStack) -> None:
        self._cleanup = cleanup
        # We use none of these. They are slow to load, and mouseinfo exits if tkinter is missing.
        for extra in ("mouseinfo", "pymsgbox", "pyscreeze"):
            sys.modules.setdefault(extra, None)  # type: ignore[arg-type]
        self._pyautogui = load("pyautogui")
        self._events = self._pyautogui.platformModule

    def require_capture(self) -> None:  # noqa: B027 - most systems ask for no permission
        """Raise FaultError if the system will hide other programs' windows from us."""

    def require_clicking(self) -> None:  # noqa: B027
        """Raise FaultError if the system will drop our clicks."""

    def require_listening(self) -> None:  # noqa: B027
        """Raise FaultError if the system will keep key presses from us."""

    @contextmanager
    def connecting(self) -> Iterator[None]:
        """Surround a library that is making its own connection to the display."""
        yield

    def corners(self) -> set[Point]:
        """The points of pyautogui's fail-safe."""
        width, height = self._events._size()
        return {(x, y) for x in (0, width - 1) for y in (0, height - 1)}

    def position(self) -> Point:
        x, y = self._events._position()
        return x, y

    def tap(self, key: str) -> None:
        self._events._keyDown(key)
        self._events._keyUp(key)

    @abstractmethod
    def lock(self) -> bool:
        """Become the only bot on this display until cleanup or death, unless there is one."""

    @abstractmethod
    def button_held(self) -> bool: ...

    @abstractmethod
    def send(self, target: Point, button: Button | None) -> Point:
        """Move, and click if given a button. Return where the pointer was taken from."""


def load(library: str) -> ModuleType:
    """Import one of the desktop libraries. Raises FaultError."""
    try:
        return importlib.import_module(library)
    except (ImportError, AssertionError) as error:  # pyautogui asserts that pyobjc is there.
        reason = str(error).partition("\n")[0]
        raise FaultError(f"Cannot load {library}: {reason}.", remedies.REINSTALL) from error
