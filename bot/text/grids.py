"""Cuts rows into tiles, whether they are run together, spaced, or set between separators."""

import re
from collections import Counter
from dataclasses import replace
from math import gcd

from bot.board import MAX_SIDE
from bot.text.notation import EMPTY, OUR_MARKS, Legend, without_decimals
from bot.text.source import Cell, Grid, Line

_FRAMES = (
    re.compile(r"\s*(?:[\[{(]\s*)*[\[{(](.*?)[\]})][\s\]}),;]*"),
    re.compile(r"\s*\|(?:(.*)\|\s*| ?(.*))"),
    re.compile(r"""\s*["']([^"']*)["'][\s,;]*"""),
)
_BETWEEN_BRACKETS = re.compile(r"\] *[,;]? *\[")
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_SEPARATOR = re.compile(r"[,;|\t]")


def possible_grids(lines: list[Line], legend: Legend) -> list[Grid]:
    """The ways to cut the rows, likeliest first: empty cells at the edges may be only a margin."""
    rows = [_inside_frame(line) for line in lines]
    if not any(row.cells for row in rows):
        raise rows[0].refusal(f"there is no row of tiles in this text. {OUR_MARKS}")
    if any(_is_separated(row) for row in rows):
        grid = [_separated(row, legend) for row in rows]
    elif _has_spaces_for_tiles(rows, legend, framed=rows != lines):
        grid = _by_position(rows, legend, framed=rows != lines)
    else:
        return [[_spaced(row, legend) for row in rows if row.cells]]
    bare = _without_margin(grid)
    if bare == grid or EMPTY in legend.meanings:
        return [grid]
    ends_in_separator = not any(row[-1].text for row in grid if row)
    without_last = [row[:-1] for row in grid]
    if any(not cell.text for row in bare for cell in row) or len(set(map(len, bare))) > 1:
        return [grid, without_last] if ends_in_separator else [grid]
    has_blanks = any(cell.text in ("0", ".") for row in bare for cell in row)
    return [bare, grid] if has_blanks or bare == without_last else [grid, bare]


def check_shape(grid: Grid) -> None:
    too_large = f"the board is too large. Give at most {MAX_SIDE} columns and {MAX_SIDE} rows."
    if len(grid) > MAX_SIDE:
        raise grid[MAX_SIDE][0].refusal(too_large)
    width, _ = Counter(map(len, grid)).most_common(1)[0]
    model = next(row for row in grid if len(row) == width)
    for row in grid:
        if len(row) > MAX_SIDE:
            raise row[MAX_SIDE].refusal(too_large)
        if len(row) != width:
            raise row[min(width, len(row) - 1)].refusal(
                f"this row is {len(row)} wide, but the one on line {model[0].line} is {width}. "
                "Give every row the same number of tiles, with . for a blank."
            )


def _inside_frame(line: Line) -> Line:
    """What stands between a row's outer brackets, bars or quotes."""
    for frame in _FRAMES:
        if inside := frame.fullmatch(line.text):
            line = line.part(*inside.span(inside.lastindex or 0))
    # Some programs put each tile in brackets of its own.
    text = _BETWEEN_BRACKETS.sub(lambda gap: "|".ljust(len(gap[0])), line.text)
    if not _SEPARATOR.search(text) and any(not q[1:-1].strip() for q in _QUOTED.findall(text)):
        # NumPy prints strings with only spaces between them, which would hide the empty ones.
        text = re.sub(f"({_QUOTED.pattern}) ", r"\1,", text)
    return Line(line.number, text, line.offset)


def _is_separated(row: Line) -> bool:
    """A tab beside a row that is spaced or run together is only an indent."""
    if "\t" in row.text and not re.search(r"[,;|]", row.text):
        return "\t" in row.text.strip()
    return bool(_SEPARATOR.search(row.text))


def _separated(row: Line, legend: Legend) -> list[Cell]:
    separator = re.search(r"[,;|]", row.text) or re.search(r"\t", row.text)
    if not separator:
        return _spaced(row, legend) or [row.cell(EMPTY, 0)]
    fields, start = [], 0
    for text in row.text.split(separator[0]):
        fields.append(row.part(start, start + len(text)))
        start += len(text) + 1
    filled = [field for field in fields if field.cells]
    if len(filled) == 1 and not legend.is_one_tile(" ".join(filled[0].words)):
        return _spaced(filled[0], legend)  # A whole row was saved in one cell.
    for field in filled:
        if len(field.cells) > 1:
            raise field.cells[1].refusal(
                "the separator changes here. Use one kind, and a line for each row."
            )
    return [_tile(f.cells[0], legend) if f.cells else f.cell(EMPTY, 0) for f in fields]


