"""GNOME Mines and KMines, which we did not write, each with a small board on a private screen."""

import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

from benchmarks.screen import running
from tests.support.live import require

THEMES = {"gnome-mines": ("bgcolors", "classic"), "kmines": ("default", "classic")}


@contextmanager
def linux_game(display, name, theme):
    program = shutil.which(name, path=f"{os.environ['PATH']}:/usr/games") or name
    require(program, "dbus-run-session")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        settings = {
            "glib-2.0/settings/keyfile": f"[org/gnome/Mines]\ntheme='{theme}'\n",
            "kminesrc": f"[KgTheme]\nTheme=themes/{theme}.desktop\n",
        }
        for file, text in settings.items():
            Path(home, file).parent.mkdir(parents=True, exist_ok=True)
            Path(home, file).write_text(text)
        folders = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), home)
        variables = {"DISPLAY": display, "NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "keyfile"}
        options = ["--small"] if name == "gnome-mines" else ["--qwindowgeometry", "520x560"]
        with running(["dbus-run-session", program, *options], environment=variables | folders):
            yield Path(home)
