"""Hears every key, turn of the wheel and move of the pointer, by the RECORD extension.

pynput would give a key's letter but not its place. And the moves are needed because a frozen
pointer reports no position for a move of the user's that lies between two of ours.
"""

import struct
import time
from contextlib import ExitStack
from typing import Any

from bot.desktop.errors import MachineError
from bot.desktop.libraries import load
from bot.desktop.system import Heard
from bot.desktop.x11.connection import connect, while_connected
from bot.desktop.x11.keyboard import is_escape, read_layout
from calibration.geometry import Point

_KEY_PRESS, _KEY_RELEASE, _BUTTON_PRESS, _, _MOTION = range(2, 7)
_WHEEL_BUTTONS = range(4, 8)
_EVENT = struct.Struct("=BB18xhh8x")  # Its kind, its key or button, and where the pointer is.
_START_SECONDS = 2.0
_REMEDY = "Start the X server with `+extension RECORD`."
_NOTHING_ELSE = {
    **dict.fromkeys(("core_requests", "core_replies", "delivered_events", "errors"), (0, 0)),
    **dict.fromkeys(("ext_requests", "ext_replies"), (0, 0, 0, 0)),
    **dict.fromkeys(("client_started", "client_died"), False),
}


class X11Listener:
    """Fits `InputListener`. It needs no thread, as the server keeps the events for us."""

    def __init__(self, display: Any, cleanup: ExitStack) -> None:
        if not display.has_extension("RECORD"):
            raise MachineError("This X server lets no program hear the keys.", _REMEDY)
        self._display = display
        self._record = record = load("Xlib.ext.record")
        self._started = False
        self._unread: list[bytes] = []
        # A connection that records can do nothing else.
        self._stream = stream = connect(cleanup)
        wanted = {"device_events": (_KEY_PRESS, _MOTION), **_NOTHING_ELSE}
        record.EnableContext(
            callback=self._receive,
            display=stream.display,
            opcode=stream.display.get_extension_major("RECORD"),
            context=stream.record_create_context(0, [record.AllClients], [wanted]),
            defer=True,
        )
        stream.flush()
        self._wait_for_start()

    def poll(self) -> list[Heard | Point]:
        with while_connected():
            # Each call reads only so much, and a long wait can leave more than that.
            count = -1
            while count < len(self._unread):
                count = len(self._unread)
                self._stream.pending_events()
            events, self._unread = _EVENT.iter_unpack(b"".join(self._unread)), []
            return [heard for event in events if (heard := self._meaning(*event))]

    def _wait_for_start(self) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while not self._started:
            if time.monotonic() > deadline:
                raise MachineError("The key listener did not start.", _REMEDY)
            time.sleep(0.001)
            self.poll()

    def _receive(self, reply: Any) -> None:
        self._started = True
        if reply.category == self._record.FromServer:
            self._unread.append(reply.data)

    def _meaning(self, kind: int, code: int, x: int, y: int) -> Heard | Point | None:
        if kind == _MOTION:
            return x, y
        if kind == _BUTTON_PRESS and code in _WHEEL_BUTTONS:
            return Heard.WHEEL
        if kind not in (_KEY_PRESS, _KEY_RELEASE):
            return None
        if code in read_layout(self._display).pause_keys():
            return Heard.PAUSE_DOWN if kind == _KEY_PRESS else Heard.PAUSE_UP
        if kind == _KEY_RELEASE:
            return None
        return Heard.ESCAPE if is_escape(self._display, code) else Heard.OTHER_KEY
