"""Tells a board's rows from what surrounds them: titles, captions, frames and empty lines."""

import re
from collections import Counter
from typing import NamedTuple

from bot.errors import InputError
from bot.text.notation import NUMBERS, OUR_MARKS, USUAL, Legend
from bot.text.source import Line

_MAX_LINES = 2000
_MAX_ROW_CHARACTERS = 4000
_FEWEST_TITLE_LETTERS = 3
"""A line with fewer different letters may be a row in another notation."""

_TABLE_RULE = re.compile(r"\|?([-:]{2,}\|)+[-:]{2,}\|?")
_DECORATION = re.compile(r"```\w*|=+|\+[-=+]+|-+\+[-+]+|[\u2500-\u257f]+")
_DASHES = re.compile(r"-{3,}|_{3,}")
_DATE = re.compile(r"\b(19|20)[0-9]{2}-[01][0-9]-[0-3][0-9]\b")
_FIELD = re.compile(r'(?:"[^"]*"|[^,;|\t])+')
_HEADING = re.compile(r"\s*#+ +\w{2}")


class Sections(NamedTuple):
    rows: list[Line]
    """With any labels, and with the lines of empty tiles."""
    captions: list[Line]
    """The lines of words above and below the rows."""


def split(text: str, legend: Legend) -> Sections:
    """Find the rows. A gap between two of them shows in their line numbers."""
    texts = re.split(r"\r\n|\r|\n", text)
    if len(texts) - (not texts[-1]) > _MAX_LINES:  # A final line end starts no line.
        raise InputError(f"Line {_MAX_LINES + 1}, column 1: too many lines. Give only the board.")
    lines = _without_frames([Line(number, text) for number, text in enumerate(texts, 1)])
    lines = _without_dashed_rules(lines, legend)
    filled = [line for line in lines if line.cells]
    plain_rows = [line for line in filled if not _has_words(line, legend)]
    if not plain_rows:
        _check_no_extra_column(filled, legend)
        raise InputError(f"Line 1, column 1: there is no row of tiles in this text. {OUR_MARKS}")
    captions = _captions(filled, plain_rows, legend)
    _check_no_extra_column(list(captions.values()), legend, len(plain_rows[0].cells))
    rows = [line for line in filled if line.number not in captions]
    for number, caption in captions.items():
        if rows[0].number < number < rows[-1].number:
            raise caption.refusal(
                "there are words between the rows, as if a second board started here. "
                "Give one board at a time, with words only above or below it."
            )
    for row in rows:
        if len(row.text.rstrip()) > _MAX_ROW_CHARACTERS:
            raise row.refusal("this line is too long for a row. Give each row a line of its own.")
    return Sections(_with_empty_rows(lines, rows, captions), list(captions.values()))


def _check_no_extra_column(lines: list[Line], legend: Legend, width: int | None = None) -> None:
    """Refuse a table's row of tiles, of that width if it is known, with words in a further cell."""
    for line in lines:
        fields = [field for field in _FIELD.finditer(line.text) if field[0].strip(' "')]
        others = [field for field in fields if not legend.is_one_tile(field[0].strip(' "'))]
        tiles = len(fields) - len(others)
        if 0 < len(others) < tiles and width in (None, tiles):
            start, words = others[0].start(), others[0][0].strip(' "')
            column = 1 + len(re.findall(r"[,;|\t]", line.text[:start].lstrip(" |")))
            raise line.refusal(
                f"the table's column {column} holds {words[:20]!r}, which is no tile. "
                "Remove that column.",
                start,
            )


def _without_frames(lines: list[Line]) -> list[Line]:
    kept: list[Line] = []
    for line in lines:
        squeezed = "".join(line.text.split())
        if _TABLE_RULE.fullmatch(squeezed):
            # Markdown demands a header above this rule, so a table without one leaves it empty.
            is_first_rule = sum("|" in above.text for above in kept[-2:]) == 1
            if is_first_rule and not kept[-1].cells:
                kept.pop()
        elif line.text and not _DECORATION.fullmatch(squeezed):
            kept.append(line)
    return kept


