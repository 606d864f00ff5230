"""Ctrl-C and SIGTERM, as a StoppedError wherever the program happens to be."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from bot.errors import StoppedError

_MESSAGES: dict[int, str] = {
    signal.SIGINT: "Stopped by Ctrl-C.",
    signal.SIGTERM: "Stopped by SIGTERM.",
}


class Signals:
    """Handles both signals until cleanup. Raising at once also ends a prompt or a long search."""

    def __init__(self, cleanup: ExitStack) -> None:
        self._message = ""
        self._holding = False
        if threading.current_thread() is threading.main_thread():  # No other thread may.
            for number in _MESSAGES:
                cleanup.callback(signal.signal, number, signal.signal(number, self._receive))

    def check(self) -> None:
        """Raise StoppedError if a signal has ever come."""
        if self._message:
            raise StoppedError(self._message)

    @contextmanager
    def held_back(self) -> Iterator[None]:
        """Let no signal cut this short, which could leave a button down."""
        self.check()
        self._holding = True
        try:
            yield
        finally:
            self._holding = False
        self.check()

    def _receive(self, number: int, _frame: object) -> None:
        # A second signal does not wait: the display that we are waiting for may be frozen.
        wait = self._holding and not self._message
        self._message = _MESSAGES[number]
        if not wait:
            self.check()
