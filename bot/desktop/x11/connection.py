"""Connects to the X server, with either of the two packages that install as Xlib."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Any

from bot.desktop.errors import MachineError, OtherSystemError
from bot.desktop.libraries import load
from bot.desktop.linux import in_wayland_session
from bot.desktop.x11.errors import NO_DISPLAY, OLD_XLIB, DisplayGoneError


def connect(cleanup: ExitStack) -> Any:
    """A new Xlib display, until cleanup. Raises MachineError, or on Wayland OtherSystemError."""
    display = _open(lambda name: load("Xlib.display").Display(name))
    # Xlib's own close() would hang after a call that a signal cut short.
    cleanup.callback(display.display.socket.close)
    return display


def connect_bare(cleanup: ExitStack) -> Any:
    """Only the connection beneath such a display, which opens in a tenth of the time."""
    base = load("Xlib.protocol.display").Display
    # With no classes for them, windows and the like are plain numbers.
    bare = _open(type("Bare", (base,), {"resource_classes": {}}))
    cleanup.callback(bare.socket.close)
    return bare


def _open(open_named: Callable[[str], Any]) -> Any:
    name = os.environ.get("DISPLAY")
    if not name:
        raise _unreachable("There is no display: DISPLAY is not set.", NO_DISPLAY)
    errors = load("Xlib.error")
    try:
        with with_authority():
            return open_named(name)
    except (errors.DisplayError, errors.ConnectionClosedError, OSError, OverflowError) as error:
        # Xlib 0.15 cannot read the authority files that some desktops write.
        outdated = load("Xlib").__version__ < (0, 17)
        remedy = f"{NO_DISPLAY} {OLD_XLIB}" if outdated else NO_DISPLAY
        raise _unreachable(f"Cannot connect to the display {name}.", remedy) from error


@contextmanager
def with_authority() -> Iterator[None]:
    """Xlib 0.15 needs an authority file, and both Xlibs complain of one on standard output."""
    before = os.environ.get("XAUTHORITY")
    authority = before or f"{os.environ.get('HOME')}/.Xauthority"
    os.environ["XAUTHORITY"] = authority if os.access(authority, os.R_OK) else os.devnull
    try:
        with redirect_stdout(io.StringIO()):
            yield
    finally:
        if before is None:
            del os.environ["XAUTHORITY"]
        else:
            os.environ["XAUTHORITY"] = before


@contextmanager
def while_connected() -> Iterator[None]:
    """Turn the end of the X server into a MachineError."""
    try:
        yield
    except (load("Xlib.error").ConnectionClosedError, TypeError) as error:
        # The TypeError is Xlib 0.15 tripping over its own error.
        raise DisplayGoneError from error


def _unreachable(cause: str, remedy: str) -> Exception:
    return OtherSystemError() if in_wayland_session() else MachineError(cause, remedy)
