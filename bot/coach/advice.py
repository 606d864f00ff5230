"""Everything that the coach has to say about one position, as data."""

from dataclasses import dataclass, replace
from functools import cached_property

from bot.board import Board, Edge, Position, State, Tile
from bot.coach.area import Area
from bot.coach.boards import with_tiles
from bot.coach.proof import first_move, proof_of, prove
from bot.coach.step_json import ExplainedStep, explained, steps_as_json
from bot.coach.steps import Pattern, Step, hardest
from bot.errors import InputError
from bot.looks.opening import opening_on
from bot.solver import Analysis, ImpossibleBoardError, analyse
from bot.solver.fifty_fifty import fifty_fifties
from bot.solver.rules import Tiles
from bot.solver.totals import total_for


@dataclass(frozen=True)
class Advice:
    """The one source of the words, the JSON and the picture."""

    board: Board
    state: State
    analysis: Analysis
    steps: tuple[Step, ...] = ()
    fifty_fifties: tuple[Tiles, ...] = ()

    @property
    def total(self) -> int | None:
        """The number of mines behind the odds."""
        return self.analysis.total.count if self.analysis.total else None

    @property
    def total_is_assumed(self) -> bool:
        return self.analysis.total is not None and not self.analysis.total.is_certain

    @cached_property
    def supposed(self) -> "Advice | None":
        """The advice if the assumed total were true, where that would settle more tiles.

        It may only be told with that "if".
        """
        in_doubt = set(self.board.find(Tile.COVERED, Tile.FLAG)) - self.analysis.safe
        settles_more = any(self.risk(tile) in (0, 1) for tile in in_doubt - self.analysis.mines)
        if self.total_is_assumed and settles_more and not self.state.is_over:
            return advise(self.board, self.total)
        return None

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

    def proof_of(self, tile: Position) -> tuple[Step, ...]:
        """The steps that settle this tile, the deciding one last. None do if it is in doubt."""
        steps = self.steps
        if tile in self.right_flags:  # Its flag has spared it a step.
            steps = prove(with_tiles(self.board, {tile: Tile.COVERED}), self.analysis)
        return proof_of(tile, steps)

    @property
    def pattern(self) -> Pattern | None:
        """The hardest thing to see in the first move."""
        return hardest(self.first_move)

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
            "total_assumed": self.total_is_assumed,
            **({"cut_edges": cut} if cut else {}),
            "state": self.state.value,
            "board": self.board.lines,
            "steps": steps_as_json(self.steps, self.board),
        }


def explain(board: Board, mines: int | None = None) -> list[ExplainedStep]:
    """The coach's steps for every certain tile, simplest first. Raises InputError."""
    return explained(advise(board, mines).steps, board)


def advise(
    board: Board,
    mines: int | None = None,
    state: State = State.PLAYING,
    start: Position | None = None,
) -> Advice:
    """Explain a board that holds so many mines: by default its own total, else its level's.

    A fresh game is opened at `start`, if that is known.
    """
    total = total_for(board, mines)
    if state.is_over:
        return Advice(board, state, analyse(replace(board, state=state), mines))
    try:
        analysis = analyse(board, mines)
    except ImpossibleBoardError as error:
        if error.numbers or total is None:
            raise
        raise InputError(
            f"A mine total of {total.count} does not fit this board. "
            "Check the numbers, or give the right total with --mines."
        ) from error
    proved = total.count if total and total.is_certain else None
    undecidable = fifty_fifties(board, analysis.safe, analysis.mines, proved)
    advice = Advice(board, state, analysis, prove(board, analysis), undecidable)
    if analysis.guess is None:
        return advice
    if board.is_unopened or state is State.FRESH:
        first = replace(analysis, guess=start or opening_on(board))
        return replace(advice, state=state if board.cut_edges else State.FRESH, analysis=first)
    if (supposed := advice.supposed) and supposed.first_move:
        return replace(advice, analysis=replace(analysis, guess=supposed.tile))
    return advice
