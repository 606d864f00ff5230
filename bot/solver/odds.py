"""Join the counted parts and the mine total into each tile's risk, in exact integers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import comb
from operator import mul
from typing import NamedTuple

from bot.board import Position
from bot.solver.clash import ImpossibleBoardError
from bot.solver.counting import PART_BUDGET, Group, Part, count, split
from bot.solver.rules import Clue, Tiles

USUAL_DENSITY = 0.2
"""The share of mines assumed when the total is not known: about that of Hard and Expert."""

JOIN_BUDGET = 400
"""The widest range of mines on the frontier that is joined exactly with the total."""

THINNED_CLUES = 10
"""A part that is over budget is estimated from pieces of at most this many clues."""


class Share(NamedTuple):
    """`mined` out of `total` layouts have a mine on any one tile of the group."""

    group: Group
    mined: int
    total: int


class Odds(NamedTuple):
    """The risk of every unsettled tile.

    Even an estimate counts every true layout, among others. So a share of none or of all is
    always a proof.
    """

    parts: Sequence[Part]
    shares: Sequence[Share]
    """One for each group of the frontier."""
    outside: Share
    """The tiles that touch no clue."""
    mines: int | None
    """How many mines the unsettled tiles hold, if the risks take that into account."""
    exact: bool

    def all_shares(self) -> list[Share]:
        return [*self.shares, self.outside] if self.outside.group else [*self.shares]

    def risks(self) -> dict[Position, float]:
        risks: dict[Position, float] = {}
        for group, mined, total in self.all_shares():
            risks.update(dict.fromkeys(group, mined / total))
        return risks


def weigh(clues: Iterable[Clue], unsettled: Tiles, mines: int | None) -> Odds:
    """Find the odds of the unsettled tiles, which hold so many mines."""
    parts, complete = _count_parts(clues)
    frontier = [group for part in parts for group in part.groups]
    outside = tuple(unsettled.difference(*frontier))
    if mines is None:
        return _by_density(parts, outside, USUAL_DENSITY)
    if sum(len(part.layouts) - 1 for part in parts) > JOIN_BUDGET:
        return _by_density(parts, outside, mines / len(unsettled))
    weights, outside_mined, total = join(parts, len(outside), mines)
    if not total:
        raise ImpossibleBoardError
    shares = [share for pair in zip(parts, weights, strict=True) for share in _shares(*pair)]
    return Odds(parts, shares, Share(outside, outside_mined, total), mines, complete)


def join(parts: Sequence[Part], outside: int, mines: int) -> tuple[list[Sequence[int]], int, int]:
    """Share the mines out among the parts and so many outside tiles.

    Returns, for each part, the weight of its layouts of each size; then the layouts with a mine
    on a given outside tile; then all layouts.
    """
    spare = mines - sum(part.fewest for part in parts)
    flexible = [part.layouts for part in parts if len(part.layouts) > 1]
    before: list[Sequence[int]] = [[1]]
    for layouts in flexible:
        before.append(_convolve(before[-1], layouts))
    frontier = before.pop()
    after, after_mined = _outside_ways(outside, spare, len(frontier))
    total, outside_mined = _dot(frontier, after), _dot(frontier, after_mined)
    weights: list[Sequence[int]] = []
    for part in reversed(parts):
        if len(part.layouts) == 1:
            weights.append([1])  # Its layouts all leave the same mines to the rest.
            continue
        earlier = before.pop()
        weights.append([_dot(earlier, after[extra:]) for extra in range(len(part.layouts))])
        after = [_dot(part.layouts, after[extra:]) for extra in range(len(earlier))]
    rigid = 1
    for part in parts:
        if len(part.layouts) == 1:
            rigid *= part.layouts[0]
    return weights[::-1], outside_mined * rigid, total * rigid


@lru_cache(maxsize=256)
def _outside_ways(tiles: int, spare: int, sizes: int) -> tuple[list[int], list[int]]:
    """The ways to lay what each size of frontier leaves over, and those that mine a given tile."""
    left_over = range(spare, spare - sizes, -1)
    ways = [comb(tiles, mines) if mines >= 0 else 0 for mines in left_over]
    return ways, [way * mines // (tiles or 1) for way, mines in zip(ways, left_over, strict=True)]


def _dot(left: Iterable[int], right: Iterable[int]) -> int:
    return sum(map(mul, left, right))


def _convolve(left: Sequence[int], right: Sequence[int]) -> list[int]:
    product = [0] * (len(left) + len(right) - 1)
    for start, factor in enumerate(right):
        for index, ways in enumerate(left, start):
            product[index] += ways * factor
    return product


def _shares(part: Part, weights: Sequence[int]) -> Iterator[Share]:
    total = _dot(part.layouts, weights)
    for group, mined in zip(part.groups, part.mined, strict=True):
        yield Share(group, _dot(mined, weights), total)


def _by_density(parts: list[Part], outside: Group, density: float) -> Odds:
    """Estimate as if every tile held a mine by itself, with that chance."""
    percent = min(max(round(100 * density), 1), 99)
    shares: list[Share] = []
    for part in parts:
        sizes = len(part.layouts)
        weights = [percent**mines * (100 - percent) ** (sizes - mines) for mines in range(sizes)]
        shares += _shares(part, weights)
    return Odds(parts, shares, Share(outside, percent, 100), mines=None, exact=False)


def _count_parts(clues: Iterable[Clue]) -> tuple[list[Part], bool]:
    """Count each part, smallest first, and say whether the budget let every clue be used."""
    parts: list[Part] = []
    complete = True
    budget = PART_BUDGET
    for linked in sorted(split(clues), key=lambda linked: (len(linked), min(linked))):
        part = _count_part(linked) if budget > 0 or len(linked) <= THINNED_CLUES else None
        if part:
            parts.append(part)
            budget -= part.work
        else:
            parts += filter(None, map(_count_part, _thin(linked)))
            budget, complete = 0, False
    return parts, complete


def _count_part(clues: frozenset[Clue]) -> Part | None:
    counted = count(clues)
    if counted is None:
        return None
    if not counted:
        raise ImpossibleBoardError(clue.position for clue in clues)
    return counted[0]


def _thin(clues: frozenset[Clue]) -> list[frozenset[Clue]]:
    """Cut a part into small pieces by leaving out the clues that would link them."""
    piece_of: dict[Position, frozenset[Clue]] = {}
    for clue in sorted(clues):
        piece = frozenset({clue}).union(*(piece_of.get(tile, ()) for tile in clue.tiles))
        if len(piece) <= THINNED_CLUES:
            piece_of.update((tile, piece) for member in piece for tile in member.tiles)
    return sorted(set(piece_of.values()), key=min)
