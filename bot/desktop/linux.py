"""What X11 and Wayland have to know of each other."""

import os

from calibration.program import PROGRAM

NEST_A_SERVER = f"""\
Run the browser and the bot inside a nested X server:
  Xephyr :9 -screen 1280x900 &
  DISPLAY=:9 chromium --ozone-platform=x11 --user-data-dir="$(mktemp -d)" &
  DISPLAY=:9 {PROGRAM} play"""


def in_wayland_session() -> bool:
    return (
        bool(os.environ.get("WAYLAND_DISPLAY")) or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    )


def names_a_display() -> bool:
    return bool(os.environ.get("DISPLAY")) or in_wayland_session()
