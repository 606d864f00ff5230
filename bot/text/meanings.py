"""Decides what a board's marks mean: by convention, or else by what makes a possible board."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from bot.board import Board, Position, Tile
from bot.errors import InputError
from bot.solver.analysis import is_possible, proved_mines
from bot.text.notation import (
    BLANK,
    COVERED,
    EMPTY,
    FLAG,
    MINE,
    NUMBERS,
    OUR_MARKS,
    UNKNOWN,
    USUAL,
    Legend,
    is_familiar,
    is_number_code,
    possible_meanings,
)
from bot.text.source import Grid

_OURS = {COVERED: COVERED, "F": FLAG, "f": FLAG, ".": BLANK, "0": BLANK, "*": MINE, "?": UNKNOWN}
_TATHAMS = {"-": BLANK, "?": COVERED, "*": FLAG, "!": MINE}
"""What Simon Tatham's Mines copies. It would also be a possible board with - as covered."""

_MOST_DOUBTFUL = 4
"""A text with more marks to guess at than this is hardly a board."""

_MOST_UNREADABLE = 3
"""In other notations ? is a covered tile, unless it only points at the few that are asked about."""

_NAMES = {
    COVERED: "covered",
    FLAG: "a flag",
    BLANK: "blank",
    MINE: "a shown mine",
    UNKNOWN: "unreadable",
}


@dataclass(frozen=True)
class Interpretation:
    """A grid with a meaning for each mark other than the numbers."""

    grid: Grid
    meanings: Mapping[str, str]

    @cached_property
    def board(self) -> Board:
        return self.board_with({})

    @cached_property
    def is_possible(self) -> bool:
        return is_possible(self.board)

    def board_with(self, changes: Mapping[str, str]) -> Board:
        meanings = {**self.meanings, **changes}
        return Board(tuple("".join(meanings.get(c.text, c.text) for c in row) for row in self.grid))

    def marks_for(self, meaning: str) -> set[str]:
        return {mark.lower() for mark, meant in self.meanings.items() if meant == meaning}

    def assumptions(self, legend: Legend) -> str:
        """What was taken for granted, in words. It is empty for our own notation."""
        unnamed = {m: meant for m, meant in self.meanings.items() if m not in legend.meanings}
        stars_may_be_covered = "*" in unnamed and not self.marks_for(COVERED)
        if unnamed.items() <= _OURS.items() and not stars_may_be_covered:
            return ""
        return ", ".join(
            f"{_quoted(mark)} as {_NAMES[meaning]}"
            for mark, meaning in unnamed.items()
            if (mark, meaning) not in ((COVERED, COVERED), ("F", FLAG), ("0", BLANK))
        )


def interpret(grid: Grid, legend: Legend) -> Interpretation:
    """Give each mark its meaning. Raises InputError, naming a mark that is in doubt."""
    used = dict.fromkeys(cell.text for row in grid for cell in row)
    named = {mark: meaning for mark, meaning in legend.meanings.items() if mark in used}
    marks = [mark for mark in used if mark not in NUMBERS and mark not in named]
    if _is_ours(marks, named):
        return Interpretation(grid, named | {mark: _OURS[mark] for mark in marks})
    if {"-", "?"} <= set(marks) <= _TATHAMS.keys():
        tathams = Interpretation(grid, named | {mark: _TATHAMS[mark] for mark in marks})
        if _is_opened_fully(tathams, "-") and tathams.is_possible:
            return tathams
    usual = _usual_reading(grid, marks, named)
    if usual and usual.is_possible:
        return usual
    readings = list(_inferred_readings(grid, marks, named))
    if len(readings) == 1:
        return readings[0]
    if usual and not readings and len(usual.marks_for(BLANK)) < 2:
        return usual  # The marks are plain, so the solver can name the numbers that clash.
    raise _refusal(grid, marks, readings)


def _is_ours(marks: list[str], named: Mapping[str, str]) -> bool:
    """Whether the marks are our own, with a # among them. A clash then means a wrong number."""
    has_covered = COVERED in marks or COVERED in named.values()
    return has_covered and set(marks) <= _OURS.keys() and not {".", "0"} <= set(marks)


