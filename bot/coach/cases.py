"""Case analyses and mine counts over as few numbers as a bounded search can find."""

from collections.abc import Collection, Iterator

from bot.coach.steps import Pattern, Step
from bot.solver.counting import PART_BUDGET
from bot.solver.frontier import Frontier
from bot.solver.links import linked_clues
from bot.solver.odds import find_odds
from bot.solver.rules import NO_TILES, Clue, Tiles

SEARCH_BUDGET = 8 * PART_BUDGET
"""The most work that one hint spends on shortening its reasons, in the solver's units."""

_WORK_PER_CLUE = 60
"""What it costs to prepare one clue for counting, in the same units."""


class CaseSearch:
    """Finds short reasons. Once its budget is spent they get longer, but never wrong."""

    def __init__(self, frontier: Frontier, certain_mines: Tiles) -> None:
        self._mines = certain_mines
        self._frontier = frontier
        self._budget = SEARCH_BUDGET

    def analyses(self, wanted: Tiles) -> Iterator[Step]:
        """One step for each stretch of frontier that has wanted tiles, which its numbers prove."""
        touching = self._frontier.touching
        while wanted:
            linked = list(linked_clues(touching([min(wanted)]), touching))
            here = wanted & _tiles_of(linked)
            yield self._fewest(here) or self._shortened(Pattern.CASES, linked, here, None)
            wanted -= here

    def mine_count(self, wanted: Tiles, mines_left: int) -> Step:
        """A step for tiles that only the total proves."""
        clues = self._frontier.clues()
        return self._shortened(Pattern.MINE_COUNT, clues, wanted, mines_left)

    def _fewest(self, wanted: Tiles) -> Step | None:
        """Try every linked set of numbers, smallest first, with up to half of the budget."""
        reserve = self._budget // 2
        sets = [frozenset({clue}) for clue in self._frontier.touching(wanted)]
        seen = set(sets)
        for clues in sets:
            if self._budget <= reserve:
                break
            step = self._proved(Pattern.CASES, clues, None)
            if step.tiles & wanted:
                return step
            grown = [clues | {clue} for clue in self._frontier.touching(_tiles_of(clues))]
            sets += [larger for larger in grown if larger not in seen]
            seen.update(grown)
        return None

    def _shortened(
        self, pattern: Pattern, clues: list[Clue], wanted: Tiles, mines_left: int | None
    ) -> Step:
        """From clues that prove all wanted tiles, drop those that the first tile does not need."""
        step = Step(pattern, tuple(sorted(clues)), wanted - self._mines, wanted & self._mines)
        target, stride = min(wanted), len(clues)
        while stride:
            for start in reversed(range(0, len(clues), stride)):
                if self._budget <= 0:
                    return step
                fewer = clues[:start] + clues[start + stride :]
                if target in (shorter := self._proved(pattern, fewer, mines_left)).tiles:
                    clues, step = fewer, shorter
            stride //= 2
        return step

    def _proved(self, pattern: Pattern, clues: Collection[Clue], mines_left: int | None) -> Step:
        """Everything that these clues settle, with the total if it is given."""
        tiles = _tiles_of(clues) if mines_left is None else frozenset(self._frontier.unsettled)
        odds = find_odds(clues, tiles, mines_left)
        gave_up = sum(len(part.clues) for part in odds.parts) < len(clues)
        self._budget -= sum(part.work for part in odds.parts) + gave_up * PART_BUDGET
        self._budget -= _WORK_PER_CLUE * len(clues) + len(tiles)
        safe, mines = map(frozenset, odds.certain())
        return Step(pattern, tuple(sorted(clues)), safe, mines)


def _tiles_of(clues: Collection[Clue]) -> Tiles:
    return NO_TILES.union(*(clue.tiles for clue in clues))
