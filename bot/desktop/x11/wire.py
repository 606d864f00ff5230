"""Reads replies straight off a connection that Xlib has opened.

Xlib takes far longer to pack and unpack a click than the server takes to carry it out, and the
browser needs that time. So the few messages that go with every click are handled as bytes.
"""

import select
import struct
from typing import Any

from bot.desktop.x11.errors import DisplayGoneError

KEY_PRESS, KEY_RELEASE, BUTTON_PRESS, BUTTON_RELEASE, MOTION = range(2, 7)

_HEAD = struct.Struct("=B3xI24x")  # Its kind, and for a reply how many more words follow.
_REPLY = 1
_MOST_BYTES = 65536


class Wire:
    """Takes a connection over. Xlib must not use it any more."""

    def __init__(self, bare: Any) -> None:
        bare.flush()
        self._socket = bare.socket
        self._socket.setblocking(True)
        self._unread = b""
        self.events = 0
        """How many have come so far. What they say is dropped."""

    def tell(self, requests: bytes) -> None:
        try:
            self._socket.sendall(requests)
        except OSError as error:
            raise DisplayGoneError from error

    def ask(self, requests: bytes) -> bytes:
        """Send requests, of which exactly one has a reply, and wait for that."""
        self.tell(requests)
        while not (replies := self._receive()):
            pass
        return replies[0]

    def replies(self, timeout: float = 0) -> list[bytes]:
        """All that have come, or that come within so many seconds."""
        replies = []
        while self.has_news(timeout):
            replies += self._receive()
            timeout = 0
        return replies

    def has_news(self, timeout: float = 0) -> bool:
        """Whether a reply or an event has come, or comes within so many seconds."""
        return bool(select.select([self._socket], [], [], timeout)[0])

    def _receive(self) -> list[bytes]:
        """Wait for some bytes, and return the replies that they complete."""
        try:
            received = self._socket.recv(_MOST_BYTES)
        except OSError as error:
            raise DisplayGoneError from error
        if not received:
            raise DisplayGoneError
        data, start, replies = self._unread + received, 0, []
        while start + _HEAD.size <= len(data):
            kind, words = _HEAD.unpack_from(data, start)
            end = start + _HEAD.size + (4 * words if kind == _REPLY else 0)
            if end > len(data):
                break
            if kind == _REPLY:
                replies.append(data[start:end])
            else:
                self.events += 1
            start = end
        self._unread = data[start:]
        return replies