def _usual_reading(grid: Grid, marks: list[str], named: dict[str, str]) -> Interpretation | None:
    if not all(mark.lower() in USUAL for mark in marks):
        return None
    meanings = {mark: USUAL[mark.lower()] for mark in marks}
    reading = Interpretation(grid, named | meanings)
    covered, blanks = reading.marks_for(COVERED), reading.marks_for(BLANK)
    if (len(covered) > 1 and COVERED in meanings.values()) or (not covered and len(blanks) > 1):
        return None
    if not covered and "?" in marks:
        return Interpretation(grid, named | meanings | {"?": COVERED})
    if not covered and "*" in marks and _is_partly_buried(reading, "*"):
        return Interpretation(grid, named | meanings | {"*": COVERED})
    return reading


def _is_partly_buried(reading: Interpretation, mark: str) -> bool:
    """Whether some of a mark's tiles touch no open one. On a solved board, every mine does."""
    board = reading.board
    opened = {place for place, tile in board.tiles() if tile.number is not None}
    return any(opened.isdisjoint(board.neighbours(place)) for place in _places_of(reading, mark))


def _inferred_readings(
    grid: Grid, marks: list[str], named: dict[str, str]
) -> Iterator[Interpretation]:
    doubtful = [mark for mark in marks if len(possible_meanings(mark)) > 1]
    if len(doubtful) > _MOST_DOUBTFUL:
        return
    for choice in product(*map(possible_meanings, marks)):
        reading = Interpretation(grid, named | dict(zip(marks, choice, strict=True)))
        if not doubtful:
            yield reading  # Nothing is left to choose, so a clash is for the solver to name.
        elif _is_natural(reading, doubtful) and reading.is_possible:
            flags = [mark for mark in doubtful if reading.meanings[mark] == FLAG]
            if all(_marks_mines(reading, mark) for mark in flags):
                yield reading


def _is_natural(reading: Interpretation, doubtful: list[str]) -> bool:
    """Whether the marks in doubt are used as a notation would use them."""
    for mark in doubtful:
        meaning = reading.meanings[mark]
        if meaning in (COVERED, BLANK) and len(reading.marks_for(meaning)) > 1:
            return False
        if meaning in (FLAG, UNKNOWN) and not reading.marks_for(COVERED):
            return False
        if meaning == UNKNOWN and len(_places_of(reading, mark)) > _MOST_UNREADABLE:
            return False
        if meaning == BLANK and mark != "." and not _is_opened_fully(reading, mark):
            return False
    return True


def _is_opened_fully(reading: Interpretation, blank: str) -> bool:
    """A game opens all the tiles around a blank, so a mark beside a covered tile is no blank."""
    board = reading.board
    covered = set(board.find(Tile.COVERED))
    return all(covered.isdisjoint(board.neighbours(place)) for place in _places_of(reading, blank))


def _marks_mines(reading: Interpretation, mark: str) -> bool:
    """Whether its tiles can all be mines. An unknown mark may be a typo, so it needs proof."""
    is_code = is_number_code(mark) and all(map(is_number_code, reading.marks_for(COVERED)))
    if is_familiar(mark) or is_code:
        return is_possible(reading.board_with({mark: MINE}))
    return _places_of(reading, mark) <= (proved_mines(reading.board) or set())


def _places_of(reading: Interpretation, mark: str) -> set[Position]:
    rows = enumerate(reading.grid)
    return {(x, y) for y, row in rows for x, cell in enumerate(row) if cell.text == mark}


def _refusal(grid: Grid, marks: list[str], readings: list[Interpretation]) -> InputError:
    cells = [cell for row in grid for cell in row]
    if readings:
        options = {mark: {reading.meanings[mark] for reading in readings} for mark in marks}
        mark = next(mark for mark in marks if len(options[mark]) > 1)
        doubt = "may be " + " or ".join(n for m, n in _NAMES.items() if m in options[mark])
    else:
        # A rare mark is the likeliest to be a slip.
        counts = Counter(cell.text for cell in cells)
        mark = min(marks, key=lambda m: (len(possible_meanings(m)) == 1, m in _OURS, counts[m]))
        doubt = "has no clear meaning here"
    return next(cell for cell in cells if cell.text == mark).refusal(
        f"{_quoted(mark)} {doubt}. Say what it means with --covered, --flag or --blank, "
        f'as in --covered "{mark or " "}". {OUR_MARKS.replace("Write", "Or write")}'
    )


def _quoted(mark: str) -> str:
    return "an empty cell" if mark == EMPTY else repr(mark)
