"""The numbers that a dig may show, and every tile's risk after each of them."""

from math import comb
from typing import NamedTuple

import numpy as np

from bot.solver.lookahead.table import Flags, Floats, Indices, Table

NUMBERS = 9
"""A tile shows 0 to 8."""

EVEN_RISK = 0.5

FIRST_SCALE, SECOND_SCALE = 2.0**34, 2.0**14
"""Chances become whole numbers at these scales, small enough for a float to hold their sums.

So no sum is rounded: a risk of 0 or 1 is exact, and every machine gets the same risks.
"""

_COUNTS = np.arange(NUMBERS + 1)
_CHOOSE = np.array(
    [[comb(tiles, mines) for mines in range(NUMBERS + 1)] for tiles in range(NUMBERS)]
)
# By the listed mines beside a tile and its number: the unlisted ones that this leaves. Where
# that cannot be, it is NUMBERS, whose chance is always 0.
_UNLISTED = _COUNTS[:NUMBERS] - _COUNTS[:, None]
_UNLISTED[_UNLISTED < 0] = NUMBERS


class Outcomes(NamedTuple):
    """What some digs may lead to: a row for each number that one of them can show."""

    dig: Indices
    """Which of the digs it follows."""
    chance: Floats
    """The chance that the tile is safe, and shows this number."""
    risks: Floats
    """The risk in each column of the table."""
    unsettled: Flags
    neighbours: Floats
    """How many unsettled tiles each column touches."""
    useful: Flags
    """The tiles that this number proves safe, and whose own number may tell something."""

    def guess_risks(self) -> Floats:
        """The risk of each tile that may be worth a guess, and no better than even for others."""
        return np.where(self.unsettled & (self.neighbours > 0), self.risks, EVEN_RISK)

    def expected(self, values: Floats | Flags) -> Floats:
        """For each dig, the mean of its outcomes' values, where a mine counts as 0."""
        return np.bincount(self.dig, self.chance * values).astype(np.float64, copy=False)


def first_digs(table: Table) -> tuple[Outcomes, Floats]:
    """The outcomes of each candidate, and for each of those the weights of the layouts."""
    listed, dug = table.listed, table.dug
    touches = table.touches[dug]
    unlisted = touches[:, listed:].sum(axis=1).astype(np.intp)
    taken = unlisted + table.is_outside[dug]
    chances = _drawn_from_outside(table, unlisted, taken) * table.chance[:, None]
    by_number = np.ceil(chances * FIRST_SCALE)[:, :, _UNLISTED]
    sizes = np.arange(len(dug))[:, None] * len(table.chance) + table.size
    rows = sizes * len(_UNLISTED) + table.mines_beside(dug, if_mined=NUMBERS)
    weights = by_number.reshape(-1, NUMBERS).take(rows, axis=0).transpose(0, 2, 1)

    tally = weights @ table.mined
    dig, number = np.nonzero(tally[:, :, -1])
    tally, touches = tally[dig, number], touches[dig]
    mined, total = tally[:, :-1], tally[:, -1]
    beside = number * total - (mined * touches[:, :listed]).sum(axis=1)
    # Whatever the listed tiles and the dug tile's neighbours do not hold lies further outside.
    further = table.mines * total - mined.sum(axis=1) - beside
    room = len(table.stuck.odds.outside.group) - taken[dig]
    further_risk = np.clip(further / (total * np.maximum(room, 1)), 0, 1)

    risks = np.where(table.is_outside, further_risk[:, None], table.risks)
    risks = np.where(touches, (beside / (total * np.maximum(unlisted[dig], 1)))[:, None], risks)
    risks[:, :listed] = mined / total[:, None]
    before = np.ones(risks.shape, bool)
    before[:, -1] = room > 0
    outcomes = _outcomes(table, dig, dug[dig], total / FIRST_SCALE, risks, before)
    return outcomes, weights[dig, number]


