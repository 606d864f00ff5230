"""The mine total that a text states, in a header such as 9x9x10 or in a caption's words."""

import re
from typing import NamedTuple

from bot.text.source import Line, have_empty_tiles

_SIZE = r"(?P<a>[0-9]{1,3}) ?[x×] ?(?P<b>[0-9]{1,3})(?: ?[x×/] ?(?P<mines>[0-9]{1,5}))?"
_SIZE_IN_WORDS = re.compile(rf"\b{_SIZE}\b", re.IGNORECASE)
_SPACED_SIZE = r"(?P<a>[0-9]{1,3}) (?P<b>[0-9]{1,3})(?: (?P<mines>[0-9]{1,5}))?"
_BARE_TOTAL = r"[1-9][0-9]{0,3}"
_MINES = r"(?:mines?|bombs?)"
_LEFT = r"(?:left|remaining|to go)"
# A count is believed only as a phrase of its own, so that "I found 3 mines" states no total.
_STARTS = r"(?:^|[^\w\s/.-]|[0-9.]\s|\s-\s|\b(?:with|has|are|contains|of|and)\s)\s*"
_ENDS = r"\s*(?:$|[^\w\s/.,]|[.,](?![0-9])|\s\w+\s*[:=])"
_COUNTS = [
    re.compile(_STARTS + phrase + _ENDS, re.IGNORECASE)
    for phrase in (
        rf"(?:(?:total|num|n|number of)[ _]?)?{_MINES}(?:[ _]?(?:total|count|in total))?"
        r"[\s:=,;]+(?P<total>[0-9]{1,5})",
        rf"(?:total:? )?(?P<total>[0-9]{{1,5}}) {_MINES}(?: (?:in )?(?:total|all))?",
        r"total[\s:=,;]+(?P<total>[0-9]{1,5})",
        rf"(?:{_MINES}[ _]{_LEFT}|{_LEFT}[ _]{_MINES})[\s:=,;]+(?P<left>[0-9]{{1,5}})",
        rf"(?P<left>[0-9]{{1,5}}) {_MINES} {_LEFT}",
    )
]
_MENTION = re.compile(rf"[0-9] ?{_MINES}\b|\b{_MINES}\b\D{{0,16}}[0-9]", re.IGNORECASE)
_OPEN_MARKS = frozenset("012345678.f*")
_LONGEST_CAPTION = 500
_MOST_BESIDE_A_NUMBER = 2
"""The highest number that a corner can show when the tile beside it is open."""


class Statement(NamedTuple):
    """What a line says of the board."""

    line: Line
    size: tuple[int, int] | None = None
    """The columns and rows, in either order."""
    mines: int | None = None
    counter: int | None = None
    """The mines left, if the flags were added to that number to give `mines`."""


class Total(NamedTuple):
    mines: int | None
    notes: tuple[str, ...] = ()
    counter: int | None = None


def header(lines: list[Line]) -> Statement | None:
    """The first line, if it is a size or a total rather than a row."""
    first, *rest = (line for line in lines if line.cells)
    if not rest:
        return None
    text, tiles = " ".join(first.words), _tile_count(rest[-1])
    # The last word is the whole row where a label stands before tiles that are run together.
    unlabelled = len(rest[-1].words[-1]) if len(rest[-1].cells) == 2 else tiles
    fits_as_row = _tile_count(first) in (tiles, unlabelled)
    is_sparse = have_empty_tiles(rest[1:]) or _is_spread_out(first, rest)
    if found := re.fullmatch(_SIZE, text, re.IGNORECASE):
        statement = _size(first, found)
        rest_text = "".join(word for row in rest for word in row.words).lower()
        x_is_a_tile = "x" in text.lower() and ("x" in rest_text or set(rest_text) <= _OPEN_MARKS)
        is_a_row = x_is_a_tile and (fits_as_row or is_sparse)
        is_header = not is_a_row or (found["mines"] and _has_size(statement, tiles, len(rest)))
        return statement if is_header else None
    if is_sparse and (first.has_separators or not rest[-1].has_separators):
        return None  # Among empty tiles, a few numbers are a row like any other.
    if re.fullmatch(_BARE_TOTAL, text):
        is_total = is_sparse or (not fits_as_row and int(text) < len(rest) * _width(rest[-1]))
        return Statement(first, mines=int(text)) if is_total else None
    if found := re.fullmatch(_SPACED_SIZE, text):
        statement = _size(first, found)
        is_a_row = fits_as_row and int(found["a"]) <= _MOST_BESIDE_A_NUMBER
        return statement if not is_a_row and _has_size(statement, tiles, len(rest)) else None
    return None


