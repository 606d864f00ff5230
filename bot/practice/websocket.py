"""The listening half of a WebSocket (RFC 6455): the quickest way for a page to tell us things."""

import base64
import hashlib
from collections.abc import Iterator
from io import BufferedIOBase
from itertools import cycle

HANDSHAKE_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
LAST_FRAME, OPCODE, CLOSE = 0x80, 0x0F, 0x08
LENGTH = 0x7F
LONG_LENGTH_BYTES = {126: 2, 127: 8}


def acceptance(key: str) -> str:
    """The answer to a browser's Sec-WebSocket-Key."""
    digest = hashlib.sha1((key + HANDSHAKE_SUFFIX).encode(), usedforsecurity=False).digest()
    return base64.b64encode(digest).decode()


def messages(stream: BufferedIOBase) -> Iterator[bytes]:
    """Each whole message, until the page closes."""
    message = b""
    while len(head := stream.read(2)) == 2 and head[0] & OPCODE != CLOSE:
        length = head[1] & LENGTH
        if length in LONG_LENGTH_BYTES:
            length = int.from_bytes(stream.read(LONG_LENGTH_BYTES[length]), "big")
        mask, payload = stream.read(4), stream.read(length)
        if len(payload) < length:
            return
        message += bytes(byte ^ key for byte, key in zip(payload, cycle(mask)))
        if head[0] & LAST_FRAME:
            yield message
            message = b""
