"""As much of libpipewire as one needs to receive video, by ctypes.

Every desktop that can share its screen has this library. The binding on PyPI, pipewire-capture,
leaves out the pointer's position, which is our only way to notice the user's mouse.
"""

import ctypes
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ctypes import CFUNCTYPE, POINTER, Structure, c_char_p, c_int, c_int32, c_uint32, c_void_p

from bot.desktop.wayland.errors import PipeWireError, PortalError


class Chunk(Structure):
    """`spa_chunk`: the part of a buffer's memory that holds a picture."""

    _fields_ = (("offset", c_uint32), ("size", c_uint32), ("stride", c_int32), ("flags", c_int32))


class Data(Structure):
    """`spa_data`: a buffer's memory."""

    _fields_ = (
        ("type", c_uint32),
        ("flags", c_uint32),
        ("fd", ctypes.c_int64),
        ("mapoffset", c_uint32),
        ("maxsize", c_uint32),
        ("data", c_void_p),
        ("chunk", POINTER(Chunk)),
    )


class Meta(Structure):
    """`spa_meta`: something that comes with a picture."""

    _fields_ = (("type", c_uint32), ("size", c_uint32), ("data", c_void_p))


class Header(Structure):
    """`spa_meta_header`. Not every desktop counts its buffers in `seq`."""

    _fields_ = (
        ("flags", c_uint32),
        ("offset", c_uint32),
        ("pts", ctypes.c_int64),
        ("dts_offset", ctypes.c_int64),
        ("seq", ctypes.c_uint64),
    )


class Cursor(Structure):
    """The start of `spa_meta_cursor`. Its id is 0 if the pointer is not on this monitor."""

    _fields_ = (("id", c_uint32), ("flags", c_uint32), ("x", c_int32), ("y", c_int32))


class Buffer(Structure):
    """`spa_buffer`."""

    _fields_ = (
        ("n_metas", c_uint32),
        ("n_datas", c_uint32),
        ("metas", POINTER(Meta)),
        ("datas", POINTER(Data)),
    )

    @classmethod
    def within(cls, pw_buffer: int) -> "Buffer":
        """A `pw_buffer` starts with a pointer to one of these."""
        return POINTER(cls).from_address(pw_buffer).contents

    def meta(self, kind: int) -> int | None:
        """The address of what comes with this buffer, of this kind."""
        return next((it.data for it in self.metas[: self.n_metas] if it.type == kind), None)


OnState = CFUNCTYPE(None, c_void_p, c_int, c_int, c_char_p)
OnParam = CFUNCTYPE(None, c_void_p, c_uint32, c_void_p)
OnBuffer = CFUNCTYPE(None, c_void_p, c_void_p)
OnProcess = CFUNCTYPE(None, c_void_p)


class StreamEvents(Structure):
    """Version 0 of `pw_stream_events`, which all later libraries take."""

    _fields_ = (
        ("version", c_uint32),
        ("destroy", c_void_p),
        ("state_changed", OnState),
        ("control_info", c_void_p),
        ("io_changed", c_void_p),
        ("param_changed", OnParam),
        ("add_buffer", c_void_p),
        ("remove_buffer", OnBuffer),
        ("process", OnProcess),
        ("drained", c_void_p),
    )


Hook = c_void_p * 6
"""Room for a `spa_hook`, in which the library keeps a listener."""

_LIBRARY = "libpipewire-0.3.so.0"
_FUNCTIONS: dict[str, tuple[type | None, ...]] = {  # The result, then the arguments.
    "pw_init": (None, c_void_p, c_void_p),
    "pw_thread_loop_new": (c_void_p, c_char_p, c_void_p),
    "pw_thread_loop_get_loop": (c_void_p, c_void_p),
    "pw_thread_loop_start": (c_int, c_void_p),
    "pw_thread_loop_stop": (None, c_void_p),
    "pw_thread_loop_lock": (None, c_void_p),
    "pw_thread_loop_unlock": (None, c_void_p),
    "pw_thread_loop_destroy": (None, c_void_p),
    "pw_context_new": (c_void_p, c_void_p, c_void_p, ctypes.c_size_t),
    "pw_context_connect_fd": (c_void_p, c_void_p, c_int, c_void_p, ctypes.c_size_t),
    "pw_context_destroy": (None, c_void_p),
    "pw_properties_new_string": (c_void_p, c_char_p),
    "pw_stream_new": (c_void_p, c_void_p, c_char_p, c_void_p),
    "pw_stream_add_listener": (None, c_void_p, c_void_p, c_void_p, c_void_p),
    "pw_stream_connect": (c_int, c_void_p, c_int, c_uint32, c_int, c_void_p, c_uint32),
    "pw_stream_update_params": (c_int, c_void_p, c_void_p, c_uint32),
    "pw_stream_set_active": (c_int, c_void_p, ctypes.c_bool),
    "pw_stream_dequeue_buffer": (c_void_p, c_void_p),
    "pw_stream_queue_buffer": (c_int, c_void_p, c_void_p),
    "pw_stream_destroy": (None, c_void_p),
}


def load_library() -> ctypes.CDLL:
    """Raises MachineError."""
    try:
        library = ctypes.CDLL(_LIBRARY)
    except OSError as error:
        raise PortalError(f"This is Wayland, but {_LIBRARY} cannot be loaded.") from error
    for name, (result, *arguments) in _FUNCTIONS.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    library.pw_init(None, None)
    return library


class PipeWire:
    """A connection over this socket until cleanup, with a thread that calls the streams back."""

    def __init__(self, library: ctypes.CDLL, socket: int, cleanup: ExitStack) -> None:
        self.library = library
        self._loop = _made(library.pw_thread_loop_new(b"pipewire", None))
        cleanup.callback(library.pw_thread_loop_destroy, self._loop)
        loop = library.pw_thread_loop_get_loop(self._loop)
        context = _made(library.pw_context_new(loop, None, 0))
        cleanup.callback(library.pw_context_destroy, context)
        self.core = _made(library.pw_context_connect_fd(context, socket, None, 0))
        cleanup.callback(library.pw_thread_loop_stop, self._loop)
        library.pw_thread_loop_start(self._loop)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep that thread waiting. It holds this lock itself while it calls back."""
        self.library.pw_thread_loop_lock(self._loop)
        try:
            yield
        finally:
            self.library.pw_thread_loop_unlock(self._loop)


def _made(address: int | None) -> int:
    if not address:
        raise PipeWireError("PipeWire's library does not start")
    return address
