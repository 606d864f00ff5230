"""The program's entry point. It loads nothing large until it can end quietly on Ctrl-C."""

import errno
import gc
import os
import signal
import sys
from contextlib import suppress

_STOPPED = 130
"""The exit status after Ctrl-C, as shells report it."""

_OUT_OF_MEMORY = 2
_NO_MEMORY = b"There is not enough memory. Close other programs, or give a smaller input.\n"
# How a library that cannot be loaded, and a thread that cannot start, tell of it.
_WORDS_FOR_NO_MEMORY = ("failed to map segment", "paging file", "can't start new thread")


def main() -> None:
    try:
        status = _run()
    except KeyboardInterrupt:
        status = _STOPPED
    except Exception as error:
        if not _is_out_of_memory(error):
            raise
        with suppress(OSError):
            os.write(2, _NO_MEMORY)  # Printing would need memory.
        status = _OUT_OF_MEMORY
    sys.exit(status)


def _run() -> int | str | None:
    # A shell's background job ignores Ctrl-C, and must go on doing so.
    hears_ctrl_c = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if hears_ctrl_c:
        signal.signal(signal.SIGINT, _stop_at_once)
    # What is loaded stays, so to search it for garbage would only delay the start and the exit.
    gc.disable()
    from bot.cli.commands import run

    gc.freeze()
    gc.enable()
    if hears_ctrl_c:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    status = run()
    gc.freeze()
    if hears_ctrl_c:
        signal.signal(signal.SIGINT, _stop_at_once)
    return status


def _is_out_of_memory(error: Exception) -> bool:
    if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
        return True
    return any(words in str(error) for words in _WORDS_FOR_NO_MEMORY)


def _stop_at_once(*_: object) -> None:
    """Before and after a command there is nothing to clean up.

    An exception would not do, because a library that is loading may turn it into another.
    """
    os._exit(_STOPPED)
