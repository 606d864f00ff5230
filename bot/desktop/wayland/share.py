"""Asks the user, through the portal's dialog, to share the screen and perhaps the mouse."""

import time
from typing import Any, NamedTuple

from bot.desktop.errors import ConsentError
from bot.desktop.wayland.consent import RememberedConsent
from bot.desktop.wayland.errors import PortalError, ShareEndedError
from bot.desktop.wayland.portal import Options, Portal, plain

ANSWER_SECONDS = 60.0
"""How long the user has to answer the dialog."""

_QUICKEST_PERSON_SECONDS = 0.5  # An answer that comes sooner was a remembered one.
_DIALOG_FADE_SECONDS = 0.5  # Until then, the dialog still covers the board and swallows clicks.
_CLOSING_SECONDS = 0.5  # The portal tells of the end of a share within this time.

# The portals' own numbers.
_SUCCESS, _CANCELLED = 0, 1
_MONITOR = 1
_KEYBOARD, _POINTER = 1, 2
_CURSOR_AS_METADATA = 4
_UNTIL_REVOKED = 2
_FIRST_VERSION_THAT_REMEMBERS = {"ScreenCast": 4, "RemoteDesktop": 2}


class Offer(NamedTuple):
    """What this desktop's portal can do."""

    versions: dict[str, int]
    """Of ScreenCast and RemoteDesktop, with 0 for one that is missing."""
    devices: int
    tells_pointer: bool
    """Whether the pointer's position comes with the pictures."""

    @classmethod
    def of(cls, portal: Portal) -> "Offer":
        return cls(
            {name: portal.number(name, "version") for name in _FIRST_VERSION_THAT_REMEMBERS},
            portal.number("RemoteDesktop", "AvailableDeviceTypes"),
            bool(portal.number("ScreenCast", "AvailableCursorModes") & _CURSOR_AS_METADATA),
        )

    @property
    def moves_pointer(self) -> bool:
        return bool(self.devices & _POINTER)


class Share:
    """One session that the user has agreed to. Raises ConsentError if they do not."""

    def __init__(self, portal: Portal, offer: Offer, *, control: bool) -> None:
        self._portal, self._control = portal, control
        self._interface = "RemoteDesktop" if control else "ScreenCast"
        self.consent = RememberedConsent(control=control)
        token = self.consent.take()
        try:
            self._create(offer, token)
        except PortalError:
            if not token:
                raise
            self._create(offer, token="")  # A damaged token is refused, not just ignored.
        granted = self._start()
        self.streams: list[tuple[int, dict[str, Any]]] = [
            (node, plain(properties)) for node, properties in granted["streams"]
        ]
        """Each monitor's PipeWire node, and what the portal says about it."""
        self.has_keyboard = bool(granted.get("devices", 0) & _KEYBOARD)

    def open_pipewire(self) -> int:
        """A socket on which only our streams can be seen. The caller closes it."""
        (socket,) = self._call("ScreenCast.OpenPipeWireRemote", "")
        return int(socket.to_raw_fd())

    def notify(self, event: str, signature: str, *arguments: object) -> None:
        """Send one input event. The portal works in threads, so only waiting keeps the order."""
        self._call(f"RemoteDesktop.Notify{event}", signature, *arguments)

    def check(self) -> None:
        """Raise ShareEndedError if the user has stopped sharing."""
        if self._portal.has_closed(self._session):
            raise ShareEndedError

    def _call(self, method: str, signature: str, *arguments: object) -> Any:
        try:
            return self._portal.call(method, f"oa{{sv}}{signature}", self._session, {}, *arguments)
        except PortalError:
            if self._portal.has_closed(self._session, _CLOSING_SECONDS):
                raise ShareEndedError from None
            raise

    def _create(self, offer: Offer, token: str) -> None:
        name = {"session_handle_token": self._portal.new_token()}
        self._session = self._prepare(f"{self._interface}.CreateSession", name)["session_handle"]
        sources: dict[str, tuple[str, object]] = {"types": ("u", _MONITOR), "multiple": ("b", True)}
        if offer.tells_pointer:  # Otherwise the pointer is hidden, which suits the reader too.
            sources["cursor_mode"] = "u", _CURSOR_AS_METADATA
        if self._control:
            devices = {"types": ("u", offer.devices & (_KEYBOARD | _POINTER))}
            options = {**devices, **self._remembering(offer, token)}
            self._prepare("RemoteDesktop.SelectDevices", options, self._session)
        else:
            sources.update(self._remembering(offer, token))
        self._prepare("ScreenCast.SelectSources", sources, self._session)

    def _remembering(self, offer: Offer, token: str) -> Options:
        if offer.versions[self._interface] < _FIRST_VERSION_THAT_REMEMBERS[self._interface]:
            return {}
        restoring = {"restore_token": ("s", token)} if token else {}
        return {"persist_mode": ("u", _UNTIL_REVOKED), **restoring}

    def _prepare(self, method: str, options: Options, *session: str) -> dict[str, Any]:
        """Some desktops show their dialog as early as this."""
        return self._request(method, "o" * len(session), *session, options=options)

    def _start(self) -> dict[str, Any]:
        began, parent_window = time.monotonic(), ""
        method = f"{self._interface}.Start"
        granted = self._request(method, "os", self._session, parent_window, options={})
        if not granted.get("streams"):
            raise self._refusal("No monitor was shared.")
        if self._control and not granted.get("devices", 0) & _POINTER:
            raise self._refusal("The screen was shared, but remote interaction was left off.")
        if token := granted.get("restore_token"):
            self.consent.keep(token)
        if time.monotonic() - began > _QUICKEST_PERSON_SECONDS:
            time.sleep(_DIALOG_FADE_SECONDS)
        return granted

    def _request(
        self, method: str, signature: str, *arguments: object, options: Options
    ) -> dict[str, Any]:
        code, results = self._portal.request(
            method, signature, *arguments, options=options, seconds=ANSWER_SECONDS
        )
        if code is None:
            raise self._refusal(f"The desktop's dialog got no answer in {ANSWER_SECONDS:g} s.")
        if code == _CANCELLED:
            raise self._refusal("Sharing the screen was declined.")
        if code != _SUCCESS:
            raise self._refusal("The desktop's dialog was closed, or could not share the screen.")
        return results

    def _refusal(self, cause: str) -> ConsentError:
        return ConsentError(cause, f"Start the bot again, and {what_to_allow(self._control)}.")


def what_to_allow(control: bool) -> str:
    interaction = "allow remote interaction and " if control else ""
    return f"{interaction}share the monitor that shows the game"
