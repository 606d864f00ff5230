"""What goes wrong on Wayland, and how to mend it."""

from bot.desktop.errors import MachineError
from bot.desktop.linux import NEST_A_SERVER
from bot.errors import StoppedError


class PortalError(MachineError):
    """The desktop portal is missing, or a call to it has failed."""

    check = "wayland"

    def __init__(self, cause: str) -> None:
        remedy = (
            "Install PipeWire, xdg-desktop-portal and its part for your desktop (such as "
            "xdg-desktop-portal-gnome, -kde or -wlr). Log in again, and run the bot as yourself, "
            f"from a terminal there. Or do without the portal: {NEST_A_SERVER}"
        )
        super().__init__(cause, remedy)


class PipeWireError(MachineError):
    """The portal has agreed to share the screen, but the pictures do not come."""

    def __init__(self, reason: str) -> None:
        remedy = (
            "Start the bot again, and move the pointer across the game: some desktops send no "
            "picture until it changes. If that does not help, check "
            "`systemctl --user status pipewire wireplumber`."
        )
        super().__init__(f"Cannot capture the screen: {reason}.", remedy)


class PointerElsewhereError(MachineError):
    def __init__(self) -> None:
        remedy = (
            "Move the game to another monitor, close whatever confines or hides the pointer, "
            "and start the bot again."
        )
        super().__init__("The desktop does not bring the pointer to the game's monitor.", remedy)


class ShareEndedError(StoppedError):
    def __init__(self) -> None:
        super().__init__("Stopped because the screen is no longer shared.")
