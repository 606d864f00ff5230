"""Esc stops and P pauses, by pynput. No key is kept.

A held Ctrl, Alt or Cmd pauses too. It changes what our clicks and keys mean, and it comes just
before the zoom or the change of window that would move the board from under a click.
"""

import threading
import time
from contextlib import ExitStack, suppress

from bot.desktop.remedies import FaultError
from bot.desktop.system import System, load

_START_SECONDS = 2.0
_MODIFIERS = ("ctrl", "alt", "cmd")


class Keys:
    """What the user has asked for by keyboard. Until `listen` succeeds, that is nothing."""

    def __init__(self) -> None:
        self.escaped = False
        self.pausable = False
        """Off at first, when the user may still be typing "minesweeper" into a search box."""
        self.pause_presses = 0
        self._pause_held = self._modifier_held = False
        self._thread: threading.Thread | None = None

    @property
    def paused(self) -> bool:
        return self.pause_presses % 2 == 1 or self._modifier_held

    @property
    def gone_deaf(self) -> bool:
        """Whether the listener worked once and has died."""
        return self._thread is not None and not self._thread.is_alive()

    def listen(self, system: System, cleanup: ExitStack) -> None:
        """Hear keys in any window, until cleanup. Raises FaultError."""
        system.require_listening()
        with system.connecting():
            keyboard = load("pynput.keyboard")
            self._escape = keyboard.Key.esc
            self._listener = keyboard.Listener(on_press=self._press, on_release=self._release)
            thread = threading.Thread(target=self._run, name="stop key", daemon=True)
            thread.start()
            if not self._comes_up(thread):
                raise FaultError("The key listener did not start.", system.listening_remedy)
        self._thread = thread
        cleanup.callback(self._stop)

    def _comes_up(self, thread: threading.Thread) -> bool:
        # pynput's own wait() never returns if the listener dies first.
        deadline = time.monotonic() + _START_SECONDS
        while thread.is_alive() and not self._listener._ready and time.monotonic() < deadline:
            thread.join(0.001)
        return thread.is_alive() and bool(self._listener._ready)

    def _run(self) -> None:
        with suppress(Exception):  # However it dies, `gone_deaf` tells, with no traceback.
            self._listener.run()

    def _stop(self) -> None:
        with suppress(Exception):  # It may have died already, with its display.
            self._listener.stop()

    def _press(self, key: object) -> None:
        if key == self._escape:
            self.escaped = True
        elif _is_modifier(key):
            self._modifier_held = True
        elif _is_pause(key):
            if self.pausable and not self._pause_held:  # A held key repeats its press.
                self.pause_presses += 1
            self._pause_held = True

    def _release(self, key: object) -> None:
        if _is_pause(key):
            self._pause_held = False
        # With Shift down, X11 reports the release of Alt as that of a key without a name.
        is_nameless = not (getattr(key, "name", None) or getattr(key, "char", None))
        if is_nameless or _is_modifier(key):
            self._modifier_held = False


def _is_modifier(key: object) -> bool:
    return getattr(key, "name", "").startswith(_MODIFIERS)


def _is_pause(key: object) -> bool:
    return getattr(key, "char", None) in ("p", "P")
