"""Starts the overlay's process, and sends it pictures.

Qt wants the main thread, ends its process where a library is missing, and changes how Windows
scales that process's coordinates. So it is kept out of ours.
"""

import importlib.util
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from PIL import Image

from bot.errors import DesktopError
from calibration.geometry import Region

_PROGRAM = Path(__file__).with_name("qt_window.py")
_SETTINGS = {
    # Unscaled, Qt's units are those of the pointer on every system.
    "QT_ENABLE_HIGHDPI_SCALING": "0",
    "QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM": "1",  # No Dock icon, and no focus.
    "QT_MAC_SET_RAISE_PROCESS": "0",
    **({"QT_QPA_PLATFORM": "xcb"} if sys.platform == "linux" else {}),
}
_INSTALL = "Start the bot with run.py, or run `pip install '.[overlay]'` in its checkout"
_X_LIBRARIES = (
    "On Debian: sudo apt install libegl1 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 "
    "libxcb-shape0 libxkbcommon-x11-0."
)


class NoOverlayError(DesktopError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} Without an overlay, --point moves the pointer to the tile.")


class Window:
    """Made by `open_window`."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe = pipe

    def show(self, picture: Image.Image, area: Region) -> None:
        """Show the opaque pixels of a picture on an area, which is in the pointer's units."""
        fitted = picture.resize((area.width, area.height), Image.Resampling.NEAREST)
        message = (tuple(area), fitted.tobytes()) if fitted.getbbox() else None
        try:
            pickle.dump(message, self._pipe)
            self._pipe.flush()
        except OSError as error:
            raise NoOverlayError("The overlay's window has closed. Start the bot again.") from error


@contextmanager
def open_window() -> Iterator[Window]:
    """Raises NoOverlayError."""
    if importlib.util.find_spec("PySide6") is None:
        raise NoOverlayError(f"The overlay needs PySide6, which is not installed. {_INSTALL}.")
    # The user's own settings for Qt would scale or restyle the marks.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("QT_")}
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            [sys.executable, str(_PROGRAM)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            env=inherited | _SETTINGS,
        )
        assert process.stdin and process.stdout
        try:
            if not process.stdout.readline():
                raise NoOverlayError(_why_it_failed(errors))
            yield Window(process.stdin)
        finally:
            process.kill()
            with suppress(OSError):  # What is left to send has no reader.
                process.communicate()


def _why_it_failed(errors: IO[bytes]) -> str:
    errors.seek(0)
    lines = errors.read().decode(errors="replace").strip().splitlines() or ["no reason given"]
    reason = lines[-1] if lines[0].startswith("Traceback") else lines[0]
    remedy = _X_LIBRARIES if sys.platform == "linux" else f"{_INSTALL}."
    return f"The overlay cannot start ({reason.rstrip('.')}). {remedy}"
