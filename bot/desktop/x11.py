"""Linux: an X server, be it the desktop's own or one nested in Wayland."""

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Any

from bot.desktop import remedies
from bot.desktop.remedies import DisplayGoneError, FaultError, WaylandError
from bot.desktop.system import System, load
from bot.player.ports import Button
from calibration.geometry import Point

_LOGICAL_BUTTONS = {Button.DIG: 1, Button.CHORD: 2, Button.FLAG: 3}
_HELD_BUTTONS_MASK = 0b111 << 8


def in_wayland_session() -> bool:
    return (
        bool(os.environ.get("WAYLAND_DISPLAY")) or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    )


class X11(System):
    exact = True
    capture_remedy = remedies.X11_CAPTURE
    listening_remedy = remedies.RECORD

    def __init__(self, cleanup: ExitStack) -> None:
        with self.connecting():
            self._display = _connect()
            # Xlib's own close() would hang after a call that a signal cut short.
            cleanup.callback(self._display.display.socket.close)
            self._root = self._display.screen().root
            if self._is_xwayland():
                raise WaylandError
            super().__init__(cleanup)
        # pyautogui waits for the server four times a click. On this connection it only queues.
        self._display.sync = lambda: None
        self._events._display = self._display
        self._query_pointer = load("Xlib.protocol.request").QueryPointer
        self._closed_error = load("Xlib.error").ConnectionClosedError
        self._buttons = _physical_buttons(self._display.get_pointer_mapping())

    @contextmanager
    def connecting(self) -> Iterator[None]:
        """Xlib 0.15 needs an authority file, and both Xlibs complain of one on standard output."""
        authority = os.environ.get("XAUTHORITY") or f"{os.environ.get('HOME')}/.Xauthority"
        if not os.access(authority, os.R_OK):
            authority = os.devnull
        with _variable("XAUTHORITY", authority), redirect_stdout(io.StringIO()):
            yield

    def require_clicking(self) -> None:
        if not self._display.has_extension("XTEST"):
            raise FaultError("This X server takes no clicks from programs.", remedies.XTEST)

    def lock(self) -> bool:
        # A selection belongs to the display, whatever name it is reached by, and the server
        # frees it when its owner dies.
        selection = self._display.intern_atom("MINESWEEPER_BOT")
        owner = self._root.create_window(0, 0, 1, 1, 0, 0)
        self._display.grab_server()
        free = not self._display.get_selection_owner(selection)
        if free:
            owner.set_selection_owner(selection, 0)
        self._display.ungrab_server()
        self._display.flush()
        return free

    def position(self) -> Point:
        with self._while_connected():
            return super().position()

    def button_held(self) -> bool:
        with self._while_connected():
            return bool(self._root.query_pointer().mask & _HELD_BUTTONS_MASK)

    def send(self, target: Point, button: Button | None) -> Point:
        # All of this goes out in one write, and no other client is served in between. So no move
        # of the user's slips in unseen or takes the click along, and no kill leaves a button down.
        with self._while_connected():
            self._display.grab_server()
            before = self._query_pointer(self._display.display, defer=True, window=self._root)
            if button is None:
                self._events._moveTo(*target)
            else:
                self._events._click(*target, self._buttons[button])
            self._display.ungrab_server()
            before.reply()
        return before.root_x, before.root_y

    def tap(self, key: str) -> None:
        with self._while_connected():
            super().tap(key)
            self._display.get_input_focus()  # Wait for the server to take it.

    def _is_xwayland(self) -> bool:
        """Ask the server, since a nested one that works inherits Wayland's variables too."""
        if "XWAYLAND" in self._display.list_extensions():
            return True
        # Older versions give themselves away only by the names of their outputs.
        return in_wayland_session() and any(name.startswith("XWAYLAND") for name in _output_names())

    @contextmanager
    def _while_connected(self) -> Iterator[None]:
        try:
            yield
        except (self._closed_error, TypeError) as error:  # Xlib 0.15 trips over its own error.
            raise DisplayGoneError from error


def _connect() -> Any:
    name = os.environ.get("DISPLAY")
    if not name:
        raise _unreachable("There is no display: DISPLAY is not set.", remedies.DISPLAY)
    xlib, errors = load("Xlib.display"), load("Xlib.error")
    try:
        return xlib.Display(name)
    except (errors.DisplayError, errors.ConnectionClosedError, OSError, OverflowError) as error:
        # Xlib 0.15 cannot read the authority files that some desktops write.
        outdated = load("Xlib").__version__ < (0, 17)
        remedy = f"{remedies.DISPLAY} {remedies.OLD_XLIB}" if outdated else remedies.DISPLAY
        raise _unreachable(f"Cannot connect to the display {name}.", remedy) from error


def _output_names() -> list[str]:
    """By mss, since Xlib 0.15 cannot tell."""
    mss = load("mss")
    try:
        with mss.MSS() as screen:
            return [monitor.get("output", "") for monitor in screen.monitors]
    except mss.ScreenShotError:  # The first capture will say why.
        return []


def _unreachable(cause: str, remedy: str) -> FaultError:
    return WaylandError() if in_wayland_session() else FaultError(cause, remedy)


def _physical_buttons(mapping: list[int]) -> dict[Button, int]:
    """Undo the server's button mapping, which it applies to our clicks as well."""
    physical = {logical: number for number, logical in enumerate(mapping[:3], start=1)}
    return {button: physical.get(logical, logical) for button, logical in _LOGICAL_BUTTONS.items()}


@contextmanager
def _variable(name: str, value: str) -> Iterator[None]:
    """Set an environment variable for a while."""
    before = os.environ.get(name)
    os.environ[name] = value
    try:
        yield
    finally:
        if before is None:
            del os.environ[name]
        else:
            os.environ[name] = before
