"""Starts the overlay's process, sends it pictures, and hears of clicks on the caption.

Qt wants the main thread, ends its process where a library is missing, and changes how Windows
scales that process's coordinates. So it is kept out of ours.
"""

import importlib.util
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO

from PIL import Image

from bot.errors import DesktopError, StoppedError
from calibration.geometry import Point, Region
from calibration.program import NAME, OVERLAY_TITLE

_PROGRAM = Path(__file__).with_name("qt_window.py")
_SETTINGS = {
    # Unscaled, Qt's units are those of the pointer on every system.
    "QT_ENABLE_HIGHDPI_SCALING": "0",
    "QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM": "1",  # No Dock icon, and no focus.
    "QT_MAC_SET_RAISE_PROCESS": "0",
}
_INSTALL = "Start the bot with run.py, or run `pip install '.[overlay]'` in its checkout"
_X_LIBRARIES = (
    "On Debian: sudo apt install libegl1 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 "
    "libxcb-shape0 libxkbcommon-x11-0."
)


class NoOverlayError(DesktopError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} Without an overlay, --point moves the pointer to the tile.")


class Windows:
    """The marks and the caption. Made by `open_windows`. Places are in the pointer's units."""

    def __init__(self, pipe: IO[bytes], reports: IO[bytes]) -> None:
        self._pipe = pipe
        self._reports: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._listen, args=[reports], daemon=True).start()

    def show_marks(self, picture: Image.Image, area: Region) -> None:
        """Only the opaque pixels of the picture show."""
        fitted = picture.resize((area.width, area.height), Image.Resampling.NEAREST)
        self._send("marks", fitted if fitted.getbbox() else None, area)

    def show_caption(self, picture: Image.Image | None, area: Region | None) -> None:
        """With no picture it is hidden. With no area, the desktop places it."""
        self._send("caption", picture and picture.convert("RGBA"), area)

    def clicks(self) -> list[Point]:
        """Where the caption was clicked since the last call. Raises StoppedError once closed."""
        reports = [self._reports.get().split() for _ in range(self._reports.qsize())]
        if [b"closed"] in reports:
            raise StoppedError("You closed the coach's window.")
        return [(int(words[1]), int(words[2])) for words in reports if words[:1] == [b"click"]]

    def _listen(self, reports: IO[bytes]) -> None:
        with suppress(ValueError):  # The pipe is closed at the end.
            for line in reports:
                self._reports.put(line)

    def _send(self, window: str, picture: Image.Image | None, area: Region | None) -> None:
        contents = picture and (area and area[:2], picture.size, picture.tobytes())
        try:
            pickle.dump((window, contents), self._pipe)
            self._pipe.flush()
        except OSError as error:
            raise NoOverlayError("The overlay's window has closed. Start the bot again.") from error


@contextmanager
def open_windows(*, placed: bool = True) -> Iterator[Windows]:
    """Unless `placed`, the caption is an ordinary window. Raises NoOverlayError."""
    if importlib.util.find_spec("PySide6") is None:
        raise NoOverlayError(f"The overlay needs PySide6, which is not installed. {_INSTALL}.")
    # The user's own settings for Qt would scale or restyle the marks.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("QT_")}
    if sys.platform == "linux":
        inherited["QT_QPA_PLATFORM"] = "xcb" if placed else "wayland;xcb"
    arguments = OVERLAY_TITLE, f"{NAME} coach", "placed" if placed else "ordinary"
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            [sys.executable, str(_PROGRAM), *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            env=inherited | _SETTINGS,
        )
        assert process.stdin and process.stdout
        try:
            if not process.stdout.readline():
                raise NoOverlayError(_why_it_failed(errors))
            yield Windows(process.stdin, process.stdout)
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