def stated_total(
    rows: tuple[str, ...], flags: int, head: Statement | None, captions: list[Line]
) -> Total:
    """The total, with what was assumed. Raises InputError if the text contradicts itself."""
    size = len(rows[0]), len(rows)
    notes, statements = [], []
    if head and head.size and not _has_size(head, *size):
        raise head.line.refusal(
            f"this line promises {head.size[0]} x {head.size[1]} tiles, but the board has "
            f"{len(rows[0])} x {len(rows)}. Give the whole board, or remove this line."
        )
    if head and not head.size and size == (head.mines, head.mines):
        notes.append(_not_taken(head.line, "may be the board's side or its mine total"))
    elif head:
        statements.append(head)
    for line in captions:
        statement = _in_words(line, flags)
        if statement.size and not _has_size(statement, *size):
            if statement.mines is not None:
                notes.append(_not_taken(line, "counts the mines of a board of another size"))
        elif statement.mines is not None:
            statements.append(statement)
        elif _MENTION.search(line.text):
            notes.append(_not_taken(line, "may not be the mine total"))
    totals = [statement for statement in statements if statement.mines is not None]
    if not totals:
        return Total(None, tuple(notes))
    first = min(totals, key=lambda statement: statement.counter is not None)
    for other in totals:
        if other.mines != first.mines:
            notes = [_not_taken(other.line, f"and line {first.line.number} give different totals")]
            return Total(None, tuple(notes))
    gives = "gives" if first.counter is None else "and the flags suggest"
    note = f"Line {first.line.number} {gives} a mine total of {first.mines}."
    return Total(first.mines, (note,), first.counter)


def _is_spread_out(line: Line, rows: list[Line]) -> bool:
    """Whether empty tiles stand before a line's words, or among them."""
    indented = line.cells[0].column > max(row.cells[0].column for row in rows)
    return indented or bool(re.search(r"\w *[,;|\t] *[,;|\t][ ,;|\t]*\w", line.text))


def _tile_count(line: Line) -> int:
    return len(line.cells) if len(line.cells) > 1 else _width(line)


def _width(line: Line) -> int:
    return len("".join(line.words))


def _has_size(statement: Statement, columns: int, rows: int) -> bool:
    return statement.size in ((columns, rows), (rows, columns))


def _size(line: Line, found: re.Match[str]) -> Statement:
    mines = int(found["mines"]) if found["mines"] else None
    return Statement(line, (int(found["a"]), int(found["b"])), mines)


def _in_words(line: Line, flags: int) -> Statement:
    text = line.text.replace('"', "").strip()[:_LONGEST_CAPTION]
    sized = _SIZE_IN_WORDS.search(text)
    statement = _size(line, sized) if sized else Statement(line)
    for pattern in _COUNTS:
        if found := pattern.search(text):
            counts = found.groupdict()
            if "total" in counts:
                return statement._replace(mines=int(counts["total"]))
            # A game's counter goes down by one for each flag, right or wrong.
            left = int(counts["left"])
            return statement._replace(mines=left + flags, counter=left)
    return statement


def _not_taken(line: Line, reason: str) -> str:
    return f"Line {line.number} {reason}, so it was not used. Give the total with --mines."
