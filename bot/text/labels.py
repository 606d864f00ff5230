"""Removes the numbers or letters that name a board's rows and columns.

They cannot be mistaken for tiles, because no real edge counts along for three tiles into a corner.
"""

import re
from itertools import pairwise
from string import ascii_lowercase

from bot.text.source import Line, have_empty_tiles

_FEWEST_LABELS = 3
_LETTERS = [first + last for first in ("", "a", "b", "c") for last in ascii_lowercase]
_ROW_LABEL = re.compile(
    r"""\s*\|?\s*["'\[]?(?P<label>[A-Za-z]?[0-9]{1,3}|[A-Za-z])
        (?: : | [.)]?["'\]]?(?:[ ]*[,;\t]|(?=[ |])) )""",
    re.VERBOSE,
)
_EMPTY_CELL = re.compile(r"""(^|[,;|\t])[ "']*[,;\t]|[,;\t][ "']*$|\| *\||\[ *\]""")
_NUMBER_LABEL = re.compile(r"[A-Za-z_]*0*([0-9]{1,3})")


def without_labels(lines: list[Line]) -> list[Line]:
    """The parts of the lines that hold tiles."""
    filled = [line for line in lines if line.cells]
    columns, top, bottom = _rulers(filled)
    # Lines of empty cells between the rulers may be rows. Those outside cannot.
    lines = [line for line in lines if top < line.number < bottom]
    return _without_row_labels(lines, columns) or lines


def _rulers(lines: list[Line]) -> tuple[int, float, float]:
    """How many columns are named, and the line numbers that the rows lie between."""
    names: list[str] = []
    top, bottom = 0.0, float("inf")
    for depth, line in enumerate(lines[:-1][:2]):
        found = _column_names(line, lines[depth + 1 :])
        if found and (not depth or _are_tens(lines[0], len(found))):
            names, top, lines = found, line.number, lines[depth + 1 :]
            break
    if len(lines) > 1 and (found := _column_names(lines[-1], lines[:-1])) and names in ([], found):
        names, bottom = found, lines[-1].number
    return len(names), top, bottom


def _column_names(line: Line, rows: list[Line]) -> list[str]:
    words = line.words
    if words[-1].isdigit() and _may_be_a_sparse_row(line, rows):
        return []
    if len(words) == 1:
        # Unspaced, 1234 is also a row of tiles, unless the other rows have labels.
        names = list(words[0])
        is_ruler = _counts_up(names) and len(names) >= _FEWEST_LABELS
        return names if is_ruler and (names[0] != "1" or _without_row_labels(rows, 0)) else []
    if _counts_up(words) and (len(words) >= _FEWEST_LABELS or words[0].isalpha()):
        return words
    corner, *names = words
    has_corner = not corner.isdigit() and len(names) >= _FEWEST_LABELS and _counts_up(names)
    return names if has_corner and _without_row_labels(rows, len(names)) else []


def _may_be_a_sparse_row(line: Line, rows: list[Line]) -> bool:
    """Between tiles that are left empty, real numbers can count up."""
    if not have_empty_tiles([line, *rows]) or _without_row_labels(rows, len(line.cells)):
        return False
    if line.has_separators:
        return bool(_EMPTY_CELL.search(line.text))
    first, last = line.cells[0], line.cells[-1]
    steps = {right.column - left.column for left, right in pairwise(line.cells)}
    return len(steps) > 1 or any(
        row.cells[0].column < first.column or row.cells[-1].column >= last.column + len(last.text)
        for row in rows
    )


def _are_tens(line: Line, columns: int) -> bool:
    """Whether a line holds the first digits of a ruler that is written on two lines."""
    digits = "".join(line.words).lstrip("0")
    return any(
        digits == "".join(str(column // 10) for column in range(10, columns + first)) != ""
        for first in (0, 1)
    )


def _without_row_labels(lines: list[Line], columns: int) -> list[Line] | None:
    """The rows with their labels cut off, or None if they have none."""
    filled = [index for index, line in enumerate(lines) if line.cells]
    if not columns and any(
        not line.cells and line.has_separators for line in lines[filled[0] : filled[-1]]
    ):
        return None  # A row of empty tiles would have a label too.
    lines = [line for line in lines if line.cells]
    found = [label for line in lines if (label := _ROW_LABEL.match(line.text))]
    names = [label["label"] for label in found]
    if len(found) < len(lines) or not (_counts_up(names) or _counts_up(names[::-1])):
        return None
    rows = [line.part(label.end()) for line, label in zip(lines, found, strict=True)]
    if not all(row.text.strip() or "\t" in row.text for row in rows):
        return None
    if len(rows) < _FEWEST_LABELS and not _fills(rows[0], columns):
        return None
    # Where spaces stand for tiles, the first numbers of the rows may count up along a diagonal.
    starts, ends = zip(*(label.span("label") for label in found), strict=True)
    if min(len(set(starts)), len(set(ends)), len({len(row.cells) for row in rows})) > 1:
        return None
    on_the_right = [row.words[-1] for row in rows if len(row.cells) > 1]
    if on_the_right == names and len(rows) >= _FEWEST_LABELS:
        return [row.part(0, row.cells[-1].column - row.offset - 1) for row in rows]
    return rows


def _fills(row: Line, columns: int) -> bool:
    return columns > 0 and columns in (len(row.cells), len("".join(row.words)))


def _counts_up(words: list[str]) -> bool:
    """Whether these are a, b, c..., or 0, 1, 2... or 1, 2, 3..., in full or by last digits."""
    if [word.lower() for word in words] == _LETTERS[: len(words)]:
        return True
    numbers = [int(number[1]) for word in words if (number := _NUMBER_LABEL.fullmatch(word))]
    return len(numbers) == len(words) and any(
        all(number in (count, count % 10) for count, number in enumerate(numbers, first))
        for first in (0, 1)
    )
