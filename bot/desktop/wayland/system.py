"""Wayland's parts, put together once the user has agreed."""

from collections.abc import Callable
from contextlib import ExitStack

from bot.desktop.errors import MachineError
from bot.desktop.linux import NEST_A_SERVER
from bot.desktop.system import Capture, Check, InputListener, Status, System
from bot.desktop.wayland.errors import PortalError
from bot.desktop.wayland.monitor import PortalCapture, SharedMonitor, open_monitors
from bot.desktop.wayland.pipewire import load_library
from bot.desktop.wayland.pointer import PortalPointer
from bot.desktop.wayland.portal import Portal
from bot.desktop.wayland.share import Offer, Share, what_to_allow
from bot.desktop.wayland.stop_key import PortalStopKey

_LOCK_NAME = "local.minesweeper_bot.Playing"
_ONLY_COACHING = f"`hint` and `watch` work here. To let the bot play: {NEST_A_SERVER}"


class Wayland(System):
    can_place_windows = False

    def __init__(self, cleanup: ExitStack) -> None:
        self._cleanup = cleanup
        self._portal = Portal(cleanup)
        self._offer = Offer.of(self._portal)
        if not self._offer.versions["ScreenCast"]:
            raise PortalError("This is Wayland, but its desktop portal cannot share the screen.")
        self._pipewire = load_library()
        self._share: Share | None = None
        self._monitors: list[SharedMonitor] = []

    def ask_consent(self, tell: Callable[[str], None], *, control: bool) -> None:
        purpose = "see the board and use the mouse" if control else "see the board"
        tell(
            f"If your desktop asks, {what_to_allow(control)}, so that the bot can {purpose}. "
            'Tick "Remember This Selection", if it is there, not to be asked again.'
        )
        self._share = Share(self._portal, self._offer, control=control)
        self._monitors = open_monitors(self._share, self._pipewire, self._cleanup)
        self.pointer = PortalPointer(self._share, self._monitors)

    def open_capture(self) -> Capture:
        return PortalCapture(self._monitors)

    def open_listener(self) -> InputListener:
        return PortalStopKey(self._portal)

    def use_pyautogui(self) -> None:
        raise MachineError("pyautogui cannot reach Wayland's windows.", "Leave out --mouse.")

    def require_clicking(self) -> None:
        if not self._offer.moves_pointer:
            cause = "This Wayland desktop has no RemoteDesktop portal, so the bot cannot click."
            raise MachineError(cause, _ONLY_COACHING)
        if not self._offer.tells_pointer:
            cause = (
                "This Wayland desktop does not tell where the pointer is. "
                "Moving the mouse could not stop the bot, so it does not click."
            )
            raise MachineError(cause, _ONLY_COACHING)

    def lock(self) -> bool:
        return self._portal.claim(_LOCK_NAME)

    def focus_terminal(self) -> None:
        """Wayland leaves the focus to the user."""

    def own_checks(self) -> list[Check]:
        usable = ["ScreenCast", "RemoteDesktop"] if self._offer.moves_pointer else ["ScreenCast"]
        portals = " and ".join(f"{name} portal {self._offer.versions[name]}" for name in usable)
        checks = [Check("wayland", Status.OK, f"Found PipeWire, {portals}.")]
        if self._share:
            later = " `play` asks for the mouse too." if self._offer.moves_pointer else ""
            checks.append(Check("permissions", Status.OK, f"You have shared the screen.{later}"))
        return checks

    def no_board_remedy(self) -> str:
        remedy = "The bot sees only the monitors that you have shared."
        if self._share and self._share.consent.path.exists():
            remedy += f" To choose again, delete {self._share.consent.path}"
        return remedy

    def no_pointer_remedy(self) -> str:
        if self._offer.tells_pointer:
            return "Share the monitor that shows the game."
        return "This desktop does not tell where it is, so do without --manual."
