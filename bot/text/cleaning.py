"""Undoes what terminals and word processors do to a text."""

import re
import unicodedata

from bot.errors import InputError

MAX_TEXT = 1_000_000
"""The most bytes, or characters, that a text board may take."""

_INVISIBLE = "\ufeff\u200b\ufe0e\ufe0f\u20e3\x1a"
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_PLAIN_FORMS = str.maketrans("\u2018\u2019\u201c\u201d\u2212\u2013│┃║", "''\"\"--|||", _INVISIBLE)


def plain(text: str) -> str:
    """Without colour codes, and with plain quotes, dashes and ellipses."""
    check_length(text)
    return unicodedata.normalize("NFKC", _COLOUR_CODE.sub("", text).translate(_PLAIN_FORMS))


def check_length(text: str | bytes) -> None:
    if len(text) > MAX_TEXT:
        raise InputError("This text is over 1 MB, too long for a board. Give only the board.")
