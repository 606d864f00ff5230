"""One monitor's video. Only its newest picture is kept."""

import ctypes
import threading
import time
from contextlib import ExitStack

import numpy as np

from bot.desktop.wayland import pipewire, pods
from bot.desktop.wayland.errors import PipeWireError
from calibration.geometry import Point, Region
from calibration.pixels import Pixels

_PROPERTIES = "media.type=Video media.category=Capture media.role=Screen"
_BYTES_A_PIXEL = 4
_QUIET_SECONDS = 0.25  # An animation would have brought a further picture by then.
_RESTART_SECONDS = 0.75  # A stream starts within this time, even on a busy machine.

# PipeWire's own numbers.
_INPUT, _ANY_NODE = 0, 0xFFFFFFFF
_AUTOCONNECT, _MAP_BUFFERS, _DONT_RECONNECT = 1, 1 << 2, 1 << 7
_ERROR, _UNCONNECTED = -1, 0
_HOLDS_NO_PICTURE = 1


class VideoStream:
    """The desktop sends a buffer when the picture changes or the pointer moves, and only then.

    The buffer with the newest picture is held back from it, so nothing is copied until asked for.
    All others go back at once: a desktop that has no buffer left drops its picture for good.
    """

    def __init__(
        self, connection: pipewire.PipeWire, node: int, serial: int | None, cleanup: ExitStack
    ) -> None:
        self.format: pods.VideoFormat | None = None
        self.cursor: Point | None = None
        """The pixel under the pointer, if that is on this monitor."""
        self.heard_at = 0.0
        """When the last buffer came, by `time.monotonic`."""
        self.failure = ""
        self._picture_at = self._gap_at = 0.0
        self._number = 0
        self._has_new_picture = threading.Event()
        self._restarted_at = time.monotonic()
        self._connection, self._library = connection, connection.library
        self._held: int | None = None
        self._hook = pipewire.Hook()
        self._events = pipewire.StreamEvents(
            state_changed=pipewire.OnState(self._on_state),
            param_changed=pipewire.OnParam(self._on_param),
            remove_buffer=pipewire.OnBuffer(self._on_buffer_removed),
            process=pipewire.OnProcess(self._on_buffers),
        )
        with connection.locked():
            self._connect(node, serial, cleanup)

    def wait_for_picture(self, seconds: float) -> None:
        """Wait at most this long for one that has not been copied yet."""
        self._has_new_picture.wait(seconds)

    def copy(self, region: Region) -> Pixels | None:
        """These pixels of the newest picture, if there is one."""
        with self._connection.locked():
            if self._may_have_lost_picture():
                self._restart()
            if self._held is None or self.format is None:
                return None
            self._has_new_picture.clear()
            pixels = _picture_in(self._held, self.format)[region.slices].copy()
            red_first = self.format.red_first
        return pixels.byteswap() >> np.uint32(8) if red_first else pixels

    def _may_have_lost_picture(self) -> bool:
        """On a busy machine, a buffer can overwrite the one before it on their way here.

        If it tells only of the pointer, and the screen then stays still, no picture follows.
        A gap in the buffers' numbers shows that. Without numbers, any buffer may hide one.
        """
        now = time.monotonic()
        if self._picture_at < self._restarted_at:
            return now - self._restarted_at > _RESTART_SECONDS
        unexplained_since = max(self._picture_at, self._restarted_at + _QUIET_SECONDS)
        return self._gap_at > unexplained_since and now - self._picture_at > _QUIET_SECONDS

    def _restart(self) -> None:
        """A stream that starts always brings a picture."""
        self._restarted_at = time.monotonic()
        for active in (False, True):
            self._library.pw_stream_set_active(self._stream, active)

    def _connect(self, node: int, serial: int | None, cleanup: ExitStack) -> None:
        """A node's number can be used again by another, so a serial is better if there is one."""
        library = self._library
        wanted = _PROPERTIES if serial is None else f"{_PROPERTIES} target.object={serial}"
        properties = library.pw_properties_new_string(wanted.encode())
        self._stream = library.pw_stream_new(self._connection.core, b"minesweeper-bot", properties)
        if not self._stream:
            raise PipeWireError("PipeWire makes no stream")
        cleanup.callback(self._close)
        library.pw_stream_add_listener(self._stream, self._hook, ctypes.byref(self._events), None)
        target = node if serial is None else _ANY_NODE
        flags = _AUTOCONNECT | _MAP_BUFFERS | _DONT_RECONNECT
        formats = _array([pods.wanted_format()])
        if library.pw_stream_connect(self._stream, _INPUT, target, flags, formats, 1) < 0:
            raise PipeWireError("PipeWire does not connect the stream")

    def _close(self) -> None:
        with self._connection.locked():
            self._library.pw_stream_destroy(self._stream)

    # The rest runs in PipeWire's thread.

    def _on_state(self, _: int, _old: int, state: int, error: bytes | None) -> None:
        if state in (_ERROR, _UNCONNECTED) and not self.failure:
            self.failure = error.decode(errors="replace") if error else "its stream has ended"

    def _on_param(self, _: int, kind: int, pod: int | None) -> None:
        if kind == pods.FORMAT_PARAM and pod:
            size, _type = pods.HEAD.unpack(ctypes.string_at(pod, pods.HEAD.size))
            self._hold(None)
            self.format = pods.read_format(ctypes.string_at(pod, pods.HEAD.size + size))
            wanted = _array(pods.wanted_buffers())
            self._library.pw_stream_update_params(self._stream, wanted, len(wanted))

    def _on_buffer_removed(self, _: int, removed: int) -> None:
        if removed == self._held:
            self._held = None

    def _on_buffers(self, _: int) -> None:
        while address := self._library.pw_stream_dequeue_buffer(self._stream):
            buffer = pipewire.Buffer.within(address)
            self.cursor, self.heard_at = _cursor_in(buffer), time.monotonic()
            expected, self._number = self._number + 1, _number_of(buffer)
            if self._number != expected:
                self._gap_at = self.heard_at
            if self.format and _holds_picture(buffer.datas[0], self.format):
                self._hold(address)
                self._picture_at = self.heard_at
                self._has_new_picture.set()
            else:
                self._library.pw_stream_queue_buffer(self._stream, address)

    def _hold(self, address: int | None) -> None:
        if self._held is not None:
            self._library.pw_stream_queue_buffer(self._stream, self._held)
        self._held = address


