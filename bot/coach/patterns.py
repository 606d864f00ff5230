"""The patterns that players know by name, read from what each number still needs."""

from collections.abc import Iterable, Iterator

from bot.coach.steps import Pattern, Step
from bot.solver.frontier import Frontier
from bot.solver.rules import NO_TILES, Clue, overlap, single

_PAIRS = {(1, 1): Pattern.ONE_ONE, (2, 1): Pattern.ONE_TWO}
_RUNS = {(1, 2, 1): Pattern.ONE_TWO_ONE, (1, 2, 2, 1): Pattern.ONE_TWO_TWO_ONE}
_DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def counts(clues: Iterable[Clue]) -> list[Step]:
    """What single numbers settle."""
    return [
        Step(Pattern.COUNT, (clue,), found.safe, found.mines)
        for clue in clues
        if (found := single(clue))
    ]


def patterns(clues: Iterable[Clue], frontier: Frontier) -> list[Step]:
    """What these numbers settle with others nearby. A run replaces the pairs within it."""
    pairs = pair_steps(clues, frontier)
    ones = {pair.clues[1] for pair in pairs if pair.pattern is Pattern.ONE_TWO}
    runs = [run for one in sorted(ones) for run in _runs_from(one, frontier)]
    in_runs = NO_TILES.union(*(run.tiles for run in runs))
    return runs + [pair for pair in pairs if not pair.tiles <= in_runs]


def pair_steps(clues: Iterable[Clue], frontier: Frontier) -> list[Step]:
    """What each of these numbers settles with one other."""
    return [
        step
        for clue in clues
        for other in frontier.touching(clue.tiles)
        if (step := _pair(clue, other) or _pair(other, clue))
    ]


def _pair(high: Clue, low: Clue) -> Step | None:
    found = overlap(high, low)
    if not found:
        return None
    pattern = _PAIRS.get((high.mines, low.mines), Pattern.CASES)
    return Step(pattern, (high, low), found.safe, found.mines)


def _runs_from(first: Clue, frontier: Frontier) -> Iterator[Step]:
    """The runs that start at a 1: straight lines of numbers with a 1-2 at each end."""
    column, row = first.position
    for needs, pattern in _RUNS.items():
        for right, down in _DIRECTIONS:
            places = [(column + right * index, row + down * index) for index in range(len(needs))]
            run = frontier.clues(places)
            if tuple(clue.mines for clue in run) == needs and (step := _run(pattern, sorted(run))):
                yield step


def _run(pattern: Pattern, run: list[Clue]) -> Step | None:
    start, end = _pair(run[1], run[0]), _pair(run[-2], run[-1])
    if not (start and end):
        return None
    mines = start.mines | end.mines
    # Each end gives a mine, and a number that those mines complete has only safe tiles left.
    filled = [clue.tiles - mines for clue in run if len(clue.tiles & mines) == clue.mines]
    return Step(pattern, tuple(run), start.safe.union(end.safe, *filled), mines)