def _without_dashed_rules(lines: list[Line], legend: Legend) -> list[Line]:
    """Dashes are tiles too, so a line of them is a rule only where no row has as many tiles."""
    dashed = {line.number for line in lines if _DASHES.fullmatch(line.text.strip())}
    rows = [
        line
        for line in lines
        if line.cells and line.number not in dashed and not _has_words(line, legend)
    ]
    widths = {len("".join(row.words)) for row in rows}
    # Among unspaced rows that hold dashes, a line of the wrong length is a slip to be reported.
    if not rows or any(len(row.cells) == 1 and {"-", "_"} & set(row.text) for row in rows):
        return lines
    return [line for line in lines if line.number not in dashed or len(line.words[0]) in widths]


def _has_words(line: Line, legend: Legend) -> bool:
    if _DATE.search(line.text):
        return True
    words = line.words
    if len(words) > 1:
        words = [word for word in words if not legend.is_one_tile(word)]
    letters = set("".join(re.findall(r"[^\W\d_]{2,}", " ".join(words))))
    foreign = {letter for letter in letters - legend.meanings.keys() if letter.lower() not in USUAL}
    return len(foreign) >= _FEWEST_TITLE_LETTERS


def _captions(filled: list[Line], plain_rows: list[Line], legend: Legend) -> dict[int, Line]:
    """The lines of words, by number. A row with slips or a remark in it is not dropped as one."""
    shapes = Counter((len(row.cells), len("".join(row.words))) for row in plain_rows)
    (cells, characters), _ = shapes.most_common(1)[0]
    marks = {*NUMBERS, *USUAL, *"XF", *(mark for row in plain_rows for mark in "".join(row.words))}

    def is_a_row(words: list[str]) -> bool:
        text = "".join(words)
        return len(text) == characters > 2 and marks >= set(text) and not text.isdigit()

    def is_caption(line: Line) -> bool:
        words = line.words
        if _DATE.search(line.text):
            return True
        if len(words) == cells == 1:
            return 2 * sum(character in marks for character in words[0]) < len(words[0])
        tiles = [word for word in words if legend.is_one_tile(word)]
        if len(tiles) >= max(2, cells - 1) and line.has_separators and cells > 1:
            return 2 * len(tiles) <= len(words)
        if len(words) == cells:
            has_foreign_marks = not marks >= set("".join(words))
            return has_foreign_marks and 2 * len(tiles) <= cells
        if line.number < plain_rows[0].number and _HEADING.match(line.text):
            return True
        return not is_a_row(words[:cells]) and not is_a_row(words[-cells:])

    plain = {row.number for row in plain_rows}
    return {line.number: line for line in filled if line.number not in plain and is_caption(line)}


def _with_empty_rows(lines: list[Line], rows: list[Line], captions: dict[int, Line]) -> list[Line]:
    """Add the lines that may be rows of empty tiles: separators, or spaces as long as each row."""
    lengths = {len(row.text) for row in rows}
    tabbed = any("\t" in row.text.strip() for row in rows)
    above = max((number for number in captions if number < rows[0].number), default=0)
    below = min((number for number in captions if number > rows[0].number), default=_MAX_LINES + 1)
    return [
        line
        for line in lines
        if above < line.number < below
        and (line.cells or lengths == {len(line.text)} or _has_only_empty_cells(line, tabbed))
    ]


def _has_only_empty_cells(line: Line, tabbed: bool) -> bool:
    if re.search(r"[\]}]\s*[,;)]\s*$", line.text) and not re.search(r"[\[{]", line.text):
        return False  # It only closes a list.
    return bool(re.search(r"[,;|]|\[ *\]", line.text)) or (tabbed and "\t" in line.text)