def _array(parameters: list[bytes]) -> "ctypes.Array[ctypes.c_char_p]":
    return (ctypes.c_char_p * len(parameters))(*parameters)


def _cursor_in(buffer: pipewire.Buffer) -> Point | None:
    if (address := buffer.meta(pods.CURSOR_META)) is None:
        return None
    cursor = pipewire.Cursor.from_address(address)
    return (cursor.x, cursor.y) if cursor.id else None


def _number_of(buffer: pipewire.Buffer) -> int:
    address = buffer.meta(pods.HEADER_META)
    return int(pipewire.Header.from_address(address).seq) if address else 0


def _holds_picture(memory: pipewire.Data, video: pods.VideoFormat) -> bool:
    """A buffer that only tells of the pointer holds none."""
    chunk = memory.chunk.contents
    filled = memory.data and chunk.size and not chunk.flags & _HOLDS_NO_PICTURE
    fits = chunk.offset + chunk.stride * video.height <= memory.maxsize
    return bool(filled and fits and chunk.stride >= video.width * _BYTES_A_PIXEL)


def _picture_in(address: int, video: pods.VideoFormat) -> Pixels:
    """A view of the buffer's memory, good only for as long as the buffer is held."""
    memory = pipewire.Buffer.within(address).datas[0]
    chunk = memory.chunk.contents
    raw = (ctypes.c_char * memory.maxsize).from_address(memory.data)
    shape, strides = (video.height, video.width), (chunk.stride, _BYTES_A_PIXEL)
    return np.ndarray(shape, "<u4", memoryview(raw), chunk.offset, strides)
