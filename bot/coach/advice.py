"""Everything that the coach has to say about one position, as data."""

from dataclasses import dataclass, replace
from functools import cached_property

from bot.board import Board, Edge, Position, State, Tile
from bot.coach.area import Area
from bot.coach.proof import explain, first_move
from bot.coach.reasons import reasons
from bot.coach.steps import Pattern, Step
from bot.errors import InputError
from bot.solver import Analysis, ImpossibleBoardError, analyse
from bot.solver.analysis import usable_total
from bot.solver.fifty_fifty import fifty_fifties
from bot.solver.rules import NO_TILES, Tiles

_MOST_BEFORE_A_COUNT = 2  # Steps.


@dataclass(frozen=True)
class Advice:
    """The one source of the words, the JSON and the picture."""

    board: Board
    state: State
    total: int | None
    """The number of mines that the analysis counted on."""
    analysis: Analysis
    steps: tuple[Step, ...] = ()
    fifty_fifties: tuple[Tiles, ...] = ()
    total_is_assumed: bool = False
    """Only the size of the grid suggests the total."""

    @cached_property
    def flags(self) -> Tiles:
        return frozenset(self.board.find(Tile.FLAG))

    @property
    def wrong_flags(self) -> Tiles:
        return self.flags & self.analysis.safe

    @property
    def right_flags(self) -> Tiles:
        return self.flags & self.analysis.mines

    @cached_property
    def first_move(self) -> tuple[Step, ...]:
        """The steps that the simplest safe move needs. There are none if no tile is safe."""
        return first_move(self.steps)

    @property
    def told_steps(self) -> tuple[Step, ...]:
        """Those of that move to spell out. A mine count leans on every mine found before it."""
        steps = self.first_move
        counts = [index for index, step in enumerate(steps) if step.pattern is Pattern.MINE_COUNT]
        return steps[counts[-1] :] if counts and counts[-1] > _MOST_BEFORE_A_COUNT else steps

    @property
    def pattern(self) -> Pattern | None:
        """The hardest thing to see in that move."""
        steps = self.first_move
        return max(steps, key=lambda step: step.difficulty).pattern if steps else None

    @property
    def tile(self) -> Position | None:
        """The tile to dig next: a safe one, or else the best guess."""
        if not self.first_move:
            return self.analysis.guess
        return min(self.first_move[-1].safe, key=lambda tile: (tile in self.flags, tile))

    @property
    def area(self) -> Area | None:
        """Roughly where the numbers behind that tile are, or else the tile itself."""
        numbers = self.first_move[-1].numbers if self.first_move else ()
        near = numbers[0] if numbers else self.tile
        return near and Area.around(near, self.board)

    @property
    def chords(self) -> Tiles:
        """The numbers whose flags are complete and right, and that have tiles left to open."""
        flags, right_flags = self.flags, self.right_flags
        diggable = self.analysis.safe - flags
        return frozenset(
            position
            for position, tile in self.board.tiles()
            if tile.number
            and (around := frozenset(self.board.neighbours(position))) & diggable
            and len(around & right_flags) == len(around & flags) == tile.number
        )

    def risk(self, tile: Position) -> float:
        """The chance that a covered tile is a mine."""
        column, row = tile
        return self.analysis.probability[row][column] or 0.0

    def as_json(self) -> dict[str, object]:
        cut = [edge.value for edge in Edge if edge in self.board.cut_edges]
        return {
            "safe": sorted(self.analysis.safe),
            "mines": sorted(self.analysis.mines),
            "probability": self.analysis.probability,
            "exact": self.analysis.exact,
            "guess": self.analysis.guess,
            "total": self.total,
            **({"cut_edges": cut} if cut else {}),
            "state": self.state.value,
            "board": self.board.lines,
            "steps": self.steps_as_json(self.steps),
        }

    def steps_as_json(self, steps: tuple[Step, ...]) -> list[dict[str, object]]:
        return [
            {
                "pattern": step.pattern.value,
                "numbers": step.numbers,
                "safe": sorted(step.safe),
                "mines": sorted(step.mines),
                "text": text,
            }
            for step, text in zip(steps, reasons(steps, self.board, self.total), strict=True)
        ]


def advise(board: Board, mines: int | None = None, state: State = State.PLAYING) -> Advice:
    """Explain a board that holds so many mines: by default its own total, else its level's."""
    known = usable_total(board, mines)
    total = known.count if known else None
    if state.is_over:
        return Advice(board, state, total, _empty_analysis(board))
    try:
        analysis = analyse(board, total)
    except ImpossibleBoardError as error:
        if error.numbers:
            raise
        raise InputError(
            f"A mine total of {total} does not fit this board. "
            "Check the numbers, or give the right total with --mines."
        ) from error
    if analysis.guess and is_unopened(board):
        state = State.FRESH
        # Google clears a patch around the first click, and the centre has room for all of it.
        analysis = replace(analysis, guess=(board.columns // 2, board.rows // 2))
    steps = explain(board, analysis, total)
    is_assumed = known is not None and not known.is_certain
    undecidable = fifty_fifties(board, analysis.safe, analysis.mines, total)
    return Advice(board, state, total, analysis, steps, undecidable, is_assumed)


def is_unopened(board: Board) -> bool:
    """Whether the game has yet to begin, which a part of the board cannot show."""
    return not board.cut_edges and all(
        tile in (Tile.COVERED, Tile.FLAG) for _, tile in board.tiles()
    )


def _empty_analysis(board: Board) -> Analysis:
    """A finished game is not analysed: its closing animation hides its numbers."""
    no_odds = ((None,) * board.columns,) * board.rows
    return Analysis(NO_TILES, NO_TILES, no_odds, exact=False, guess=None, deductions=())
