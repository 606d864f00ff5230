"""Case analyses and mine counts, each with the shortest argument that a bounded search finds."""

from collections.abc import Callable, Collection, Iterator
from functools import cache

from bot.coach.chains import LONGEST_CHAIN, find_chain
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

_ENOUGH_TRIED = 40
"""Tiles. After so many, any chain will do, so that a huge board takes no longer than it must."""

_MOST_CLUES_TO_PACK = 30
"""The choices among clues can double with each one more."""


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
            step = self._by_chain(here) or self._fewest(here)
            yield step or self._shortened(Pattern.CASES, linked, here, None)
            wanted -= here

    def mine_count(self, wanted: Tiles, mines_left: int) -> Step:
        """A step for tiles that only the total proves."""
        clues = self._frontier.clues()
        step = self._by_sum(clues, wanted, mines_left)
        return step or self._shortened(Pattern.MINE_COUNT, clues, wanted, mines_left)

    def _by_chain(self, wanted: Tiles) -> Step | None:
        """The tile with the shortest chain. Of equals, a safe one, since that is a move."""
        best = None
        for tried, tile in enumerate(sorted(wanted, key=lambda tile: (tile in self._mines, tile))):
            if best and tried >= _ENOUGH_TRIED:
                break
            longest = len(best.cited) - 1 if best else LONGEST_CHAIN
            best = find_chain(self._frontier, tile, tile not in self._mines, longest) or best
        if best is None:
            return None
        clues, settled = tuple(dict.fromkeys(best.cited)), frozenset({best.tile})
        return Step(Pattern.CASES, clues, settled - self._mines, settled & self._mines, chain=best)

    def _by_sum(self, clues: list[Clue], wanted: Tiles, mines_left: int) -> Step | None:
        """Numbers that share no tile, and that account for every mine or every safe tile left."""
        unsettled = frozenset(self._frontier.unsettled)
        if mines_left in (0, len(unsettled)):
            clues = []
        if len(clues) > _MOST_CLUES_TO_PACK:
            return None
        for held in (lambda clue: clue.mines, lambda clue: len(clue.tiles) - clue.mines):
            apart = _most_apart(sorted(clues), held)
            rest = unsettled - _tiles_of(apart)
            if rest & wanted and mines_left - sum(clue.mines for clue in apart) in (0, len(rest)):
                return Step(Pattern.MINE_COUNT, apart, rest - self._mines, rest & self._mines)
        return None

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
        safe, mines = wanted - self._mines, wanted & self._mines
        step = Step(pattern, tuple(sorted(clues)), safe, mines, is_bare=True)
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
        return Step(pattern, tuple(sorted(clues)), safe, mines, is_bare=True)


def _most_apart(clues: list[Clue], worth: Callable[[Clue], int]) -> tuple[Clue, ...]:
    """Of the sets of clues that share no tile, the one that is worth most."""

    @cache
    def best(among: tuple[Clue, ...]) -> tuple[Clue, ...]:
        if not among:
            return ()
        first, others = among[0], among[1:]
        with_first = first, *best(tuple(it for it in others if it.tiles.isdisjoint(first.tiles)))
        return max(with_first, best(others), key=lambda them: (sum(map(worth, them)), -len(them)))

    return best(tuple(clues))


def _tiles_of(clues: Collection[Clue]) -> Tiles:
    return NO_TILES.union(*(clue.tiles for clue in clues))
