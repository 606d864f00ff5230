"""PipeWire's binary form for parameters, the POD. Its C builder is inline, so ctypes has none.

The numbers are those of the headers in spa/utils/type.h, spa/param and spa/buffer.
"""

import struct
from collections.abc import Mapping
from typing import NamedTuple

HEAD = struct.Struct("=II")
"""Every POD starts with the size of its body, and its type."""

FORMAT_PARAM = 4
HEADER_META, CURSOR_META = 1, 5

_ID, _INT, _OBJECT, _CHOICE = 3, 4, 15, 19
_RANGE, _ONE_OF, _FLAGS = 1, 3, 4
_FORMAT_OBJECT, _BUFFERS_OBJECT, _META_OBJECT = 0x40003, 0x40004, 0x40005
_FORMATS_PARAM, _BUFFERS_PARAM, _META_PARAM = 3, 5, 6
_MEDIA_TYPE, _MEDIA_SUBTYPE, _PIXEL_FORMAT, _SIZE = 1, 2, 0x20001, 0x20003
_VIDEO, _RAW = 2, 1
_BGRX, _BGRA, _RGBX, _RGBA = 8, 12, 7, 11
_DATA_TYPE, _IN_MAIN_MEMORY = 6, 1 << 1 | 1 << 2
_META_TYPE, _META_SIZE = 1, 2
_FEWEST_CURSOR_BYTES, _MOST_CURSOR_BYTES = 28, 8 << 20  # Desktops add room for its picture.
_HEADER_BYTES = 32
_CHOICE_HEAD_BYTES = 16


class VideoFormat(NamedTuple):
    width: int
    height: int
    red_first: bool
    """Whether red and blue have to change places to make `Pixels`."""


def wanted_format() -> bytes:
    """Raw video of four bytes a pixel, at any size and rate."""
    properties = {
        _MEDIA_TYPE: _pod(_ID, _words(_VIDEO)),
        _MEDIA_SUBTYPE: _pod(_ID, _words(_RAW)),
        _PIXEL_FORMAT: _choice(_ONE_OF, _ID, _BGRX, _BGRX, _BGRA, _RGBX, _RGBA),
    }
    return _object(_FORMAT_OBJECT, _FORMATS_PARAM, properties)


def wanted_buffers() -> list[bytes]:
    """Numbered pictures that need no graphics card to read, with the pointer's position."""
    memory = {_DATA_TYPE: _choice(_FLAGS, _INT, _IN_MAIN_MEMORY)}
    sizes = _FEWEST_CURSOR_BYTES, _FEWEST_CURSOR_BYTES, _MOST_CURSOR_BYTES
    cursor = {_META_TYPE: _pod(_ID, _words(CURSOR_META)), _META_SIZE: _choice(_RANGE, _INT, *sizes)}
    header = {
        _META_TYPE: _pod(_ID, _words(HEADER_META)),
        _META_SIZE: _pod(_INT, _words(_HEADER_BYTES)),
    }
    return [
        _object(_BUFFERS_OBJECT, _BUFFERS_PARAM, memory),
        _object(_META_OBJECT, _META_PARAM, header),
        _object(_META_OBJECT, _META_PARAM, cursor),
    ]


def read_format(pod: bytes) -> VideoFormat:
    """The format that both sides have agreed on."""
    values = {}
    offset = 2 * HEAD.size  # The object's own head, its kind and its purpose.
    while offset < len(pod):
        key, _flags, size, kind = struct.unpack_from("=4I", pod, offset)
        body = offset + 2 * HEAD.size
        # A choice that has been made lists its value first.
        values[key] = body + _CHOICE_HEAD_BYTES if kind == _CHOICE else body
        offset = body + size + -size % 8
    width, height = struct.unpack_from("=II", pod, values[_SIZE])
    (pixel_format,) = struct.unpack_from("=I", pod, values[_PIXEL_FORMAT])
    return VideoFormat(width, height, pixel_format in (_RGBX, _RGBA))


def _object(kind: int, purpose: int, properties: Mapping[int, bytes]) -> bytes:
    listed = b"".join(_words(key, 0) + value for key, value in properties.items())
    return _pod(_OBJECT, _words(kind, purpose) + listed)


def _choice(how: int, kind: int, preferred: int, *others: int) -> bytes:
    flags, bytes_each = 0, 4
    return _pod(_CHOICE, _words(how, flags, bytes_each, kind, preferred, *others))


def _pod(kind: int, body: bytes) -> bytes:
    return HEAD.pack(len(body), kind) + body + bytes(-len(body) % 8)


def _words(*numbers: int) -> bytes:
    return struct.pack(f"={len(numbers)}I", *numbers)
