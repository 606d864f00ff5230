"""The current keyboard layout of macOS."""

from types import ModuleType

from bot.desktop.keys import KeyboardLayout

_US_CODES = (
    *(12, 13, 14, 15, 17, 16, 32, 34, 31, 35),
    *(0, 1, 2, 3, 5, 4, 38, 40, 37),
    *(6, 7, 8, 9, 11, 45, 46),
)
_MAIN_BLOCK = range(51)
_CTRL = 59


def read_layout(quartz: ModuleType) -> KeyboardLayout:
    """Call this on the main thread only: macOS kills a process that asks on another."""
    typed = {_text_of(code, quartz): code for code in _MAIN_BLOCK}
    return KeyboardLayout(_US_CODES, typed.get, _CTRL)


def _text_of(code: int, quartz: ModuleType) -> str:
    """A key event knows what it would type, even if it is never posted."""
    event = quartz.CGEventCreateKeyboardEvent(None, code, True)
    _, text = quartz.CGEventKeyboardGetUnicodeString(event, 1, None, None)
    return str(text).lower()
