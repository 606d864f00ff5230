"""Hears the keys and the wheel, by asking for their state again and again.

pynput's listener asks for the layout off the main thread, for which macOS can kill the process.
"""

import threading
from collections import deque
from contextlib import ExitStack, suppress
from types import ModuleType

from bot.desktop.errors import REINSTALL, MachineError
from bot.desktop.macos.keyboard import read_layout
from bot.desktop.system import Heard
from calibration.geometry import Point

_ESCAPE = 53
_POLL_SECONDS = 0.005  # The briefest tap of a key lasts several times as long.


class MacListener:
    """Fits `InputListener`. It has a thread, since a tap could come and go within one capture."""

    key = "Esc"

    def __init__(self, quartz: ModuleType, cleanup: ExitStack) -> None:
        # pyobjc loads a function when it is first named, which is not safe on two threads at once.
        self._is_down = quartz.CGEventSourceKeyState
        self._count = quartz.CGEventSourceCounterForEventType
        self._hardware = quartz.kCGEventSourceStateHIDSystemState
        self._counted = {
            Heard.OTHER_KEY: quartz.kCGEventKeyDown,
            Heard.WHEEL: quartz.kCGEventScrollWheel,
        }
        self._counts = self._read_counts()
        self._pause_keys = read_layout(quartz).pause_keys()
        self._heard: deque[Heard] = deque()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._watch_keys, name="stop keys", daemon=True)
        self._thread.start()
        cleanup.callback(self._thread.join)
        cleanup.callback(self._closed.set)

    def poll(self) -> list[Heard | Point]:
        if not self._thread.is_alive():
            raise MachineError("The key listener has ended.", REINSTALL)
        before, self._counts = self._counts, self._read_counts()
        counted = [heard for heard, count in self._counts.items() if count != before[heard]]
        return [*counted, *(self._heard.popleft() for _ in range(len(self._heard)))]

    def _read_counts(self) -> dict[Heard, int]:
        """The system counts all presses and turns, so none is missed however seldom we ask."""
        return {heard: self._count(self._hardware, kind) for heard, kind in self._counted.items()}

    def _watch_keys(self) -> None:
        pause_was_down = False
        with suppress(Exception):  # However it dies, `poll` tells, with no traceback.
            while not self._closed.wait(_POLL_SECONDS):
                if self._is_down(self._hardware, _ESCAPE):
                    self._heard.append(Heard.ESCAPE)
                pause_is_down = any(self._is_down(self._hardware, key) for key in self._pause_keys)
                if pause_is_down != pause_was_down:
                    self._heard.append(Heard.PAUSE_DOWN if pause_is_down else Heard.PAUSE_UP)
                pause_was_down = pause_is_down
