"""Turn what the solver found certain into steps that a person can follow, simplest first."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from bot.board import Board, Position, Tile
from bot.coach.cases import CaseSearch
from bot.coach.patterns import counts, patterns
from bot.coach.steps import Pattern, Step
from bot.solver import Analysis, Rule
from bot.solver.frontier import Frontier
from bot.solver.rules import NO_TILES, Clue

_MOST_TOLD, _MOST_BEFORE_A_COUNT = 5, 2  # Steps.


def prove(board: Board, analysis: Analysis) -> tuple[Step, ...]:
    """Steps for every certain tile but the flags that are right, which need no explaining."""
    total = analysis.total.count if analysis.total and analysis.total.is_certain else None
    steps = _Proof(board, analysis, total).complete()
    sources = _sources(steps)
    # A step is as hard as the hardest one that it depends on, and as long as all of them.
    hardest: list[tuple[int, bool, int]] = []
    lengths: list[int] = []
    for step, earlier in zip(steps, sources, strict=True):
        hardest.append(max([step.difficulty, *(hardest[index] for index in earlier)]))
        lengths.append(1 + sum(lengths[index] for index in earlier))
    goals = sorted(
        range(len(steps)), key=lambda index: (hardest[index], not steps[index].safe, lengths[index])
    )
    return tuple(steps[index] for index in _with_sources(goals, sources))


def first_move(steps: Sequence[Step]) -> tuple[Step, ...]:
    """The first step that frees a tile, after those that it depends on."""
    return next((proof_of(min(step.safe), steps) for step in steps if step.safe), ())


def proof_of(tile: Position, steps: Sequence[Step]) -> tuple[Step, ...]:
    """The step that settles the tile, if one does, after those that it depends on."""
    goals = [index for index, step in enumerate(steps) if tile in step.tiles]
    return tuple(steps[index] for index in _with_sources(goals, _sources(steps)))


def told(proof: tuple[Step, ...]) -> tuple[Step, ...]:
    """The end of a proof, to spell out. A mine count leans on every mine found before it."""
    sums = [index for index, step in enumerate(proof) if step.pattern is Pattern.MINE_COUNT]
    return proof[sums[-1] if sums and sums[-1] > _MOST_BEFORE_A_COUNT else 0 :][-_MOST_TOLD:]


def last_first(proof: tuple[Step, ...]) -> tuple[Step, ...]:
    """The deciding step, and then those that it leans on."""
    return proof[-1:] + proof[:-1]


def _sources(steps: Sequence[Step]) -> list[set[int]]:
    """For each step, the steps that settled its given tiles."""
    source = {tile: index for index, step in enumerate(steps) for tile in step.tiles}
    return [{source[tile] for tile in step.given if tile in source} for step in steps]


def _with_sources(goals: Iterable[int], sources: list[set[int]]) -> list[int]:
    """The goals in their order, each after whatever it needs that has not come yet."""
    order: list[int] = []
    done: set[int] = set()
    for goal in goals:
        needed, waiting = [], {goal} - done
        while waiting:
            done.add(index := waiting.pop())
            needed.append(index)
            waiting |= sources[index] - done
        order += sorted(needed)
    return order


class _Proof:
    """Settles the certain tiles in rounds, each with the simplest kind of step there is."""

    def __init__(self, board: Board, analysis: Analysis, total: int | None) -> None:
        self._board, self._analysis, self._total = board, analysis, total
        right_flags = analysis.mines.intersection(board.find(Tile.FLAG))
        self._frontier = Frontier.of(board)
        self._frontier.settle(right_flags, mine=True)
        self._search = CaseSearch(self._frontier, analysis.mines)
        self._wanted = set(analysis.safe | analysis.mines) - right_flags
        before_total = takewhile(
            lambda deduction: deduction.reason.rule is not Rule.MINE_TOTAL, analysis.deductions
        )
        self._by_numbers = NO_TILES.union(*(safe | mines for safe, mines, _ in before_total))
        # The numbers that have changed since patterns were last looked for.
        self._to_match = set(self._frontier.around)

    def complete(self) -> list[Step]:
        steps = []
        while self._wanted:
            found = self._useful(counts(self._take(self._frontier.singles))) or self._harder_steps()
            for step in sorted(found, key=lambda step: (step.difficulty, -len(step.tiles))):
                # A step whose numbers have changed meanwhile is found again in a simpler form.
                if tuple(self._frontier.clues(step.numbers)) == step.clues:
                    steps.append(self._apply(step))
        return steps

    def _harder_steps(self) -> list[Step]:
        if found := self._useful(patterns(self._take(self._to_match), self._frontier)):
            # If an earlier step spoils a run, the pairs within the run must be found again.
            self._to_match.update(number for step in found for number in step.numbers)
            return found
        wanted = frozenset(self._wanted)
        if self._total is None or wanted & self._by_numbers:
            return self._useful(self._search.analyses(wanted & self._by_numbers))
        mines_left = self._total - len(self._frontier.mines)
        step = self._search.mine_count(wanted, mines_left)
        return self._useful([replace(step, mines_left=mines_left)])

    def _take(self, numbers: set[Position] | deque[Position]) -> list[Clue]:
        clues = self._frontier.clues(sorted(set(numbers)))
        numbers.clear()
        return clues

    def _useful(self, steps: Iterable[Step]) -> list[Step]:
        """Cut the steps down to the tiles that the analysis offers, which are all readable."""
        safe, mines = self._analysis.safe, self._analysis.mines
        kept = (replace(step, safe=step.safe & safe, mines=step.mines & mines) for step in steps)
        return [step for step in kept if step.tiles]

    def _apply(self, step: Step) -> Step:
        step = self._with_givens(step)
        self._to_match.update(clue.position for clue in self._frontier.touching(step.tiles))
        self._frontier.settle(step.safe, mine=False)
        self._frontier.settle(step.mines, mine=True)
        self._wanted -= step.tiles
        return step

    def _with_givens(self, step: Step) -> Step:
        safe, mines = self._frontier.safe, self._frontier.mines
        if step.pattern is Pattern.MINE_COUNT:
            return replace(step, given_safe=frozenset(safe), given_mines=frozenset(mines))
        around = NO_TILES.union(*map(self._board.neighbours, step.numbers))
        # A number that has all its mines frees the rest, whatever else is known to be safe.
        is_full = step.pattern is Pattern.COUNT and bool(step.safe)
        return replace(
            step, given_safe=NO_TILES if is_full else around & safe, given_mines=around & mines
        )
