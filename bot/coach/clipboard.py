"""What the user has copied: a snip, a file or a text."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import pyperclip
from PIL import Image, ImageGrab

from bot.errors import DesktopError, InputError
from calibration.errors import NoBoardError

_Read = TypeVar("_Read")

_TOOLS = "It needs a desktop, with wl-clipboard on Wayland or xclip on X11. "


def from_clipboard(read: Callable[[bytes], _Read]) -> _Read:
    """Read it as a file. Cells of a spreadsheet come as a picture with no game, and as text."""
    failures = []
    for contents in _contents():
        try:
            return read(contents)
        except (NoBoardError, InputError) as error:
            failures.append(error)
    if failures:
        raise failures[0]
    raise InputError("The clipboard holds no picture and no text. Copy the board first.")


def _contents() -> Iterator[bytes]:
    # Where it holds no picture, or no tool can tell, the attempt at a text gives the reason.
    with suppress(OSError, NotImplementedError, Image.DecompressionBombError):
        match ImageGrab.grabclipboard():
            case Image.Image() as picture:
                picture.save(file := io.BytesIO(), "PNG", compress_level=1)
                yield file.getvalue()
            case [name, *_]:  # Files that were copied in Windows' Explorer.
                yield Path(name).read_bytes()
    try:
        text = pyperclip.paste()
    except UnicodeDecodeError:  # It was the picture again.
        return
    except pyperclip.PyperclipException as error:
        tools = _TOOLS if sys.platform == "linux" else ""
        raise DesktopError(f"The clipboard cannot be read. {tools}Name a file instead.") from error
    if text.strip():
        yield text.encode(errors="replace")
