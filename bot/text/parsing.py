"""Reads a text board, stage by stage."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.board import Board, Edge, MineTotal, Source, State
from bot.errors import InputError
from bot.solver.analysis import is_possible
from bot.solver.totals import MineCounter, total_for, with_total
from bot.text import sections, totals
from bot.text.cleaning import plain
from bot.text.facts import Facts, take_facts
from bot.text.grids import check_shape, possible_grids
from bot.text.labels import without_labels
from bot.text.literals import unpack
from bot.text.meanings import Interpretation, interpret
from bot.text.notation import FLAG, NO_LEGEND, Legend
from bot.text.source import Grid

_TWO_BOARDS = "a second board seems to start here. Give one board at a time, with no gap in it."
_OUR_MARKS = {mark: mark for mark in "#F.*?"}
_COUNTER_DIGITS = 3  # Of the display that a text's "7 mines left" may have been copied from.


@dataclass(frozen=True)
class TextBoard:
    rows: tuple[str, ...]
    """In our own marks."""
    mines: int | None
    """The total, if the text states one."""
    counter: int | None
    """The mines left, if the total is only that number and the flags."""
    facts: Facts
    notes: tuple[str, ...]
    """What was assumed, as sentences for the user."""

    def board(self) -> Board:
        """The rows, with their cut edges and the total that the text states or suggests."""
        facts = self.facts
        cut_edges = frozenset(map(Edge, facts.cut_edges))
        board = Board(self.rows, cut_edges=cut_edges, custom=facts.mines_are_unknown)
        if self.counter is not None:
            return with_total(board, State.PLAYING, MineCounter(self.counter, _COUNTER_DIGITS))
        if self.mines is not None:
            return replace(board, total=MineTotal(self.mines, Source.USER))
        if (assumed := facts.assumed_mines) is None:
            return board
        is_usual = total_for(board) == MineTotal(assumed, Source.LEVEL)
        source = Source.LEVEL if is_usual else Source.DOUBTED_COUNTER
        return replace(board, total=MineTotal(assumed, source))


def parse(text: str, legend: Legend = NO_LEGEND) -> TextBoard:
    """Find the board in a text. Raises InputError, with the line and column of the cause."""
    text, facts = take_facts(unpack(plain(text)))
    if facts.state:
        legend = Legend({**_OUR_MARKS, **legend.meanings})
    lines, captions = sections.split(text, legend)
    if head := totals.header(lines):
        lines = [line for line in lines if line.number > head.line.number]
    grids = possible_grids(without_labels(lines), legend)
    reading = _best_reading(grids, legend)
    _check_one_board(reading)
    rows = reading.board.lines
    total = totals.stated_total(rows, "".join(rows).count(FLAG), head, captions)
    notes = (*_notes(reading, grids, legend), *total.notes)
    return TextBoard(rows, total.mines, total.counter, facts, notes)


def _notes(reading: Interpretation, grids: list[Grid], legend: Legend) -> Iterator[str]:
    if assumed := reading.assumptions(legend):
        size = f"{reading.board.columns} x {reading.board.rows} tiles"
        yield f"Read {size}, with {assumed}. If not, use --covered, --flag or --blank."
    if sum(map(len, reading.grid)) < max(sum(map(len, grid)) for grid in grids):
        yield 'Skipped an empty margin. If it holds tiles, use --blank " " or --covered " ".'


def _best_reading(grids: list[Grid], legend: Legend) -> Interpretation:
    """The first reading that is a possible board. If none is, the solver names the clash later."""
    readings, refusals = [], []
    for grid in grids:
        try:
            _check_widths_across_gaps(grid)
            check_shape(grid)
            readings.append(interpret(grid, legend))
        except InputError as refusal:
            refusals.append(refusal)
        else:
            if len(grids) == 1 or readings[-1].is_possible:
                return readings[-1]
    if readings:
        return readings[0]
    raise refusals[0]


def _blocks(grid: Grid) -> list[slice]:
    """The runs of rows that gaps divide the grid into, if at least two could be boards."""
    gaps = [row for row in range(1, len(grid)) if grid[row][0].line > grid[row - 1][0].line + 1]
    blocks = [slice(*ends) for ends in pairwise([0, *gaps, len(grid)])]
    return blocks if sum(block.stop - block.start > 1 for block in blocks) > 1 else []


def _check_widths_across_gaps(grid: Grid) -> None:
    for above, below in pairwise(grid[block] for block in _blocks(grid)):
        if set(map(len, above)).isdisjoint(map(len, below)):
            raise below[0][0].refusal(_TWO_BOARDS)


def _check_one_board(reading: Interpretation) -> None:
    """An empty line parts two boards, unless the rows on its two sides only fit together."""
    if blocks := _blocks(reading.grid):
        stand_alone = all(is_possible(Board(reading.board.lines[block])) for block in blocks)
        if stand_alone or not reading.is_possible:
            raise reading.grid[blocks[1].start][0].refusal(_TWO_BOARDS)
