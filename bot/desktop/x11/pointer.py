"""Pointer and key events, by the XTEST extension."""

from typing import Any

from bot.board import Button
from bot.desktop.libraries import load, load_pyautogui
from bot.desktop.system import PointerState
from bot.desktop.x11.connection import connecting, while_connected
from bot.desktop.x11.keyboard import read_layout
from calibration.geometry import Point

_LOGICAL_BUTTONS = {Button.DIG: 1, Button.CHORD: 2, Button.FLAG: 3}


class X11Pointer:
    """Fits `Pointer`.

    Openbox, xfwm4 and i3 freeze the pointer at each click, while they decide about the focus.
    Meanwhile the server reports the click's place and its button as down. If further moves queue
    up behind it, the server can deliver a click at the place of one of those.
    """

    rounding = 0

    def __init__(self, display: Any) -> None:
        self._display, self._root = display, display.screen().root
        with connecting():
            self._events = load_pyautogui().platformModule
        # pyautogui waits for the server at every event. On this connection it only queues.
        display.sync = lambda: None
        self._events._display = display
        self.screen_size: tuple[int, int] = self._events._size()
        self._x = load("Xlib.X")
        self._query_pointer = load("Xlib.protocol.request").QueryPointer
        self._may_be_frozen = False
        self._buttons = _physical_buttons(display.get_pointer_mapping())

    def state(self) -> PointerState:
        with while_connected():
            state = self._state_in(self._root.query_pointer())
        self._may_be_frozen &= state.button_held
        return state

    def is_ready(self) -> bool:
        return not self._may_be_frozen

    def send(self, target: Point, button: Button | None) -> PointerState:
        # All of this goes out in one write, and no other client is served in between. So no move
        # of the user's takes the click along, and no kill leaves a button down.
        with while_connected():
            self._display.grab_server()
            before = self._query_pointer(self._display.display, defer=True, window=self._root)
            self._events._moveTo(*target)
            if button is not None:
                for kind in (self._x.ButtonPress, self._x.ButtonRelease):
                    self._display.xtest_fake_input(kind, self._buttons[button])
                self._may_be_frozen = True
            self._display.ungrab_server()
            before.reply()
        return self._state_in(before)

    def tap(self, letter: str) -> None:
        with while_connected():
            code = read_layout(self._display).key_for(letter)
            for kind in (self._x.KeyPress, self._x.KeyRelease):
                self._display.xtest_fake_input(kind, code)
            self._display.get_input_focus()  # Wait for the server to take it.

    def _state_in(self, reply: Any) -> PointerState:
        x = self._x
        buttons = reply.mask & (x.Button1Mask | x.Button2Mask | x.Button3Mask)
        modifiers = reply.mask & (x.ControlMask | x.Mod1Mask | x.Mod4Mask)
        return PointerState((reply.root_x, reply.root_y), bool(buttons), bool(modifiers))


def _physical_buttons(mapping: list[int]) -> dict[Button, int]:
    """Undo the server's button mapping, which it applies to our clicks as well."""
    physical = {logical: number for number, logical in enumerate(mapping[:3], start=1)}
    return {button: physical.get(logical, logical) for button, logical in _LOGICAL_BUTTONS.items()}
