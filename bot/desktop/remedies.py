"""How to mend a machine that cannot capture or click. `play` and `doctor` share these words."""

from bot.errors import DesktopError


class FaultError(DesktopError):
    """A DesktopError whose cause and remedy can also be shown apart."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause} {remedy}")
        self.cause = cause
        self.remedy = remedy


class DisplayGoneError(FaultError):
    """The X server ended while we were using it."""

    def __init__(self) -> None:
        super().__init__("The display has gone away.", DISPLAY)


class WaylandError(FaultError):
    """The windows belong to Wayland, out of reach of X11 programs."""

    def __init__(self) -> None:
        super().__init__("This is Wayland, where the bot can neither capture nor click.", WAYLAND)


def allow(permission: str) -> str:
    """How to grant one of macOS's permissions."""
    return (
        f"Allow your terminal under System Settings > Privacy & Security > {permission}, "
        "then quit the terminal and open it again."
    )


SCREEN_RECORDING = allow("Screen Recording")
ACCESSIBILITY = allow("Accessibility")
INPUT_MONITORING = allow("Input Monitoring")

WAYLAND = """\
Log in with Xorg, or run the browser and the bot inside a nested X server:
  Xephyr :9 -screen 1280x900 &
  DISPLAY=:9 chromium --ozone-platform=x11 --user-data-dir="$(mktemp -d)" &
  DISPLAY=:9 minesweeper-bot play"""

DISPLAY = (
    "Run the bot from a terminal on the desktop that shows the game. "
    "`minesweeper-bot demo --headless` needs no display."
)
OLD_XLIB = "An old Xlib is installed: run `python -m pip install --force-reinstall python-xlib`."
X11_CAPTURE = (
    "Use a screen of 24-bit colour, and install libxcb with its randr, render, shm and xfixes "
    "parts. If the monitors have just changed, start the bot again."
)
CAPTURE = "Unlock the screen, leave the monitors as they are, and start the bot again."
XTEST = "Start the X server with `+extension XTEST`."
RECORD = "Start the X server with `+extension RECORD`."
REINSTALL = "Install minesweeper-bot again, with its dependencies."
ELEVATED = "If the browser runs as administrator, start it again as an ordinary user."
SHOW_BOARD = "Open Google Minesweeper, with the whole board in view on one monitor."
