"""Hears the keys and the wheel, by pynput's hooks."""

import threading
import time
from collections import deque
from contextlib import ExitStack, suppress
from typing import Any

from bot.desktop.errors import REINSTALL, MachineError
from bot.desktop.libraries import load
from bot.desktop.system import Heard
from bot.desktop.windows.pointer import virtual_key
from calibration.geometry import Point

_KEY_PRESSES = (0x100, 0x104)  # The second is a press with Alt held.
_WHEEL_TURNS = (0x20A, 0x20E)
_ESCAPE = 0x1B
_PLACE_OF_P = 0x19
_UNASSIGNED_KEY, _RELEASE = 0xE8, 2  # No program acts on this key's release.
_START_SECONDS, _SECONDS_A_TRIAL = 2.0, 0.02
_BLOCKED = "Allow Python in your security software, and do not run this terminal as another user."


class WindowsListener:
    """Fits `InputListener`.

    It takes each event from pynput's filter, which has the key's code rather than its letter.
    The filter returns False so that pynput does no more with it; other programs still get it.
    """

    key = "Esc"

    def __init__(self, user32: Any, cleanup: ExitStack) -> None:
        self._heard: deque[Heard] = deque()
        self._has_heard_the_trial = threading.Event()
        self._threads = [
            _start(load("pynput.keyboard").Listener(win32_event_filter=self._on_key), cleanup),
            _start(load("pynput.mouse").Listener(win32_event_filter=self._on_mouse), cleanup),
        ]
        # pynput says that it is ready before its hook is in place, and never checks that.
        deadline = time.monotonic() + _START_SECONDS
        while not self._has_heard_the_trial.is_set():
            if time.monotonic() > deadline:
                raise MachineError("Windows does not let the bot hear keys.", _BLOCKED)
            user32.keybd_event(_UNASSIGNED_KEY, 0, _RELEASE, 0)
            self._has_heard_the_trial.wait(_SECONDS_A_TRIAL)

    def poll(self) -> list[Heard | Point]:
        if not all(thread.is_alive() for thread in self._threads):
            raise MachineError("The key listener has ended.", REINSTALL)
        return [self._heard.popleft() for _ in range(len(self._heard))]

    def _on_key(self, message: int, key: Any) -> bool:
        pressed = message in _KEY_PRESSES
        in_place_of_p = key.scanCode == _PLACE_OF_P and key.vkCode != virtual_key("r")
        if key.vkCode == _UNASSIGNED_KEY:
            self._has_heard_the_trial.set()
        elif key.vkCode == virtual_key("p") or in_place_of_p:
            self._heard.append(Heard.PAUSE_DOWN if pressed else Heard.PAUSE_UP)
        elif pressed:
            self._heard.append(Heard.ESCAPE if key.vkCode == _ESCAPE else Heard.OTHER_KEY)
        return False

    def _on_mouse(self, message: int, _: object) -> bool:
        if message in _WHEEL_TURNS:
            self._heard.append(Heard.WHEEL)
        return False


def _start(hook: Any, cleanup: ExitStack) -> threading.Thread:
    """Run a hook on a thread of ours, since pynput's own wait() hangs if the hook dies first."""

    def run() -> None:
        with suppress(Exception):  # However it dies, `poll` tells, with no traceback.
            hook.run()

    thread = threading.Thread(target=run, name="input hook", daemon=True)
    thread.start()
    deadline = time.monotonic() + _START_SECONDS
    while thread.is_alive() and not hook._ready and time.monotonic() < deadline:
        thread.join(0.001)
    if not (thread.is_alive() and hook._ready):
        raise MachineError("The key listener did not start.", REINSTALL)
    cleanup.callback(hook.stop)
    return thread
