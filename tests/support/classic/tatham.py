"""Simon Tatham's Mines, a game that we did not write, on a private screen."""

import os
import shutil
import time
from contextlib import contextmanager

from benchmarks.screen import START_SECONDS, running
from tests.support.live import require
from tests.support.running import xdotool

PROGRAM = shutil.which("sgt-mines", path=f"{os.environ['PATH']}:/usr/games") or "sgt-mines"


@contextmanager
def tatham(display, game="30x16n99"):
    """`game` is in its own notation. Add #SEED for the same board every time."""
    require(PROGRAM, "xdotool")
    with running([PROGRAM, game], environment={"DISPLAY": display, "NO_AT_BRIDGE": "1"}):
        deadline = time.monotonic() + START_SECONDS
        while "Mines" not in _titles(display):
            assert time.monotonic() < deadline, "Mines does not start"
            time.sleep(0.05)
        yield


def _titles(display):
    return xdotool(display, "search", "--onlyvisible", "--name", "", "getwindowname", "%@")
