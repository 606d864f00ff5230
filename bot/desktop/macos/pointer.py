"""Pointer and key events on macOS."""

from math import floor
from types import ModuleType

from bot.board import Button
from bot.desktop.macos.keyboard import read_layout
from bot.desktop.pyautogui_mouse import PyAutoGuiMouse
from bot.desktop.system import PointerState, strokes
from calibration.geometry import Point

# Posted events already mean what they say, whichever button the user calls primary.
_BUTTONS = {Button.DIG: "Left", Button.FLAG: "Right"}


class MacPointer:
    """Fits `Pointer`."""

    rounding = 1

    def __init__(self, quartz: ModuleType) -> None:
        self._quartz = quartz
        self._pyautogui: PyAutoGuiMouse | None = None
        main = quartz.CGDisplayBounds(quartz.CGMainDisplayID()).size
        self.screen_size = int(main.width), int(main.height)
        # With no source of their own, our events mute the user's mouse and keys for 0.25 s each.
        self._source = quartz.CGEventSourceCreate(quartz.kCGEventSourceStateHIDSystemState)
        quartz.CGEventSourceSetLocalEventsSuppressionInterval(self._source, 0)

    def use_pyautogui(self) -> None:
        self._pyautogui = PyAutoGuiMouse()

    def state(self) -> PointerState:
        quartz = self._quartz
        place = quartz.CGEventGetLocation(quartz.CGEventCreate(None))
        hardware = quartz.kCGEventSourceStateHIDSystemState
        buttons = (quartz.CGEventSourceButtonState(hardware, number) for number in range(3))
        modifiers = quartz.CGEventSourceFlagsState(hardware) & (
            quartz.kCGEventFlagMaskShift
            | quartz.kCGEventFlagMaskControl
            | quartz.kCGEventFlagMaskAlternate
            | quartz.kCGEventFlagMaskCommand
        )
        return PointerState((floor(place.x), floor(place.y)), any(buttons), bool(modifiers))

    def is_ready(self) -> bool:
        return True

    def send(self, target: Point, button: Button | None) -> PointerState:
        before = self.state()
        if self._pyautogui:
            self._pyautogui.send(target, button)
            return before
        # Each event carries its own place, so the user cannot deflect it.
        self._post_mouse("MouseMoved", "Left", target, clicks=0)
        for which, goes_down in strokes(button) if button else ():
            side = _BUTTONS[which]
            self._post_mouse(f"{side}Mouse{'Down' if goes_down else 'Up'}", side, target, clicks=1)
        return before

    def tap(self, key: str) -> None:
        quartz = self._quartz
        code = read_layout(quartz).key_for(key)
        for down in (True, False):
            event = quartz.CGEventCreateKeyboardEvent(self._source, code, down)
            quartz.CGEventPost(quartz.kCGHIDEventTap, event)

    def _post_mouse(self, kind: str, side: str, target: Point, *, clicks: int) -> None:
        """Without a count of clicks, some programs drop a release that follows at once."""
        quartz = self._quartz
        what, which = getattr(quartz, f"kCGEvent{kind}"), getattr(quartz, f"kCGMouseButton{side}")
        event = quartz.CGEventCreateMouseEvent(self._source, what, target, which)
        quartz.CGEventSetIntegerValueField(event, quartz.kCGMouseEventClickState, clicks)
        quartz.CGEventPost(quartz.kCGHIDEventTap, event)
