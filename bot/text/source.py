"""Pieces of a text that know where they stand in it, so that a refusal can say where."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bot.errors import InputError

_WORD = re.compile(r"""[^\s,;|"'\[\]{}()]+""")


class Cell(NamedTuple):
    """What stands between two separators. Its place is counted from 1, as editors do."""

    text: str
    line: int
    column: int

    def refusal(self, problem: str) -> InputError:
        return InputError(f"Line {self.line}, column {self.column}: {problem}")


Grid = list[list[Cell]]
"""One cell a tile, row by row. A tile that was left empty has no text."""


@dataclass(frozen=True)
class Line:
    """A line of the text, or the part of one that starts `offset` characters in."""

    number: int
    text: str
    offset: int = 0

    @cached_property
    def cells(self) -> list[Cell]:
        """The cells that are not empty, whatever separates them."""
        return [self.cell(word[0], word.start()) for word in _WORD.finditer(self.text)]

    @property
    def words(self) -> list[str]:
        return [cell.text for cell in self.cells]

    @property
    def has_separators(self) -> bool:
        return bool(re.search(r"[,;|\[]|\S\t", self.text))

    def cell(self, text: str, index: int) -> Cell:
        return Cell(text, self.number, self.offset + index + 1)

    def part(self, start: int, end: int | None = None) -> "Line":
        return Line(self.number, self.text[start:end], self.offset + start)

    def refusal(self, problem: str, index: int = 0) -> InputError:
        return self.cell("", index).refusal(problem)


def have_empty_tiles(lines: list[Line]) -> bool:
    """Whether rows differ in how many tiles they write, as they do if some tiles are left empty."""
    spaced = all(len(line.cells) > 1 for line in lines)
    by_cells, by_characters = {len(x.cells) for x in lines}, {len("".join(x.words)) for x in lines}
    return len(by_characters) > 1 and (len(by_cells) > 1 or not spaced)
