"""What goes wrong on X11, and how to mend it."""

from bot.desktop.errors import MachineError
from calibration.program import PROGRAM

NO_DISPLAY = (
    "Run the bot from a terminal on the desktop that shows the game. "
    f"`{PROGRAM} demo --headless` needs no display."
)
OLD_XLIB = "An old Xlib is installed: run `python -m pip install --force-reinstall python-xlib`."
NO_CAPTURE = (
    "Use a screen of 24-bit colour, and install libxcb with its randr, render, shm and xfixes "
    "parts. If the monitors have just changed, start the bot again."
)


class DisplayGoneError(MachineError):
    def __init__(self) -> None:
        super().__init__("The display has gone away.", NO_DISPLAY)
