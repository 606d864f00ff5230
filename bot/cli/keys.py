"""Keys that are typed into our own terminal, without waiting for them."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Typed = Callable[[], str]
"""Returns what was typed since the last call."""


@contextmanager
def typed_keys() -> Iterator[Typed | None]:
    """Gives None if there is no terminal to type into."""
    if not (sys.stdin and sys.stdin.isatty()):
        yield None
    else:
        with _unbuffered() as typed:
            yield typed


if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def _unbuffered() -> Iterator[Typed | None]:
        yield lambda: msvcrt.getwch() if msvcrt.kbhit() else ""

else:
    import select
    import termios
    import tty
    from contextlib import suppress

    @contextmanager
    def _unbuffered() -> Iterator[Typed | None]:
        if _is_in_background():
            yield None
            return
        before = termios.tcgetattr(0)
        tty.setcbreak(0)
        try:
            yield _typed
        finally:
            with suppress(termios.error):  # The terminal may have been closed.
                if not _is_in_background():
                    termios.tcsetattr(0, termios.TCSAFLUSH, before)

    def _typed() -> str:
        with suppress(OSError):
            if not _is_in_background() and select.select([0], [], [], 0)[0]:
                return os.read(0, 64).decode(errors="replace")
        return ""

    def _is_in_background() -> bool:
        """A shell's background job is stopped if it touches the terminal's input."""
        with suppress(OSError):
            return os.tcgetpgrp(0) != os.getpgrp()
        return False
