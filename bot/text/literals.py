"""Boards that are written as data: JSON, or a list in a program's source."""

import json
import re

from bot.errors import InputError
from bot.text.facts import STATES, fact_lines

_BOARD_KEYS = ("board", "grid", "field", "cells", "tiles", "rows")
_TOTAL_KEY = re.compile(r"(total|n|num)?_?(mines?|bombs?)_?(total|count)?|total", re.IGNORECASE)
_LIST_START = re.compile(
    r"""^[ \t]*(?:[\w. ]{1,40}= *)?(?:[\w.]{1,20}\()?(?=[\[{])""", re.MULTILINE
)
_ARRAY_TYPE = re.compile(r"(?<=\]),\s*dtype=[^)\n]*")
_BARE_WORD = re.compile(r"""(?<![\w"])(None|nan|NaN)(?![\w"])""")
_LAST_COMMA = re.compile(r",(?=\s*[\]}])")


def unpack(text: str) -> str:
    """Rewrite a list of rows, or an object that holds one, as lines. Other text is left alone."""
    if not (opening := _LIST_START.search(text)):
        return text
    # The code around a list is blanked, or its words would pass for a title and hide a row.
    text = text[: opening.start()] + " " * len(opening[0]) + text[opening.end() :]
    text = _ARRAY_TYPE.sub("", text)
    as_json = _BARE_WORD.sub(r'"\1"', text[opening.end() :].replace("'", '"'))
    as_json = _LAST_COMMA.sub("", as_json)
    try:
        value, end = json.JSONDecoder().raw_decode(as_json)
        rows = _rows(value)
        lines = [json.dumps(row, ensure_ascii=False) for row in rows]
    except (ValueError, RecursionError):
        return text
    # A flat list of single tiles is one row, and reads well as it stands.
    if not any(isinstance(row, list) or (isinstance(row, str) and len(row) > 1) for row in rows):
        return text
    if isinstance(value, list) and _is_one_row(value):
        return text
    before, after = text[: opening.start()], as_json[end:].lstrip(");")
    if any(isinstance(row, list) and list in map(type, row) for row in rows) or (
        after.lstrip().startswith(("[[", "{"))
    ):
        raise InputError(
            f"Line {len(before.splitlines()) + 1}, column 1: "
            "this data holds more than one board. Give one board at a time."
        )
    if isinstance(value, list):
        return before + "\n".join(lines) + after
    if value.get("state") in STATES:  # Our own `--json` printed it.
        lines += fact_lines(value)
    else:
        lines += [f"Mines: {n}" for key, n in value.items() if _is_total(key, n)]
    return before + "\n".join(lines) + after


def _rows(value: object) -> list[object]:
    found = [value.get(key) for key in _BOARD_KEYS] if isinstance(value, dict) else [value]
    return next((rows for rows in found if isinstance(rows, list)), [])


def _is_one_row(values: list[object]) -> bool:
    """Rows that are strings are all as long, while a row's tiles may be numbers and words."""
    if any(isinstance(value, list) for value in values):
        return False
    return any(not isinstance(value, str) or value in ("None", "nan", "NaN") for value in values)


def _is_total(key: str, value: object) -> bool:
    return type(value) is int and bool(_TOTAL_KEY.fullmatch(key))
