"""What goes wrong on X11, and how to mend it."""

import os

from bot.desktop.errors import MachineError

NO_DISPLAY = (
    "Run the bot from a terminal on the desktop that shows the game. "
    "`minesweeper-bot demo --headless` needs no display."
)
OLD_XLIB = "An old Xlib is installed: run `python -m pip install --force-reinstall python-xlib`."
NO_CAPTURE = (
    "Use a screen of 24-bit colour, and install libxcb with its randr, render, shm and xfixes "
    "parts. If the monitors have just changed, start the bot again."
)
NEST_A_SERVER = """\
Log in with Xorg, or run the browser and the bot inside a nested X server:
  Xephyr :9 -screen 1280x900 &
  DISPLAY=:9 chromium --ozone-platform=x11 --user-data-dir="$(mktemp -d)" &
  DISPLAY=:9 minesweeper-bot play"""


class WaylandError(MachineError):
    """The windows belong to Wayland, out of reach of X11 programs."""

    check = "wayland"

    def __init__(self) -> None:
        cause = "This is Wayland, where the bot can neither capture nor click."
        super().__init__(cause, NEST_A_SERVER)


class DisplayGoneError(MachineError):
    def __init__(self) -> None:
        super().__init__("The display has gone away.", NO_DISPLAY)


def in_wayland_session() -> bool:
    return (
        bool(os.environ.get("WAYLAND_DISPLAY")) or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    )
