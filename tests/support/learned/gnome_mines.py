"""GNOME Mines, a game that we did not write, with a small board on a private screen."""

import os
import shutil
import tempfile
from contextlib import contextmanager

from benchmarks.screen import running
from tests.support.live import require
from tests.support.running import bot

PROGRAM = shutil.which("gnome-mines", path=f"{os.environ['PATH']}:/usr/games") or "gnome-mines"
_TRIES = 10
# On a bus it would start the portals, which leave a mount behind.
_ALONE = {
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    "NO_AT_BRIDGE": "1",
    "GSETTINGS_BACKEND": "memory",
}


@contextmanager
def gnome_mines(display):
    """Its fresh board is in view by then. A win opens a window of scores."""
    require(PROGRAM)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        folders = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), home)
        with running([PROGRAM, "--small"], environment={"DISPLAY": display} | _ALONE | folders):
            refusals = (bot("play", "--wait", 1, DISPLAY=display).stderr for _ in range(_TRIES))
            assert any("open one tile" in refusal for refusal in refusals)
            yield
