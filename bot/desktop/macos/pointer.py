"""Pointer and key events on macOS."""

from types import ModuleType

from bot.board import Button
from bot.desktop.libraries import load_pyautogui
from bot.desktop.macos.keyboard import read_layout
from bot.desktop.system import PointerState
from calibration.geometry import Point

# Posted events already mean what they say, whichever button the user calls primary.
_BUTTONS = {Button.DIG: "left", Button.FLAG: "right", Button.CHORD: "middle"}


class MacPointer:
    """Fits `Pointer`."""

    rounding = 1

    def __init__(self, quartz: ModuleType) -> None:
        pyautogui = load_pyautogui()
        pyautogui.DARWIN_CATCH_UP_TIME = 0  # type: ignore[attr-defined]
        self._quartz, self._events = quartz, pyautogui.platformModule
        self.screen_size: tuple[int, int] = self._events._size()

    def state(self) -> PointerState:
        quartz, (x, y) = self._quartz, self._events._position()
        hardware = quartz.kCGEventSourceStateHIDSystemState
        buttons = (quartz.CGEventSourceButtonState(hardware, number) for number in range(3))
        modifiers = quartz.CGEventSourceFlagsState(hardware) & (
            quartz.kCGEventFlagMaskShift
            | quartz.kCGEventFlagMaskControl
            | quartz.kCGEventFlagMaskAlternate
            | quartz.kCGEventFlagMaskCommand
        )
        return PointerState((x, y), any(buttons), bool(modifiers))

    def is_ready(self) -> bool:
        return True

    def send(self, target: Point, button: Button | None) -> PointerState:
        before = self.state()
        self._events._moveTo(*target)
        if button is not None:  # The click carries its own place, so the user cannot deflect it.
            self._events._click(*target, _BUTTONS[button])
        return before

    def tap(self, letter: str) -> None:
        quartz = self._quartz
        code = read_layout(quartz).key_for(letter)
        for down in (True, False):
            event = quartz.CGEventCreateKeyboardEvent(None, code, down)
            quartz.CGEventPost(quartz.kCGHIDEventTap, event)
