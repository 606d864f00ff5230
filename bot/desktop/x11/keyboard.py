"""The X server's keyboard layout."""

from typing import Any

from bot.desktop.keys import KeyboardLayout

_US_CODES = (*range(24, 34), *range(38, 47), *range(52, 59))
_CODES = range(8, 67)  # The main block of keys, up to Caps Lock.
_ESCAPE_CODE, _ESCAPE_SYMBOL = 9, 0xFF1B
_CTRL_CODE, _CTRL_SYMBOL = 37, 0xFFE3  # Some users swap it with Caps Lock.


def read_layout(display: Any) -> KeyboardLayout:
    """Ask anew each time, since Xlib's own table is not updated when the user switches."""
    symbols = display.get_keyboard_mapping(_CODES.start, len(_CODES))
    # Each key lists a plain and a shifted symbol for the first layout, then for the second.
    typed = {
        symbols_of_key[index]: code
        for index in (2, 0)
        for code, symbols_of_key in zip(_CODES, symbols, strict=True)
        if index < len(symbols_of_key)
    }
    ctrl = typed.get(_CTRL_SYMBOL, _CTRL_CODE)
    return KeyboardLayout(_US_CODES, lambda letter: typed.get(ord(letter)), ctrl)


def is_escape(display: Any, code: int) -> bool:
    """Whether this is the Esc key, or one that the user has made into it, such as Caps Lock."""
    return code == _ESCAPE_CODE or display.get_keyboard_mapping(code, 1)[0][0] == _ESCAPE_SYMBOL
