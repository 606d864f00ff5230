"""Text boards as people type them and programs save them. What is ambiguous is refused."""

import codecs
import json
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from bot.errors import InputError

MAX_TEXT = 1_000_000
"""The most bytes, or characters, that a text board may take."""

_MAX_LINES = 2000

_SPELLINGS = {"#": "#xX-_■□▪▢█▓▒░⬛⬜🟩", ".": ".0·", "F": "Ff🚩⚑", "*": "*💣"}
_MARKS = {mark: mark for mark in "12345678?"} | {
    spelling: mark for mark, spellings in _SPELLINGS.items() for spelling in spellings
}
_LEGEND = "Write # covered, F flag, . or 0 blank, 1 to 8, * a shown mine, ? unreadable."
_LEFT_EMPTY = "a tile seems to be left empty. Write . for a blank and # for a covered tile."

# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_BYTE_ORDER_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
}
_INVISIBLE = re.compile("[\ufeff\u200b\ufe0f\u20e3\x1a]")
_CELL = re.compile(r"""[^\s,;|│"'\[\]]+""")
_EMPTY_CELL = re.compile(r"""[,;|│\t][ "']*[,;|│\t]""")
_DECORATION = re.compile(
    r"""```\w* | =+             # a code fence, or a line under a title
      | \+[-=+]+ | [─┌┬┐├┼┤└┴┘]+  # a frame
      | \|?([-:]{2,}\|)+[-:]{2,}\|? # the line under a Markdown table's header
    """,
    re.VERBOSE,
)


class _Cell(NamedTuple):
    """What stands between two separators, and where, counted from 1 as editors do."""

    text: str
    line: int
    column: int

    def refusal(self, problem: str) -> InputError:
        return InputError(f"Line {self.line}, column {self.column}: {problem}")


@dataclass(frozen=True)
class _Line:
    number: int
    text: str
    cells: list[_Cell]

    @property
    def words(self) -> list[str]:
        return [cell.text for cell in self.cells]

    def refusal(self, index: int, problem: str) -> InputError:
        return _Cell(self.text, self.number, index + 1).refusal(problem)


def decode(data: bytes) -> str:
    """Turn a file into text, whichever encoding an editor or a shell gave it."""
    _check_length(data)
    text = data.decode(_encoding(data), errors="replace")
    if "\0" in text:
        raise InputError("This is neither text nor an image. Give a text board, a PNG or a JPEG.")
    return text


def parse_rows(text: str, max_side: int) -> tuple[str, ...]:
    """Find the board in a text, and return its rows in the standard marks."""
    _check_length(text)
    # Normalising undoes a word processor's ellipses and no-break spaces.
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    lines = _board_lines(_json_rows(text) or re.split(r"\r\n|\r|\n", text))
    _check_empty_cells(lines)
    filled = [line for line in lines if line.cells]
    bare = _without_coordinates(filled)
    if bare == filled:
        _check_alignment(lines)
    rows = [_tiles(line, max_side) for line in bare[: max_side + 1]]
    _check_shape(rows, max_side)
    _check_spellings([tile for row in rows for tile in row])
    return tuple("".join(_MARKS[tile.text] for tile in row) for row in rows)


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


def _json_rows(text: str) -> list[str] | None:
    """The rows of a JSON or Python list, or of what `read --json` prints, as lines of text."""
    try:
        value = json.loads(text.replace("'", '"'))
        rows = value.get("board") if isinstance(value, dict) else value
        # A flat list of single tiles is one row, and reads well as it stands.
        if not isinstance(rows, list) or all(len(str(row)) == 1 for row in rows):
            return None
        return [json.dumps(row, ensure_ascii=False) for row in rows]
    except (ValueError, RecursionError):
        return None


def _board_lines(texts: list[str]) -> list[_Line]:
    """The lines from the first row to the last: no title, frame or empty line."""
    if len(texts) > _MAX_LINES:
        raise InputError(f"Line {_MAX_LINES + 1}, column 1: too many lines. Give only the board.")
    lines = [
        _Line(number, text, [_Cell(m[0], number, m.start() + 1) for m in _CELL.finditer(text)])
        for number, text in enumerate(texts, 1)
        if text and not _DECORATION.fullmatch("".join(text.split()))
    ]
    while lines and not lines[-1].cells:
        lines.pop()
    for index, line in enumerate(lines):
        if line.cells and not _is_title(line, last_row=lines[-1]):
            return lines[index:]
    raise InputError(f"Line 1, column 1: there is no row of tiles in this text. {_LEGEND}")


