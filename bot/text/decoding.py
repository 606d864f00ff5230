"""From a file's bytes to plain text."""

import codecs
import re
import unicodedata

from bot.errors import InputError

MAX_TEXT = 1_000_000
"""The most bytes, or characters, that a text board may take."""

# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_BYTE_ORDER_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
}
_INVISIBLE = "\ufeff\u200b\ufe0e\ufe0f\u20e3\x1a"
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_PLAIN_FORMS = str.maketrans("\u2018\u2019\u201c\u201d\u2212\u2013│┃║", "''\"\"--|||", _INVISIBLE)


def decode(data: bytes) -> str:
    """Turn a file into text, whichever encoding an editor or a shell gave it."""
    _check_length(data)
    text = data.decode(_encoding(data), errors="replace")
    if "\0" in text:
        raise InputError("This is neither text nor an image. Give a text board, a PNG or a JPEG.")
    return text


def plain(text: str) -> str:
    """Undo a terminal's colours, and a word processor's quotes, dashes and ellipses."""
    _check_length(text)
    return unicodedata.normalize("NFKC", _COLOUR_CODE.sub("", text).translate(_PLAIN_FORMS))


def _check_length(text: str | bytes) -> None:
    if len(text) > MAX_TEXT:
        raise InputError("This text is over 1 MB, too long for a board. Give only the board.")


def _encoding(data: bytes) -> str:
    for marks, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(marks):
            return encoding
    if b"\0" in data[:2]:
        return "utf-16-le" if data[0] else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"
