"""Judge a guess by where it leads: each number that it may show, and the odds after that."""

from collections import defaultdict
from heapq import nsmallest
from math import prod

from bot.board import Position
from bot.solver.counting import count
from bot.solver.odds import Odds, join, leeway
from bot.solver.rules import Clue, Tiles
from bot.solver.standstill import Standstill

LOOK_BUDGET = 400_000
"""The most work to spend on one guess, in the units of counting."""

MOST_CANDIDATES = 20
OUTSIDE_CANDIDATES = 4

ROUNDING = 1e-9
"""Worths this close are a tie, so that the order of a sum never decides."""

# These weights were fitted to the outcomes of simulated Expert games.
STALL_COST = 0.03
"""What another standstill costs, beyond the risk of the guess that ends it."""
FEW_NEIGHBOURS = 3
STALL_CHANCE_WITH_FEW = 0.35
STALL_CHANCE_WITH_MANY = 0.6
"""How often a safe tile leads nowhere, if it has few unsettled neighbours or many."""


def most_promising(standstill: Standstill) -> Position | None:
    """The tile with the best prospects; None if no tile that was tried can tell anything."""
    if standstill.odds.mines is None:
        return None
    scout = _Scout(standstill, standstill.odds.mines)
    best, best_worth = None, 0.0
    for tile in _candidates(standstill):
        if 1 - standstill.risks[tile] <= best_worth or scout.budget <= 0:
            break
        outcomes = scout.outcomes(tile)
        if len(outcomes) < 2:
            continue  # Its number is known already, so it is all risk and no news.
        worth = sum(
            odds.layouts / standstill.odds.layouts * _prospects(odds, tile, standstill)
            for odds in outcomes
        )
        if worth > best_worth + ROUNDING:
            best, best_worth = tile, worth
    return best


class _Scout:
    """Works out what may follow a dig, while its budget lasts."""

    def __init__(self, standstill: Standstill, mines: int) -> None:
        self.budget = LOOK_BUDGET
        self._standstill = standstill
        self._mines = mines

    def outcomes(self, tile: Position) -> list[Odds]:
        """The odds after each number that the tile may show. Only the parts near it change."""
        odds, part_of = self._standstill.odds, self._standstill.part_of
        watched = self._standstill.around(tile)
        near = {part_of[other] for other in (tile, *watched) if other in part_of}
        clues = [clue for index in near for clue in odds.parts[index].clues]
        counted = count(frozenset([Clue(tile, frozenset([tile]), 0), *clues]), watched)
        if not counted:
            self.budget = 0
            return []
        far = [part for index, part in enumerate(odds.parts) if index not in near]
        outside = odds.outside.group - watched - {tile}
        joining = leeway(odds.parts) ** 2 + len(odds.frontier)
        self.budget -= counted[min(counted)].work + len(counted) * joining
        joined = (join([*far, part], outside, self._mines) for part in counted.values())
        return [after for after in joined if after]


def _prospects(odds: Odds, dug: Position, standstill: Standstill) -> float:
    """How good these odds are, up to 1: less the chance of stalling again times its cost."""
    safe: set[Position] = set()
    mines: set[Position] = set()
    risks: list[float] = []
    for group, mined, total in odds.all_shares():
        if mined == 0:
            safe |= group
        elif mined == total:
            mines |= group
        else:
            risks += [mined / total] * min(len(group), 2)
    if not risks:
        return 1.0
    settled = safe | mines
    stall_chance = prod(_stall_chance(standstill.around(tile) - settled) for tile in safe - {dug})
    safest = sorted(risks)[:2]
    return 1 - stall_chance * (STALL_COST + sum(safest) / len(safest))


def _stall_chance(unsettled_neighbours: Tiles) -> float:
    if not unsettled_neighbours:
        return 1.0
    few = len(unsettled_neighbours) <= FEW_NEIGHBOURS
    return STALL_CHANCE_WITH_FEW if few else STALL_CHANCE_WITH_MANY


def _candidates(standstill: Standstill) -> list[Position]:
    """The tiles worth a look, safest first."""
    tiles = [*(standstill.part_of.keys() - standstill.barred), *_outside_candidates(standstill)]
    return nsmallest(MOST_CANDIDATES, tiles, key=standstill.promise)


def _outside_candidates(standstill: Standstill) -> list[Position]:
    """Outside tiles are equally safe, so take those likeliest to settle their neighbours."""
    outside = standstill.odds.outside.group
    kinds: dict[tuple[int, Tiles], Position] = {}
    inland = {
        tile
        for tile in outside
        if len(neighbours := standstill.neighbours[tile]) == 8 and outside.issuperset(neighbours)
    }
    for tile in sorted(outside - inland - standstill.barred):
        around = standstill.around(tile)
        kinds.setdefault((len(around), around - outside), tile)
    return nsmallest(
        OUTSIDE_CANDIDATES, kinds.values(), key=lambda tile: -_clearing_chance(tile, standstill)
    )


def _clearing_chance(tile: Position, standstill: Standstill) -> float:
    """Roughly, how likely its number is to prove its outside neighbours safe.

    They must be free, and each part beside it must give it the mines that are expected there.
    """
    chance = 1.0
    expected: dict[int, float] = defaultdict(float)
    for other in sorted(standstill.around(tile)):
        if other in standstill.part_of:
            expected[standstill.part_of[other]] += standstill.risks[other]
        else:
            chance *= 1 - standstill.risks[other]
    return chance * prod(1 - abs(mines - round(mines)) for mines in expected.values())
