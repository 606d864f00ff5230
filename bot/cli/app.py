"""The program's entry point. It loads nothing large until it can end quietly on Ctrl-C."""

import os
import signal
import sys

_STOPPED = 130
"""The exit status after Ctrl-C, as shells report it."""


def main() -> None:
    # A shell's background job ignores Ctrl-C, and must go on doing so.
    hears_ctrl_c = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if hears_ctrl_c:
        signal.signal(signal.SIGINT, _stop_at_once)
    from bot.cli.commands import run

    try:
        if hears_ctrl_c:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        status = run()
        if hears_ctrl_c:
            signal.signal(signal.SIGINT, _stop_at_once)
    except KeyboardInterrupt:
        status = _STOPPED
    sys.exit(status)


def _stop_at_once(*_: object) -> None:
    """Before and after a command there is nothing to clean up.

    An exception would not do, because a library that is loading may turn it into another.
    """
    os._exit(_STOPPED)
