"""From a file's bytes to text."""

import json

from bot.errors import InputError
from bot.text.cleaning import check_length, plain
from bot.text.notation import is_familiar

# Libraries that detect an encoding go by the letters of a language, and a board has none.
_CODE_PAGES = ("cp1252", "gbk", "cp932")


def decode(data: bytes) -> str:
    """Read Unicode, or else the code page in which the text looks most like a board."""
    check_length(data)
    try:
        text = data.decode(json.detect_encoding(data))  # UTF-8, 16 or 32, even with no BOM.
    except UnicodeDecodeError:
        text = min((data.decode(page, "replace") for page in _CODE_PAGES), key=_strangeness)
    if "\0" in text:
        raise InputError("This is neither text nor an image. Give a text board, a PNG or a JPEG.")
    return text


def _strangeness(text: str) -> tuple[int, int]:
    """How many bytes were unreadable, then how many characters are no known mark of a tile."""
    unknown = sum(not (mark.isascii() or is_familiar(mark)) for mark in plain(text))
    return text.count("\N{REPLACEMENT CHARACTER}"), unknown
