"""Join the counted parts and the mine total into each tile's risk, as a ratio of integers."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from math import comb, prod
from operator import mul
from typing import NamedTuple

from bot.board import Position
from bot.solver.clash import ImpossibleBoardError, narrow
from bot.solver.counting import PART_BUDGET, Part, count
from bot.solver.links import cut_up, split
from bot.solver.rules import Clue, Tiles

USUAL_DENSITY = 0.2
"""The share of mines assumed when the total is not known: about that of Hard and Expert."""

JOIN_BUDGET = 300
"""The widest range of mines on the frontier for which the total is used in full."""

SMALL_PART = 10
"""So many clues are always counted. A part over budget is estimated from pieces this small."""


class GroupOdds(NamedTuple):
    """`mined` out of `total` layouts have a mine on any one tile of the group."""

    group: Tiles
    mined: int
    total: int


class Odds(NamedTuple):
    """The risk of every unsettled tile.

    An estimate counts some false layouts, but misses no true one. So a tile that is a mine in
    none of them, or in all, is proved either way.
    """

    parts: Sequence[Part]
    frontier: Sequence[GroupOdds]
    outside: GroupOdds
    """The tiles that touch no clue."""
    mines: int | None
    """How many mines the unsettled tiles hold; None if the risks rest on a density instead."""
    exact: bool = True
    """Whether the risks are the true probabilities, not estimates."""

    @property
    def layouts(self) -> int:
        """How many layouts there are, if `mines` is known."""
        return self.outside.total

    def all_shares(self) -> Sequence[GroupOdds]:
        return [*self.frontier, self.outside] if self.outside.group else self.frontier

    def certain(self) -> tuple[set[Position], set[Position]]:
        """The tiles that are safe in every layout, and those that are mines in every one."""
        shares = self.all_shares()
        safe = {tile for group, mined, _ in shares if not mined for tile in group}
        return safe, {tile for group, mined, total in shares if mined == total for tile in group}

    def risks(self) -> dict[Position, float]:
        risks: dict[Position, float] = {}
        for group, mined, total in self.all_shares():
            risks.update(dict.fromkeys(group, mined / total))
        return risks


def find_odds(clues: Iterable[Clue], unsettled: Tiles, mines: int | None) -> Odds:
    """Find the odds of the unsettled tiles, which hold so many mines."""
    parts, complete = _count_parts(clues)
    outside = unsettled.difference(*(group for part in parts for group in part.groups))
    if mines is None:
        return _by_density(parts, outside, USUAL_DENSITY)
    if not 0 <= mines - sum(part.fewest for part in parts) <= mine_range(parts) + len(outside):
        raise ImpossibleBoardError
    if mine_range(parts) > JOIN_BUDGET:
        return _by_density(parts, outside, mines / len(unsettled))
    if odds := join(parts, outside, mines):
        return odds._replace(exact=complete)
    raise ImpossibleBoardError


def mine_range(parts: Iterable[Part]) -> int:
    """How many mines the parts can hold beyond their fewest."""
    return sum(len(part.layouts) - 1 for part in parts)


def join(parts: Sequence[Part], outside: Tiles, mines: int) -> Odds | None:
    """Share the mines out among the parts and the outside tiles; None if that cannot be done."""
    fixed = [part for part in parts if part.has_fixed_mines]
    varying = [part for part in parts if not part.has_fixed_mines]
    # Each list is indexed by the spare mines laid so far: `before` has the ways to lay them in
    # the parts before a given one, and `after` the ways to lay the rest in all that follows.
    spare = mines - sum(part.fewest for part in parts)
    *before, whole = accumulate((part.layouts for part in varying), convolve, initial=[1])
    after, after_mined = _outside_ways(len(outside), spare, len(whole))
    total = _dot(whole, after)
    if not total:
        return None
    shares = [share for part in fixed for share in _shares(part, [1])]
    for part, earlier in zip(reversed(varying), reversed(before), strict=True):
        shares += _shares(part, [_dot(earlier, after[own:]) for own in range(len(part.layouts))])
        after = [_dot(part.layouts, after[laid:]) for laid in range(len(earlier))]
    scale = prod(part.layouts[0] for part in fixed)
    return Odds(
        parts, shares, GroupOdds(outside, _dot(whole, after_mined) * scale, total * scale), mines
    )


def ways_elsewhere(odds: Odds, near: Sequence[Part]) -> tuple[list[int], list[int]]:
    """For each number of mines in the near parts, from their fewest up: the ways to lay the rest.

    The second list has those of the ways that mine a given outside tile.
    """
    assert odds.mines is not None
    spare = odds.mines - sum(part.fewest for part in odds.parts)
    far = reduce(convolve, (part.layouts for part in odds.parts if part not in near), [1])
    sizes = mine_range(near) + 1
    ways, mined = _outside_ways(len(odds.outside.group), spare, sizes + len(far) - 1)
    return (
        [_dot(far, ways[laid:]) for laid in range(sizes)],
        [_dot(far, mined[laid:]) for laid in range(sizes)],
    )


def _outside_ways(tiles: int, spare: int, sizes: int) -> tuple[list[int], list[int]]:
    """By the frontier's spare mines: the layouts outside it, and those that mine a given tile."""
    left_over = range(spare, spare - sizes, -1)
    ways = [_choose(tiles, mines) for mines in left_over]
    return ways, [way * mines // (tiles or 1) for way, mines in zip(ways, left_over, strict=True)]


@lru_cache(maxsize=4096)
def _choose(tiles: int, mines: int) -> int:
    return comb(tiles, mines) if mines >= 0 else 0


def _dot(left: Iterable[int], right: Iterable[int]) -> int:
    return sum(map(mul, left, right))


def convolve(left: Sequence[int], right: Sequence[int]) -> list[int]:
    product = [0] * (len(left) + len(right) - 1)
    for start, factor in enumerate(right):
        for index, ways in enumerate(left, start):
            product[index] += ways * factor
    return product


def _shares(part: Part, weights: Sequence[int]) -> list[GroupOdds]:
    """The part's shares. A weight is the number of layouts elsewhere, for each count of mines."""
    total = _dot(part.layouts, weights)
    return [
        GroupOdds(group, _dot(mined, weights), total)
        for group, mined in zip(part.groups, part.mined, strict=True)
    ]


def _by_density(parts: list[Part], outside: Tiles, density: float) -> Odds:
    """Estimate as if every tile held a mine by itself, with that chance."""
    # A density of 0% or 100% would make tiles look proved.
    percent = min(max(round(100 * density), 1), 99)
    shares: list[GroupOdds] = []
    for part in parts:
        sizes = len(part.layouts)
        weights = [percent**mines * (100 - percent) ** (sizes - mines) for mines in range(sizes)]
        shares += _shares(part, weights)
    return Odds(parts, shares, GroupOdds(outside, percent, 100), mines=None, exact=False)


def _count_parts(clues: Iterable[Clue]) -> tuple[list[Part], bool]:
    """Count each part, smallest first, and say whether the budget let every clue be used."""
    parts: list[Part] = []
    complete = True
    budget = PART_BUDGET
    for linked in sorted(split(clues), key=len):
        part = _count_part(linked) if budget > 0 or len(linked) <= SMALL_PART else None
        if part:
            parts.append(part)
            budget -= part.work
        else:
            parts += filter(None, map(_count_part, cut_up(linked, SMALL_PART)))
            budget, complete = 0, False
    return parts, complete


def _count_part(clues: frozenset[Clue]) -> Part | None:
    part = count(clues)
    if part and not part.layouts:
        raise ImpossibleBoardError(narrow(sorted(clues)))
    return part
