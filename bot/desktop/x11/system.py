"""X11's parts, put together."""

from contextlib import ExitStack

from bot.desktop.errors import MachineError, OtherSystemError
from bot.desktop.libraries import load
from bot.desktop.linux import NEST_A_SERVER, in_wayland_session
from bot.desktop.mss_capture import MssCapture
from bot.desktop.system import Capture, Check, DrawingWatch, InputListener, Status, System
from bot.desktop.x11.connection import connect
from bot.desktop.x11.drawing import X11DrawingWatch
from bot.desktop.x11.errors import NO_CAPTURE
from bot.desktop.x11.focus import RememberedFocus
from bot.desktop.x11.listener import X11Listener
from bot.desktop.x11.pointer import X11Pointer
from bot.desktop.x11.stack import X11Stack


class X11(System):
    pointer: X11Pointer

    def __init__(self, cleanup: ExitStack) -> None:
        self._cleanup = cleanup
        self._display = connect(cleanup)
        if self._is_xwayland():
            raise OtherSystemError
        self._first_focus = RememberedFocus(self._display)
        self.pointer = X11Pointer(self._display, cleanup)
        self.window_stack = X11Stack(self._display, cleanup)

    def open_capture(self) -> Capture:
        return MssCapture(self._cleanup, NO_CAPTURE)

    def open_listener(self) -> InputListener:
        return X11Listener(self._display, self._cleanup)

    def use_pyautogui(self) -> None:
        self.pointer.use_pyautogui()

    def open_drawing_watch(self) -> DrawingWatch | None:
        has_damage = "DAMAGE" in self._display.list_extensions()
        return X11DrawingWatch(self._display, self._cleanup) if has_damage else None

    def require_clicking(self) -> None:
        if not self._display.has_extension("XTEST"):
            remedy = "Start the X server with `+extension XTEST`."
            raise MachineError("This X server takes no clicks from programs.", remedy)

    def lock(self) -> bool:
        # A selection belongs to the display, whatever name it is reached by, and the server
        # frees it when its owner dies.
        selection = self._display.intern_atom("MINESWEEPER_BOT")
        owner = self._display.screen().root.create_window(0, 0, 1, 1, 0, 0)
        self._display.grab_server()
        free = not self._display.get_selection_owner(selection)
        if free:
            owner.set_selection_owner(selection, 0)
        self._display.ungrab_server()
        self._display.flush()
        return free

    def focus_terminal(self) -> None:
        self._first_focus.restore()

    def own_checks(self) -> list[Check]:
        nested = "This X server is nested in it. Run the browser here too."
        return [Check("wayland", Status.OK, nested)] if in_wayland_session() else []

    def no_board_remedy(self) -> str:
        if not in_wayland_session():
            return ""
        return f"For a browser that runs on Wayland, unset DISPLAY. Otherwise: {NEST_A_SERVER}"

    def no_hover_remedy(self) -> str:
        return self.no_board_remedy()

    def _is_xwayland(self) -> bool:
        """Ask the server, since a nested one that works inherits Wayland's variables too."""
        if "XWAYLAND" in self._display.list_extensions():
            return True
        # Older versions give themselves away only by the names of their outputs.
        return in_wayland_session() and any(name.startswith("XWAYLAND") for name in _output_names())


def _output_names() -> list[str]:
    """By mss, since Xlib 0.15 cannot tell."""
    mss = load("mss")
    try:
        with mss.MSS() as screen:
            return [monitor.get("output", "") for monitor in screen.monitors]
    except mss.ScreenShotError:  # The first capture will say why.
        return []
