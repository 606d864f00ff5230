"""The tiles that are worth a look as a guess."""

from collections import defaultdict
from heapq import nsmallest

from bot.board import Position
from bot.solver.rules import Tiles
from bot.solver.stuck_game import StuckGame, ring

FRONTIER_CANDIDATES, OUTSIDE_CANDIDATES = 14, 6
"""How many tiles that touch a number are tried for one guess, and how many that touch none."""

FEW_OUTSIDE = 30
"""Once fewer tiles than this touch no number, all of them are tried."""

LEAST_SAFETY = 0.87
"""A tile is tried only if its chance of being safe is this share of the safest tile's."""


def candidates(stuck: StuckGame) -> list[Position]:
    """The tiles to try, safest first."""
    risks, outside = stuck.risks, stuck.odds.outside.group - stuck.barred
    frontier = stuck.part_of.keys() - stuck.barred
    outside_risk = risks[next(iter(outside))] if outside else 1.0
    most_risk = 1 - LEAST_SAFETY * (1 - min([outside_risk, *map(risks.__getitem__, frontier)]))
    near_best = [tile for tile in frontier if risks[tile] <= most_risk]
    tiles = nsmallest(FRONTIER_CANDIDATES, near_best, key=stuck.safest_first)
    if outside_risk <= most_risk:
        tiles += outside if len(outside) < FEW_OUTSIDE else _outside_candidates(stuck, outside)
    return sorted(tiles, key=stuck.safest_first)


def _outside_candidates(stuck: StuckGame, allowed: Tiles) -> list[Position]:
    """Outside tiles are equally safe, so take those likeliest to settle their neighbours."""
    outside = stuck.odds.outside.group
    # Tiles with as many neighbours, and the same ones on the frontier, need only one try.
    kinds: dict[tuple[int, Tiles], Position] = {}
    unsettled = stuck.unsettled
    for tile in sorted(allowed.intersection(_rim(outside))):
        near = unsettled & ring(tile)
        kinds.setdefault((len(near), near - outside), tile)
    return nsmallest(
        OUTSIDE_CANDIDATES, kinds.values(), key=lambda tile: -_clearing_chance(tile, stuck)
    )


def _rim(tiles: Tiles) -> list[Position]:
    """Those of the tiles that the others do not surround."""
    rows: defaultdict[int, int] = defaultdict(int)  # A bit for each column, from column -1.
    for column, row in tiles:
        rows[row] |= 1 << column + 1
    threes = {row: bits & rows.get(row - 1, 0) & rows.get(row + 1, 0) for row, bits in rows.items()}
    nines = {row: bits & bits << 1 & bits >> 1 for row, bits in threes.items()}
    return [tile for tile in tiles if not nines[tile[1]] >> tile[0] + 1 & 1]


def _clearing_chance(tile: Position, stuck: StuckGame) -> float:
    """Roughly, how likely its number is to prove its outside neighbours safe.

    They must be free, and each part beside it must give it the mines that are expected there.
    """
    risks, part_of = stuck.risks, stuck.part_of
    chance = 1.0
    expected: dict[int, float] = {}
    for other in stuck.neighbours[tile]:
        if (part := part_of.get(other)) is not None:
            expected[part] = expected.get(part, 0.0) + risks[other]
        elif other in risks:
            chance *= 1 - risks[other]
    for mines in expected.values():
        chance *= 1 - abs(mines - round(mines))
    return chance