def _is_title(line: _Line, last_row: _Line) -> bool:
    """Whether a line has words, and is not just a row with some slips or foreign marks."""
    letters = set("".join(re.findall(r"[^\W\d_]{2,}", line.text)))
    if len(letters - _MARKS.keys()) < 3:
        return False
    if len(line.cells) != len(last_row.cells):
        return True
    first, *others = line.words
    return not others and 2 * sum(character in _MARKS for character in first) < len(first)


def _check_empty_cells(lines: list[_Line]) -> None:
    """Refuse an empty cell among the tiles: it may be a blank or a covered tile."""
    for line in lines:
        if not line.cells:
            if line.text.strip():
                raise line.refusal(0, _LEFT_EMPTY)
        elif gap := _EMPTY_CELL.search(line.text, line.cells[0].column, line.cells[-1].column):
            raise line.refusal(gap.start() + 1, _LEFT_EMPTY)


def _check_alignment(lines: list[_Line]) -> None:
    """In lines of one length, a gap above or below a tile is a tile that was left empty."""
    if len({len(line.text) for line in lines}) > 1:
        return
    for index, characters in enumerate(zip(*(line.text for line in lines), strict=True)):
        gaps = [not _CELL.match(character) for character in characters]
        if any(gaps) and not all(gaps):
            raise lines[gaps.index(True)].refusal(index, _LEFT_EMPTY)


def _without_coordinates(lines: list[_Line]) -> list[_Line]:
    """Drop column and row numbers. No real edge counts up for three tiles into a corner."""
    columns = 0
    for depth, line in enumerate(lines[:-1][:2]):
        tens = [str(column // 10) for column in range(10, len(line.cells))]
        if (
            len(line.cells) >= 3
            and _counts_up(line.words)
            and (not depth or lines[0].words == tens)
        ):
            columns, lines = len(line.cells), lines[depth + 1 :]
            break
    labels = [line.words[0] if len(line.cells) > 1 else "" for line in lines]
    if _counts_up(labels) and (len(lines) >= 3 or len(lines[0].cells) == columns + 1):
        return [replace(line, cells=line.cells[1:]) for line in lines]
    return lines


def _counts_up(words: list[str]) -> bool:
    """Whether these are 0, 1, 2... or 1, 2, 3..., in full or by their last digits."""
    return any(
        all(word in (str(number), str(number % 10)) for number, word in enumerate(words, first))
        for first in (0, 1)
    )


def _tiles(line: _Line, max_side: int) -> list[_Cell]:
    """One cell a tile, whether the row is written with separators or without."""
    tiles = [
        _Cell(character, cell.line, column)
        for cell in line.cells[: max_side + 1]
        for column, character in enumerate(cell.text[: max_side + 1], cell.column)
    ]
    for tile in tiles:
        if tile.text not in _MARKS:
            raise tile.refusal(f"{tile.text!r} is not a tile. {_LEGEND}")
    if len(line.cells) > 1:
        _check_separators(line)
    return tiles


def _check_separators(line: _Line) -> None:
    for cell in line.cells:
        if len(cell.text) > 1:
            raise cell.refusal(
                f"{cell.text[:12]!r} is not one tile. "
                "Separate all the tiles of a row or none, and write . for a blank."
            )
    separators = [
        line.text[left.column : right.column - 1].strip(" \t\"'")
        for left, right in pairwise(line.cells)
    ]
    for cell, separator in zip(line.cells[1:], separators, strict=True):
        if separator != separators[0]:
            raise cell.refusal("the separator changes here. Use one kind, and a line for each row.")


def _check_shape(rows: list[list[_Cell]], max_side: int) -> None:
    too_large = f"the board is too large. Give at most {max_side} columns and {max_side} rows."
    if len(rows) > max_side:
        raise rows[max_side][0].refusal(too_large)
    width, _ = Counter(map(len, rows)).most_common(1)[0]
    model = next(row for row in rows if len(row) == width)
    for row in rows:
        if len(row) > max_side:
            raise row[max_side].refusal(too_large)
        if len(row) != width:
            raise row[min(width, len(row) - 1)].refusal(
                f"this row is {len(row)} wide, but the one on line {model[0].line} is {width}. "
                "Give every row the same number of tiles, with . for a blank."
            )


def _check_spellings(tiles: list[_Cell]) -> None:
    """Elsewhere x is a mine, - a blank and . a covered tile, so a mixture is not guessed at."""
    covered = [tile for tile in tiles if _MARKS[tile.text] == "#"]
    alike = covered or [tile for tile in tiles if _MARKS[tile.text] == "."]
    for tile in alike:
        if tile.text.lower() != alike[0].text.lower():
            raise tile.refusal(
                f"{tile.text!r} and {alike[0].text!r} may not mean the same. {_LEGEND}"
            )
