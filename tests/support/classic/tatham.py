"""Simon Tatham's Mines, a game that we did not write, on a private screen."""

import os
import shutil
from contextlib import contextmanager

from benchmarks.screen import running
from tests.support.live import require
from tests.support.running import find_window

PROGRAM = shutil.which("sgt-mines", path=f"{os.environ['PATH']}:/usr/games") or "sgt-mines"


@contextmanager
def tatham(display, game="30x16n99"):
    """`game` is in its own notation. Add #SEED for the same board every time."""
    require(PROGRAM, "xdotool")
    with running([PROGRAM, game], environment={"DISPLAY": display, "NO_AT_BRIDGE": "1"}):
        find_window(display, "--name", "Mines")
        yield