def second_digs(
    table: Table, first: Outcomes, weights: Floats, after: Indices, dug: Indices
) -> Outcomes:
    """The outcomes of digging those columns, each after that row of the first outcomes.

    This takes a tile to be safe, and each of its unlisted neighbours to hold a mine by itself.
    """
    listed = table.listed
    touches = table.touches[dug]
    before, risks = first.unsettled[after], first.risks[after]
    open_ended = touches[:, listed:] * before[:, listed:]
    unlisted = open_ended.sum(axis=1).astype(np.intp)
    whole_risks = np.ceil(risks[:, listed:] * FIRST_SCALE)
    density = (open_ended * whole_risks).sum(axis=1) / (FIRST_SCALE * np.maximum(unlisted, 1))

    counts = table.mines_beside(dug, if_mined=NUMBERS)
    most = int(touches[:, :listed].sum(axis=1).max()) + 1
    by_count = np.zeros((len(dug), most + 1, counts.shape[1]))
    places = np.arange(len(dug))[:, None], np.minimum(counts, most), np.arange(counts.shape[1])
    by_count[places] = weights[after]
    chances = np.ceil(_drawn_alone(unlisted, density) * SECOND_SCALE)[:, _UNLISTED[:most].T]
    tally = chances @ (by_count[:, :most] @ table.mined)

    totals = tally[:, :, -1]
    dig, number = np.nonzero(totals)
    tally = tally[dig, number]
    mined, total = tally[:, :-1], tally[:, -1]
    beside = number * total - (mined * touches[dig, :listed]).sum(axis=1)
    beside_risk = beside / (total * np.maximum(unlisted[dig], 1))
    risks = risks[dig]
    risks[:, :listed] = mined / total[:, None]
    np.copyto(risks[:, listed:], beside_risk[:, None], where=open_ended[dig] > 0)
    # The last column is mostly tiles far away, so a number beside a few of them can only free it.
    risks[:, -1] = np.where(risks[:, -1], first.risks[after[dig], -1], 0)
    return _outcomes(table, dig, dug[dig], total / totals.sum(axis=1)[dig], risks, before[dig])


def _outcomes(
    table: Table, dig: Indices, dug: Indices, chance: Floats, risks: Floats, before: Flags
) -> Outcomes:
    """Work out what the risks settle, among the tiles that were unsettled before the dig."""
    before[np.arange(len(dig)), dug] = False
    safe = before & (risks == 0)
    unsettled = before & ~safe & (risks < 1)
    neighbours = unsettled @ table.touches.T
    neighbours[:, -1] = NUMBERS - 1
    return Outcomes(dig, chance, risks, unsettled, neighbours, safe & (neighbours > 0))


def _drawn_from_outside(table: Table, tiles: Indices, taken: Indices) -> Floats:
    """By dig, size of layout and count: the chance of so many mines on so many outside tiles.

    `taken` is one more than `tiles` where the dug tile is outside too, and so has to be free.
    """
    outside = len(table.stuck.odds.outside.group)
    mines = table.outside_mines
    left = np.concatenate([mines, outside - mines, [outside]])
    falling = _products(np.maximum(left[:, None] - _COUNTS[:-1], 0))
    mined, free, any_tiles = falling[: len(mines)], falling[len(mines) : -1], falling[-1]
    free_ways = free[:, np.maximum(taken[:, None] - _COUNTS, 0)].transpose(1, 0, 2)
    chances: Floats = (_CHOOSE[tiles] / any_tiles[taken, None])[:, None] * mined * free_ways
    return chances


def _drawn_alone(tiles: Indices, density: Floats) -> Floats:
    """By dig and count: the chance of so many mines on so many tiles, each mined by itself."""
    each = density[:, None].repeat(NUMBERS, axis=1)
    free = np.maximum(tiles[:, None] - _COUNTS, 0)
    free_ways = _products(1 - each)[np.arange(len(tiles))[:, None], free]
    chances: Floats = _CHOOSE[tiles] * _products(each) * free_ways
    return chances


def _products(factors: Floats) -> Floats:
    """For each row, the products of none of its factors, the first, the first two, and so on."""
    products = np.ones((len(factors), NUMBERS + 1))
    factors.cumprod(axis=1, out=products[:, 1:])
    return products