def _spaced(row: Line, legend: Legend) -> list[Cell]:
    if len(row.cells) != 1:
        return [_tile(cell, legend) for cell in row.cells]
    word, line, start = row.cells[0]
    return [Cell(mark, line, column) for column, mark in enumerate(word, start)]


def _tile(cell: Cell, legend: Legend) -> Cell:
    if not legend.is_one_tile(cell.text):
        raise cell.refusal(
            f"{cell.text[:12]!r} is not one tile. Separate all the tiles of a row or none. "
            "If it is one mark, name it with --covered, --flag or --blank."
        )
    return cell._replace(text=without_decimals(cell.text))


def _aligned(rows: list[Line]) -> list[Line]:
    """Rows of one length lie under each other, even if a longer label has pushed some along."""
    if len({len(row.text) for row in rows}) > 1:
        return rows
    return [replace(row, offset=rows[0].offset) for row in rows]


def _places(row: Line) -> dict[int, str]:
    """Each character of a row's words, by its column."""
    return {at: mark for cell in row.cells for at, mark in enumerate(cell.text, cell.column)}


def _pitch(columns: set[int]) -> int:
    first = min(columns)
    return gcd(*(column - first for column in columns)) or 1


def _has_spaces_for_tiles(rows: list[Line], legend: Legend, *, framed: bool) -> bool:
    """Whether some spaces stand where the other rows, or the spacing, call for a tile."""
    words = [word for row in rows if len(row.cells) > 1 for word in row.words]
    long_words = [word for word in words if len(word) > 1]
    if long_words and all(map(legend.is_one_tile, long_words)) and _is_table(rows):
        return False
    if any(re.search(r"""["'\t]""", row.text.strip()) for row in rows):
        return False
    if EMPTY in legend.meanings:
        return True
    if len(long_words) == 1 and len({len("".join(row.words)) for row in rows}) == 1:
        return False  # One space is missing from a spaced row.
    places = [set(_places(row)) for row in _aligned(rows)]
    used = set[int]().union(*places)
    pitch = _pitch(used)
    if all(row == used for row in places):
        # Spaced rows in groups, as in "# #  # #", have a pitch of 1 but no word of two tiles.
        if pitch == 1 and words:
            return False
        return framed or len(used) <= (max(used) - min(used)) // pitch
    if len({len(row.text) for row in rows}) == 1:
        return True
    # Editors drop spaces at the ends of lines, so rows that start alike may only be ragged.
    is_even = len({len(row) for row in places if row}) == 1 and not long_words
    return not is_even and any(len(row) <= (max(row) - min(used)) // pitch for row in places if row)


def _is_table(rows: list[Line]) -> bool:
    """Whether rows with words such as -1 or 12 are spaced, rather than broken by empty tiles."""
    counts = Counter(len(row.cells) for row in rows if row.cells)
    return 2 * counts.most_common(1)[0][1] > len(rows) and all(len(r.cells) != 1 for r in rows)


def _by_position(rows: list[Line], legend: Legend, *, framed: bool) -> Grid:
    rows = _aligned(rows)
    places = [_places(row) for row in rows]
    used = set[int]().union(*places)
    pitch, first, last = _pitch(used), min(used), max(used)
    left = max(row.offset for row in rows) + 1
    right = max(last, min(row.offset + len(row.text) for row in rows))
    if pitch == 1 and 1 < left < first and (last < right or not framed):
        left, right = left + 1, max(last, right - framed)  # A space pads the label or the frame.
    if first - left >= pitch and not framed and EMPTY not in legend.meanings:
        raise rows[0].refusal(
            "the spaces before the rows may be an indent or tiles. "
            'Remove the indent, or say that they are tiles with --blank " " or --covered " ".'
        )
    columns = range(first - max(0, first - left) // pitch * pitch, right + 1, pitch)
    return [
        [Cell(marks.get(column, EMPTY), row.number, column) for column in columns]
        for row, marks in zip(rows, places, strict=True)
    ]


def _without_margin(grid: Grid) -> Grid:
    """Drop the empty rows, the columns on the left that are all empty, and each row's tail."""
    spans = [[index for index, cell in enumerate(row) if cell.text] for row in grid]
    left = min(span[0] for span in spans if span)
    filled = [index for index, span in enumerate(spans) if span]
    return [
        grid[index][left : spans[index][-1] + 1] if spans[index] else grid[index]
        for index in range(filled[0], filled[-1] + 1)
    ]
