"""Calls to the desktop portal, over the session's D-Bus."""

import itertools
import os
import time
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from bot.desktop.libraries import load
from bot.desktop.wayland.errors import PortalError

Options = Mapping[str, tuple[str, object]]
"""Each value follows its D-Bus type, as in `{"multiple": ("b", True)}`."""

_NAME, _PATH = "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"
_PREFIX = "org.freedesktop.portal"
_CALL_SECONDS = 30.0  # The first call may start the portal, which waits 25 s for a broken part.
_DO_NOT_QUEUE, _NOW_THE_OWNER = 4, 1
_NO_SUCH_PROPERTY = {
    f"org.freedesktop.DBus.Error.{name}"
    for name in ("InvalidArgs", "UnknownInterface", "UnknownMethod", "UnknownProperty")
}


class Portal:
    """The portal closes all our dialogs and sessions when this connection ends, in whatever way."""

    def __init__(self, cleanup: ExitStack) -> None:
        self._jeepney = load("jeepney")
        self._numbers = itertools.count()
        usual_address = f"unix:path={os.environ.get('XDG_RUNTIME_DIR')}/bus"
        address = os.environ.get("DBUS_SESSION_BUS_ADDRESS") or usual_address
        connect = load("jeepney.io.blocking").open_dbus_connection
        try:
            self._bus = cleanup.enter_context(connect(address, enable_fds=True))
        except (OSError, ValueError, RuntimeError) as error:
            raise PortalError("This is Wayland, but its session bus cannot be reached.") from error
        self._responses = self.subscribe("Request", "Response")
        self._closings = self.subscribe("Session", "Closed")
        self._closed: set[str] = set()

    def number(self, interface: str, name: str) -> int:
        """A property such as "version", or 0 if this portal lacks it or the whole interface."""
        question = self._jeepney.Properties(self._address(interface)).get(name)
        with self._explained():
            try:
                ((_, value),) = self._ask(question)
            except self._jeepney.DBusErrorResponse as error:
                if error.name in _NO_SUCH_PROPERTY:
                    return 0
                raise
        return int(value)

    def call(self, method: str, signature: str, *arguments: object) -> Any:
        """Call a method, such as "ScreenCast.Start", and wait for what it returns."""
        interface, name = method.split(".")
        call = self._jeepney.new_method_call(self._address(interface), name, signature, arguments)
        with self._explained():
            return self._ask(call)

    def request(
        self,
        method: str,
        signature: str,
        *arguments: object,
        options: Options,
        seconds: float = _CALL_SECONDS,
    ) -> tuple[int | None, dict[str, Any]]:
        """Call a method that answers later. Returns its code, or None if late, and its results."""
        options = {**options, "handle_token": self.new_token()}
        (handle,) = self.call(method, f"{signature}a{{sv}}", *arguments, options)
        deadline = time.monotonic() + seconds
        with self._explained(), suppress(TimeoutError):
            while True:
                left = max(0, deadline - time.monotonic())
                response = self._bus.recv_until_filtered(self._responses, timeout=left)
                if self._source(response) == handle:
                    code, results = response.body
                    return code, plain(results)
        return None, {}

    def has_closed(self, session: str, seconds: float = 0) -> bool:
        """Whether the desktop has ended this session, or does within this time."""
        with self._explained(), suppress(TimeoutError):
            while session not in self._closed:
                signal = self._bus.recv_until_filtered(self._closings, timeout=seconds)
                self._closed.add(self._source(signal))
        return session in self._closed

    def received(self, signals: deque[Any]) -> list[Any]:
        """The bodies of the signals that have come for a subscription, without waiting."""
        bodies = []
        with self._explained(), suppress(TimeoutError):
            while True:
                bodies.append(self._bus.recv_until_filtered(signals, timeout=0).body)
        return bodies

    def new_token(self) -> tuple[str, str]:
        """An option that names a request or a session."""
        return "s", f"minesweeper_bot_{next(self._numbers)}"

    def claim(self, name: str) -> bool:
        """Own this name on the bus for as long as we are connected, unless somebody else does."""
        with self._explained():
            (answer,) = self._ask(self._jeepney.message_bus.RequestName(name, _DO_NOT_QUEUE))
        return bool(answer == _NOW_THE_OWNER)

    def subscribe(self, interface: str, signal: str) -> deque[Any]:
        """Older portals tell everybody of a closed session, but only those who have asked."""
        rule = {"type": "signal", "interface": f"{_PREFIX}.{interface}", "member": signal}
        queue: deque[Any] = deque()
        self._bus.filter(self._jeepney.MatchRule(**rule), queue=queue)
        from_portal = self._jeepney.MatchRule(sender=_NAME, **rule)
        with self._explained():
            self._ask(self._jeepney.message_bus.AddMatch(from_portal))
        return queue

    def _source(self, signal: Any) -> str:
        return str(signal.header.fields[self._jeepney.HeaderFields.path])

    def _address(self, interface: str) -> Any:
        return self._jeepney.DBusAddress(_PATH, _NAME, f"{_PREFIX}.{interface}")

    def _ask(self, message: Any) -> Any:
        reply = self._bus.send_and_get_reply(message, timeout=_CALL_SECONDS)
        if reply.header.message_type is self._jeepney.MessageType.error:
            raise self._jeepney.DBusErrorResponse(reply)
        return reply.body

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except self._jeepney.DBusErrorResponse as error:
            reason = str(error.data[0] if error.data else error.name).rstrip(".")
            raise PortalError(f"Wayland's desktop portal has failed: {reason}.") from error
        except OSError as error:
            raise PortalError("Wayland's desktop portal does not answer.") from error


def plain(options: Options) -> dict[str, Any]:
    """The values without their types."""
    return {name: value for name, (_, value) in options.items()}
