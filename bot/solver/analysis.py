"""Everything that can be said of one board, in one call."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from bot.board import Board, MineTotal, Position, Source, Tile
from bot.solver.beyond import beyond, surroundings
from bot.solver.clash import ImpossibleBoardError
from bot.solver.rules import NO_TILES, Deduction, Reason, Rule, Tiles
from bot.solver.solver import Solver
from bot.solver.totals import total_for

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Analysis:
    """What is certain on a board, how risky the rest is, and where to guess."""

    safe: Tiles
    """Every covered or flagged tile that cannot be a mine."""
    mines: Tiles
    """Every covered or flagged tile that must be one."""
    probability: tuple[tuple[float | None, ...], ...]
    """Each tile's chance of being a mine, row by row; None for opened tiles."""
    exact: bool
    """False if the mine total is unknown or assumed, or the board is too tangled to count."""
    guess: Position | None
    """The best tile to try; None if a tile is safe, or nothing is left to dig."""
    deductions: tuple[Deduction, ...]
    """The reasons for `safe` and `mines`, in order: each may rest on those before it."""
    total: MineTotal | None = field(compare=False)
    """The total behind `probability` and `guess`. Unless it is certain, nothing else uses it."""
    board: Board = field(compare=False, repr=False)

    def to_array(self) -> "NDArray[np.float64]":
        """Each tile's chance of being a mine, by [row, column]; NaN for opened tiles."""
        import numpy as np

        return np.array(self.probability, np.float64)

    def _repr_html_(self) -> str:
        from bot.notebook import analysis_html

        return analysis_html(self)


def analyse(board: Board, mines: int | None = None) -> Analysis:
    """Analyse a board that holds so many mines: by default its own total, else its level's.

    A level's total is only assumed, and proves nothing. Flags are only opinions, so they count as
    covered. A `?` may be anything, and is never offered; so may the tiles beyond a cut edge.
    Raises ImpossibleBoardError if no layout of mines fits. A board whose `state` is over has no
    moves and no odds.
    """
    total = total_for(board, mines)
    if board.state and board.state.is_over:
        # Its tiles prove nothing, because a closing animation may have wiped its numbers.
        no_odds = ((None,) * board.columns,) * board.rows
        return Analysis(NO_TILES, NO_TILES, no_odds, False, None, (), total, board)
    solver = Solver(board.columns, board.rows, total, board.cut_edges)
    deductions = _show(board, solver)
    unseen = beyond(board).union(board.find(Tile.UNKNOWN))
    deductions += solver.deduce_all()
    risks = solver.risks()
    covered = frozenset(board.find(Tile.COVERED, Tile.FLAG))
    must_guess = covered.isdisjoint(solver.safe) and not covered <= solver.mines
    return Analysis(
        safe=covered & solver.safe,
        mines=covered & solver.mines,
        probability=tuple(
            tuple(risks.by_tile.get((column, row)) for column in range(board.columns))
            for row in range(board.rows)
        ),
        exact=risks.exact,
        guess=solver.guess(unseen).position if must_guess else None,
        deductions=tuple(
            Deduction(safe & covered, mined & covered, reason)
            for safe, mined, reason in deductions
            if (safe | mined) & covered
        ),
        total=risks.total,
        board=board,
    )


def proved_mines(board: Board, mines: int | None = None) -> Tiles | None:
    """The mines that the numbers prove, with that total if one is given. None if no layout fits.

    It is for choosing between readings of a text or a picture, so it assumes no level's total.
    """
    total = None if mines is None else MineTotal(mines, Source.USER)
    solver = Solver(board.columns, board.rows, total, board.cut_edges)
    try:
        _show(board, solver)
        solver.deduce_all()
    except ImpossibleBoardError:
        return None
    return frozenset(solver.mines)


def is_possible(board: Board, mines: int | None = None) -> bool:
    """Whether some layout fits. A board that is too tangled to count is taken to be possible."""
    return proved_mines(board, mines) is not None


def _show(board: Board, solver: Solver) -> list[Deduction]:
    """Teach the solver the board. Returns deductions for blanks, which `learn` does not report."""
    numbers = {
        place: number for place, tile in board.tiles() if (number := tile.number) is not None
    }
    for position in board.find(Tile.MINE):
        solver.learn_mine(position)
    for position in numbers:
        solver.learn_safe(position)
    deductions = []
    for position, number in numbers.items():
        unproved = frozenset(surroundings(board)[position]).difference(numbers) - solver.safe
        solver.learn(position, number)
        if unproved and not number:
            deductions.append(Deduction(unproved, NO_TILES, Reason(Rule.SINGLE, (position,))))
    return deductions
