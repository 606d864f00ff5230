"""Hears Esc by the GlobalShortcuts portal, which GNOME has from version 48, and KDE too."""

from bot.desktop.errors import MachineError
from bot.desktop.system import Heard
from bot.desktop.wayland.errors import PortalError
from bot.desktop.wayland.portal import Portal, plain
from bot.desktop.wayland.share import ANSWER_SECONDS
from calibration.geometry import Point

INTERFACE = "GlobalShortcuts"
_SHORTCUT = "stop", {"description": ("s", "Stop the bot"), "preferred_trigger": ("s", "Escape")}
_OTHER_STOPS = (
    "Besides the mouse, Ctrl-C in this terminal and ending the screen share stop the bot."
)


class PortalStopKey:
    """Fits `InputListener`. The user agrees to the key in a dialog, and may choose another."""

    def __init__(self, portal: Portal) -> None:
        self._portal = portal
        if not portal.number(INTERFACE, "version"):
            raise MachineError("This desktop tells no program of keys elsewhere.", _OTHER_STOPS)
        self._presses = portal.subscribe(INTERFACE, "Activated")
        try:
            self._session, self.key = self._bind()
        except PortalError as error:
            raise MachineError(error.cause, _OTHER_STOPS) from error

    def poll(self) -> list[Heard | Point]:
        bodies = self._portal.received(self._presses)
        return [Heard.ESCAPE for session, *_ in bodies if session == self._session]

    def _bind(self) -> tuple[str, str]:
        name = {"session_handle_token": self._portal.new_token()}
        _, created = self._portal.request(f"{INTERFACE}.CreateSession", "", options=name)
        if session := created.get("session_handle"):
            arguments = "oa(sa{sv})s", session, [_SHORTCUT], ""
            _, bound = self._portal.request(
                f"{INTERFACE}.BindShortcuts", *arguments, options={}, seconds=ANSWER_SECONDS
            )
            for _, facts in bound.get("shortcuts", ()):
                if key := plain(facts).get("trigger_description"):
                    return session, key
        raise MachineError("No stop key was set in the desktop's dialog.", _OTHER_STOPS)
