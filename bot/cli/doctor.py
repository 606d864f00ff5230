"""`doctor`: whether this machine can play, and how to mend it if not."""

import os
import platform
import textwrap
from pathlib import Path

import typer
from rich.text import Text

from bot import __version__
from bot.cli.console import messages, print_json, results
from bot.cli.options import JsonFlag
from bot.desktop.checks import check_machine
from bot.desktop.system import Check, Status
from bot.looks import read_picture
from bot.vision.screenshot import Extent
from calibration.geometry import Grid
from calibration.pixels import Pixels

_CANNOT_CAPTURE_OR_CLICK = 4
_LIBRARIES = ("mss", "numpy", "pillow", "pyautogui", "pynput", "pyside6_essentials", "python-xlib")
_STYLES = {
    Status.OK: "green",
    Status.WARNING: "yellow",
    Status.FAILED: "red",
    Status.SKIPPED: "dim",
}


def doctor(as_json: JsonFlag = False) -> None:
    """Check that this machine can play.

    It says how to mend what fails, and never clicks.

    Example: minesweeper-bot doctor
    """
    checks = check_machine(messages.print, _find_grid)
    if as_json:
        print_json({"checks": list(map(_for_a_report, checks)), "about": _about_this_machine()})
    else:
        for check in checks:
            _show(check)
    if any(check.status is Status.FAILED for check in checks):
        raise typer.Exit(_CANNOT_CAPTURE_OR_CLICK)


def _for_a_report(check: Check) -> dict[str, str]:
    """The home folder has the user's name in it."""
    home = f"{Path.home()}{os.sep}"
    detail, remedy = (it.replace(home, f"~{os.sep}") for it in (check.detail, check.remedy))
    return {"name": check.name, "status": check.status.value, "detail": detail, "remedy": remedy}


def _about_this_machine() -> dict[str, object]:
    from importlib.metadata import distributions  # Slow to load, and only needed here.

    installed = {it.name.lower(): it.version for it in distributions()}
    return {
        "version": __version__,
        "python": platform.python_version(),
        "system": platform.platform(),
        "desktop": os.environ.get("XDG_CURRENT_DESKTOP"),
        "libraries": {name: installed[name] for name in _LIBRARIES if name in installed},
    }


def _find_grid(pixels: Pixels) -> Grid:
    return read_picture(pixels, extent=Extent.AS_ON_SCREEN).shot.calibration.grid


def _show(check: Check) -> None:
    heading = Text.assemble((f"{check.status.value:9}", _STYLES[check.status]), f"{check.name:13}")
    results.print(heading + check.detail)
    if check.remedy:
        results.print(textwrap.indent(check.remedy, " " * len(heading)))
