"""Judge a guess by where it leads: each number that it may show, and the odds after that."""

from collections import defaultdict
from heapq import nsmallest
from math import prod

from bot.board import Position
from bot.solver.counting import count
from bot.solver.odds import Odds, join, mine_range
from bot.solver.rules import Clue, Tiles
from bot.solver.stuck_game import StuckGame

LOOK_BUDGET = 400_000
"""The most work to spend on one guess, in the units of counting."""

MOST_CANDIDATES = 20
OUTSIDE_CANDIDATES = 4
"""How many tiles are tried for one guess, and how many of them may touch no number."""

ROUNDING = 1e-9
"""Worths this close are a tie, so that the order of a sum never decides."""

# These weights are estimates that no script of ours reproduces. They stay because the published
# win rates were measured with them. `python -m benchmarks.weights` fits others, for comparison.
STUCK_COST = 0.03
"""The share of wins that being stuck again costs, beyond the risk of the next guess."""
FEW_NEIGHBOURS = 3
STUCK_CHANCE_WITH_FEW = 0.35
STUCK_CHANCE_WITH_MANY = 0.6
"""How often a safe tile proves no other safe, if it has few unsettled neighbours or many."""
SAFEST_AVERAGED = 2
"""The risk of the next guess is taken as the mean of so many of the safest tiles."""


def best_by_lookahead(stuck: StuckGame) -> Position | None:
    """The tile whose outcomes are worth most; None if no tile that was tried tells anything."""
    if stuck.odds.mines is None:
        return None
    counter = _OutcomeCounter(stuck, stuck.odds.mines)
    best, best_worth = None, 0.0
    for tile in _candidates(stuck):
        if 1 - stuck.risks[tile] <= best_worth or counter.budget <= 0:
            break
        outcomes = counter.outcomes(tile)
        if len(outcomes) < 2:
            continue  # Its number is known already, so digging it tells nothing.
        worth = sum(
            odds.layouts / stuck.odds.layouts * _worth(odds, tile, stuck) for odds in outcomes
        )
        if worth > best_worth + ROUNDING:
            best, best_worth = tile, worth
    return best


class _OutcomeCounter:
    """Works out what may follow a dig, while its budget lasts."""

    def __init__(self, stuck: StuckGame, mines: int) -> None:
        self.budget = LOOK_BUDGET
        self._standstill = stuck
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
        joining = mine_range(odds.parts) ** 2 + len(odds.frontier)
        self.budget -= counted[min(counted)].work + len(counted) * joining
        joined = (join([*far, part], outside, self._mines) for part in counted.values())
        return [after for after in joined if after]


def _worth(odds: Odds, dug: Position, stuck: StuckGame) -> float:
    """How good these odds are: 1, less the chance of being stuck again times what that costs."""
    risks = [
        mined / total
        for group, mined, total in odds.all_shares()
        if 0 < mined < total
        for _ in range(min(len(group), SAFEST_AVERAGED))
    ]
    if not risks:
        return 1.0
    safe, mines = odds.certain()
    settled = safe | mines
    stuck_chance = prod(_stuck_chance(stuck.around(tile) - settled) for tile in safe - {dug})
    safest = sorted(risks)[:SAFEST_AVERAGED]
    return 1 - stuck_chance * (STUCK_COST + sum(safest) / len(safest))


def _stuck_chance(unsettled_neighbours: Tiles) -> float:
    if not unsettled_neighbours:
        return 1.0
    few = len(unsettled_neighbours) <= FEW_NEIGHBOURS
    return STUCK_CHANCE_WITH_FEW if few else STUCK_CHANCE_WITH_MANY


def _candidates(stuck: StuckGame) -> list[Position]:
    """The tiles worth a look, safest first."""
    tiles = [*(stuck.part_of.keys() - stuck.barred), *_outside_candidates(stuck)]
    return nsmallest(MOST_CANDIDATES, tiles, key=stuck.safest_first)


def _outside_candidates(stuck: StuckGame) -> list[Position]:
    """Outside tiles are equally safe, so take those likeliest to settle their neighbours."""
    outside = stuck.odds.outside.group
    # Tiles with as many neighbours, and the same ones on the frontier, need only one try.
    kinds: dict[tuple[int, Tiles], Position] = {}
    interior = {
        tile
        for tile in outside
        if len(neighbours := stuck.neighbours[tile]) == 8 and outside.issuperset(neighbours)
    }
    for tile in sorted(outside - interior - stuck.barred):
        around = stuck.around(tile)
        kinds.setdefault((len(around), around - outside), tile)
    return nsmallest(
        OUTSIDE_CANDIDATES, kinds.values(), key=lambda tile: -_clearing_chance(tile, stuck)
    )


def _clearing_chance(tile: Position, stuck: StuckGame) -> float:
    """Roughly, how likely its number is to prove its outside neighbours safe.

    They must be free, and each part beside it must give it the mines that are expected there.
    """
    chance = 1.0
    expected: dict[int, float] = defaultdict(float)
    for other in sorted(stuck.around(tile)):
        if other in stuck.part_of:
            expected[stuck.part_of[other]] += stuck.risks[other]
        else:
            chance *= 1 - stuck.risks[other]
    return chance * prod(1 - abs(mines - round(mines)) for mines in expected.values())
