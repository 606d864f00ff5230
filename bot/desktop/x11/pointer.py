"""Pointer and key events, by the XTEST extension."""

import struct
from contextlib import ExitStack
from typing import Any

from bot.board import Button
from bot.desktop.pyautogui_mouse import PyAutoGuiMouse
from bot.desktop.system import PointerState, strokes
from bot.desktop.x11.connection import connect_bare, while_connected, with_authority
from bot.desktop.x11.keyboard import read_layout
from bot.desktop.x11.wire import BUTTON_PRESS, BUTTON_RELEASE, KEY_PRESS, KEY_RELEASE, MOTION, Wire
from calibration.geometry import Point

_LOGICAL_BUTTONS = {Button.DIG: 1, Button.FLAG: 3}
_PYAUTOGUI_NAMES = {1: "left", 2: "middle", 3: "right"}
_BUTTONS_MASK = 0b111 << 8
_MODIFIERS_MASK = 0b100_1101  # Shift, Ctrl, Alt and Super.

# Every request starts with its number, one more byte, and its length in words.
_GRAB_SERVER, _UNGRAB_SERVER = struct.pack("=BxH", 36, 1), struct.pack("=BxH", 37, 1)
_QUERY_POINTER = struct.pack("=BxH", 38, 2)  # A window follows.
_POINTER_REPLY = struct.Struct("=16xhh4xH")  # The position, and the buttons and keys that are down.
_FAKE_INPUT = struct.Struct("=BBH BB18x hh8x")  # An event's kind, key or button, and position.


class X11Pointer:
    """Fits `Pointer`.

    Openbox, xfwm4 and i3 freeze the pointer at each click, while they decide about the focus.
    Meanwhile the server reports the click's place and its button as down. If further moves queue
    up behind it, the server can deliver a click at the place of one of those.
    """

    rounding = 0

    def __init__(self, display: Any, cleanup: ExitStack) -> None:
        self._display, screen = display, display.screen()
        self.screen_size: tuple[int, int] = screen.width_in_pixels, screen.height_in_pixels
        self._xtest = getattr(display.query_extension("XTEST"), "major_opcode", 0)
        self._query = _QUERY_POINTER + struct.pack("=I", screen.root.id)
        self._buttons = _physical_buttons(display.get_pointer_mapping())
        self._wire = Wire(connect_bare(cleanup))
        self._may_be_frozen = False
        self._pyautogui: PyAutoGuiMouse | None = None

    def use_pyautogui(self) -> None:
        names = {button: _PYAUTOGUI_NAMES[number] for button, number in self._buttons.items()}
        with with_authority():  # It connects as it loads.
            self._pyautogui = PyAutoGuiMouse(names)

    def state(self) -> PointerState:
        state = self._ask(self._query)
        self._may_be_frozen &= state.button_held
        return state

    def is_ready(self) -> bool:
        return not self._may_be_frozen

    def send(self, target: Point, button: Button | None) -> PointerState:
        self._may_be_frozen |= button is not None
        if self._pyautogui:
            before = self._ask(self._query)
            with while_connected():
                self._pyautogui.send(target, button)
            return before
        events = self._event(MOTION, position=target)
        for which, down in strokes(button) if button else ():
            events += self._event(BUTTON_PRESS if down else BUTTON_RELEASE, self._buttons[which])
        # All of this goes out in one write, and no other client is served in between. So no move
        # of the user's slips in before the press, and no kill leaves a button down.
        return self._ask(_GRAB_SERVER + self._query + events + _UNGRAB_SERVER)

    def tap(self, key: str) -> None:
        with while_connected():
            code = read_layout(self._display).key_for(key)
        self._ask(self._event(KEY_PRESS, code) + self._event(KEY_RELEASE, code) + self._query)

    def _event(self, kind: int, detail: int = 0, position: Point = (0, 0)) -> bytes:
        fake_input, words = 2, _FAKE_INPUT.size // 4
        return _FAKE_INPUT.pack(self._xtest, fake_input, words, kind, detail, *position)

    def _ask(self, requests: bytes) -> PointerState:
        x, y, down = _POINTER_REPLY.unpack_from(self._wire.ask(requests))
        return PointerState((x, y), bool(down & _BUTTONS_MASK), bool(down & _MODIFIERS_MASK))


def _physical_buttons(mapping: list[int]) -> dict[Button, int]:
    """Undo the server's button mapping, which it applies to our clicks as well."""
    physical = {logical: number for number, logical in enumerate(mapping[:3], start=1)}
    return {button: physical.get(logical, logical) for button, logical in _LOGICAL_BUTTONS.items()}
