"""Tells when anything is drawn on the screen, by the DAMAGE extension."""

import struct
from contextlib import ExitStack
from typing import Any

from bot.desktop.x11.connection import connect_bare, while_connected
from bot.desktop.x11.wire import Wire

# Each request is the extension's number, its own, its length in words, and so many more words.
_QUERY_VERSION, _CREATE, _SUBTRACT = 0, 1, 3
_VERSION = 1, 1
_ONE_EVENT_UNTIL_SUBTRACTED = 3
_NO_REGION = 0


class X11DrawingWatch:
    """Fits `DrawingWatch`. Its requests are bytes, since Xlib 0.15 does not know them."""

    def __init__(self, display: Any, cleanup: ExitStack) -> None:
        with while_connected():
            self._extension = display.query_extension("DAMAGE").major_opcode
        bare = connect_bare(cleanup)
        self._damage, root = bare.allocate_resource_id(), display.screen().root.id
        self._wire = Wire(bare)
        self._wire.ask(self._request(_QUERY_VERSION, *_VERSION))
        self._wire.tell(self._request(_CREATE, self._damage, root, _ONE_EVENT_UNTIL_SUBTRACTED))

    def forget(self) -> bool:
        events = self._wire.events
        subtract = self._request(_SUBTRACT, self._damage, _NO_REGION, _NO_REGION)
        # Any reply comes after the events of all drawings before it.
        self._wire.ask(subtract + self._request(_QUERY_VERSION, *_VERSION))
        return self._wire.events != events

    def wait(self, seconds: float) -> bool:
        return self._wire.has_news(seconds)

    def _request(self, number: int, *words: int) -> bytes:
        return struct.pack(f"=BBH{len(words)}I", self._extension, number, 1 + len(words), *words)
