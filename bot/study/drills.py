"""Finds small positions, in games that are really played, whose easiest move is one pattern."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from bot.board import Board, Level, Position, Tile, neighbourhoods
from bot.coach.advice import Advice, advise
from bot.coach.boards import numbers_of, with_tiles
from bot.coach.patterns import pair_steps, patterns
from bot.coach.steps import Pattern, Step
from bot.practice.rules.dealing import Rules, deal
from bot.solver import Effort, Solver
from bot.solver.frontier import Frontier

_LEVEL = Level(7, 7, 10)
_COVERED = Board((Tile.COVERED.value * _LEVEL.columns,) * _LEVEL.rows, _LEVEL.total)
_AROUND = neighbourhoods(_LEVEL.columns, _LEVEL.rows)
_RUNS = Pattern.ONE_TWO_ONE, Pattern.ONE_TWO_TWO_ONE

NAMED_FOR_NUMBERS = Pattern.ONE_ONE, Pattern.ONE_TWO, *_RUNS


@dataclass(frozen=True)
class Drill:
    pattern: Pattern
    subtracts: bool = False
    """For a pattern that is named for its numbers: known mines make them show more than that."""

    def deal(self, rng: random.Random) -> Advice:
        """The pattern frees a tile, and nothing simpler settles any. Known mines have flags."""
        while True:
            first = rng.choice(list(_AROUND))
            solution = _solution(deal(_LEVEL, first, Rules.MODERN, rng))
            if not self._may_show(solution):
                continue
            for board in _positions(solution, first, has_a_count=self.pattern is Pattern.COUNT):
                if self._may_show(board) and self._has_no_easier_pair(board):
                    advice = advise(board)
                    # A true 50/50 would be neither a right answer nor a wrong one.
                    steps = () if advice.fifty_fifties else advice.steps
                    if steps and self._fits(steps[0], board):
                        return advice

    def _may_show(self, board: Board) -> bool:
        """This only saves time: most boards fail it, and it is quick."""
        if self.subtracts or self.pattern not in _RUNS:
            return True
        lines = *board.lines, *map("".join, zip(*board.lines, strict=True))
        return self.pattern.value.replace("-", "") in " ".join(lines)

    def _has_no_easier_pair(self, board: Board) -> bool:
        if self.pattern is Pattern.COUNT:
            return True
        frontier = Frontier.of(board)
        frontier.settle(board.find(Tile.FLAG), mine=True)
        clues = frontier.clues()
        pairs = [it for it in pair_steps(clues, frontier) if it.pattern in NAMED_FOR_NUMBERS]
        if self.pattern not in NAMED_FOR_NUMBERS:
            return not pairs
        wanted = next((it for it in patterns(clues, frontier) if self._fits(it, board)), None)
        return wanted is not None and not any(_is_easier(pair, wanted) for pair in pairs)

    def _fits(self, step: Step, board: Board) -> bool:
        subtracts = any(clue.mines != board[clue.position].number for clue in step.clues)
        is_due = subtracts == self.subtracts or self.pattern not in NAMED_FOR_NUMBERS
        return step.pattern is self.pattern and bool(step.safe) and not step.is_bare and is_due


def _is_easier(pair: Step, wanted: Step) -> bool:
    """A run has a 1-2 at each end, and those are part of it."""
    is_an_end = pair.pattern is Pattern.ONE_TWO and {*pair.numbers} <= {*wanted.numbers}
    return pair.difficulty < wanted.difficulty and not is_an_end


def _solution(mines: frozenset[Position]) -> Board:
    near = Counter(at for mine in mines for at in _AROUND[mine])
    return with_tiles(_COVERED, {at: Tile.showing(near[at]) for at in _AROUND if at not in mines})


def _positions(solution: Board, first: Position, *, has_a_count: bool) -> Iterator[Board]:
    """Those of a game that logic plays, in which a simple count frees a tile, or does not."""
    numbers, board = numbers_of(solution), _COVERED
    solver = Solver(_LEVEL.columns, _LEVEL.rows, _LEVEL.total)
    solver.learn_safe(first)
    while solver.safe:
        opened = {}
        while solver.safe:  # A blank adds its neighbours.
            tile = min(solver.safe)
            solver.learn(tile, numbers[tile])
            opened[tile] = Tile.showing(numbers[tile])
        solver.deduce(Effort.SINGLES)
        board = with_tiles(board, opened | dict.fromkeys(solver.mines, Tile.FLAG))
        if bool(solver.safe) == has_a_count:
            yield board
        if not solver.safe:
            solver.deduce()
