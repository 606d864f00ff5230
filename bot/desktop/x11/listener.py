"""Hears every key, turn of the wheel and move of the pointer, by the RECORD extension.

pynput would give a key's letter but not its place. And the moves are needed because a frozen
pointer reports no position for a move of the user's that lies between two of ours.
"""

import struct
from contextlib import ExitStack
from typing import Any

from bot.desktop.errors import MachineError
from bot.desktop.libraries import load
from bot.desktop.system import Heard
from bot.desktop.x11.connection import connect_bare, while_connected
from bot.desktop.x11.keyboard import is_escape, read_layout
from bot.desktop.x11.wire import BUTTON_PRESS, KEY_PRESS, KEY_RELEASE, MOTION, Wire
from calibration.geometry import Point

_WHEEL_BUTTONS = range(4, 8)
_EVENT = struct.Struct("=BB18xhh8x")  # Its kind, its key or button, and where the pointer is.
_HEAD_BYTES = 32  # Of a reply. Its events follow.
_START_SECONDS = 2.0
_REMEDY = "Start the X server with `+extension RECORD`."
_NOTHING_ELSE = {
    **dict.fromkeys(("core_requests", "core_replies", "delivered_events", "errors"), (0, 0)),
    **dict.fromkeys(("ext_requests", "ext_replies"), (0, 0, 0, 0)),
    **dict.fromkeys(("client_started", "client_died"), False),
}


class X11Listener:
    """Fits `InputListener`. It needs no thread, as the server keeps the events for us."""

    key = "Esc"

    def __init__(self, display: Any, cleanup: ExitStack) -> None:
        if not display.has_extension("RECORD"):
            raise MachineError("This X server lets no program hear the keys.", _REMEDY)
        self._display = display
        record = load("Xlib.ext.record")
        stream = connect_bare(cleanup)  # A connection that records can do nothing else.
        wanted = {"device_events": (KEY_PRESS, MOTION), **_NOTHING_ELSE}
        context = {
            "display": stream,
            "opcode": display.display.get_extension_major("RECORD"),
            "context": stream.allocate_resource_id(),
        }
        record.CreateContext(
            element_header=0, clients=[record.AllClients], ranges=[wanted], **context
        )
        record.EnableContext(callback=None, defer=True, **context)
        self._wire = Wire(stream)
        if not self._wire.replies(_START_SECONDS):
            raise MachineError("The key listener did not start.", _REMEDY)

    def poll(self) -> list[Heard | Point]:
        return [
            heard
            for reply in self._wire.replies()
            for event in _EVENT.iter_unpack(reply[_HEAD_BYTES:])
            if (heard := self._meaning(*event))
        ]

    def _meaning(self, kind: int, code: int, x: int, y: int) -> Heard | Point | None:
        if kind == MOTION:
            return x, y
        if kind == BUTTON_PRESS and code in _WHEEL_BUTTONS:
            return Heard.WHEEL
        return self._meaning_of_key(kind, code) if kind in (KEY_PRESS, KEY_RELEASE) else None

    def _meaning_of_key(self, kind: int, code: int) -> Heard | None:
        with while_connected():
            if code in read_layout(self._display).pause_keys():
                return Heard.PAUSE_DOWN if kind == KEY_PRESS else Heard.PAUSE_UP
            if kind == KEY_RELEASE:
                return None
            return Heard.ESCAPE if is_escape(self._display, code) else Heard.OTHER_KEY
