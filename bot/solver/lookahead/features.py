"""What is measured of a guess, two digs deep, and how much each measure counts."""

from typing import NamedTuple

import numpy as np

from bot.solver.lookahead.future_fifty_fifties import fifty_fifties_avoided
from bot.solver.lookahead.outcomes import EVEN_RISK, Outcomes, first_digs, second_digs
from bot.solver.lookahead.table import Flags, Floats, Indices, Table

SAFE_DIGS, NEXT_GUESSES = 5, 3
"""So many second digs are tried after a number that frees tiles, and after one that does not."""

EVEN_NEIGHBOURS = 3
"""Past the second dig, a safe tile with so many unsettled neighbours is taken to free another
half of the time, and one with fewer more often."""

USUAL_RISK = 0.15
"""About the risk of an average guess. It puts being stuck on the same scale as a risk."""

NEIGHBOUR_RISK = 0.003
"""Of two next guesses whose risks differ by less, the one with fewer neighbours is tried."""


class Features(NamedTuple):
    """A guess's worth is the weighted sum of these. Each counts as 0 where the tile is a mine."""

    safety: float
    fifty_fifties_avoided: float
    neighbours: float
    """How many unsettled tiles it touches."""
    outside_risk: float
    """Its risk, if it touches no number itself."""
    # Where its number frees no tile:
    next_two_risks: float
    """The chance of losing by the best next guess, or by one that must follow at once."""
    next_risk_and_stall: float
    """The same, but with any later stall counted at the usual risk."""
    # Where it frees some:
    stall: float
    """The chance that digging them soon leads to another guess."""
    risk_at_once: float
    """The chance that they free no other tile, times the risk of the guess after that."""
    later_risk: float
    """The chance of a stall by their neighbours alone, times that same risk."""


WEIGHTS = Features(0.8903, 0.4042, -0.0016, -0.05, -0.4125, -0.4451, -0.0152, -0.5055, -0.4494)
"""Fitted by `python -m benchmarks.weights`."""


class Prospects:
    """What the candidates of one table lead to."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._first, self._weights = first_digs(table)
        self._guess_risks = self._first.guess_risks()
        self._unfinished: Flags = self._first.unsettled.sum(axis=1) > 0
        self._stuck: Flags = self._unfinished & ~self._first.useful.any(axis=1)
        self._safety: Floats = 1 - table.risks[table.dug]
        self._avoided: Floats = fifty_fifties_avoided(table) * self._safety

    def informative(self) -> Flags:
        """Whether each candidate can show more than one number. If not, it never helps."""
        return np.bincount(self._first.dig) > 1

    def rough_worths(self) -> Floats:
        """Each one's chance to survive this dig and the next. A 50/50 avoided saves half a game."""
        next_risk = self._first.expected(self._stuck * self._guess_risks.min(axis=1))
        return self._safety - next_risk + self._avoided / 2

    def features(self, chosen: list[int]) -> Floats:
        """A row of `Features` for each of these candidates."""
        table, first = self.table, self._first
        wanted = np.zeros(len(table.dug), bool)
        wanted[chosen] = True
        measures = [
            self._safety,
            self._avoided,
            self._safety * table.touches[table.dug].sum(axis=1),
            self._safety * table.risks[table.dug] * table.is_outside[table.dug],
            *map(first.expected, self._after_second_digs(wanted[first.dig])),
        ]
        return np.array(measures).T[chosen]

    def _after_second_digs(self, wanted: Flags) -> Floats:
        """The last five features, for each of the wanted outcomes."""
        first, stuck = self._first, self._stuck
        freeing = self._unfinished & ~stuck
        after, dug = self._second_tiles(wanted & freeing, wanted & stuck)
        least = np.full((3, len(stuck)), EVEN_RISK)
        product = np.ones((2, len(stuck)))
        if len(after):
            second = second_digs(self.table, first, self._weights, after, dug)
            goes_on: Flags = second.unsettled.sum(axis=1) > 0
            at_once = goes_on & ~second.useful.any(axis=1)
            stalls = goes_on * _stall_chance(second)
            risk = second.guess_risks().min(axis=1)
            stall, own_risk = second.expected(stalls), first.risks[after, dug]
            further = second.expected(at_once * risk), USUAL_RISK * stall
            np.minimum.at(least[0], after, own_risk + (1 - own_risk) * further[0])
            np.minimum.at(least[1], after, own_risk + (1 - own_risk) * further[1])
            np.minimum.at(least[2], after, second.expected(stalls * risk) / (stall + (stall == 0)))
            np.multiply.at(product[0], after, stall)
            np.multiply.at(product[1], after, second.expected(at_once))
        # Where the last column is freed, so is the whole outside, and that is no stall.
        freeing &= ~first.useful[:, -1]
        after_freeing = product[0], product[1] * least[2], _stall_chance(first) * least[2]
        return np.concatenate([least[:2] * stuck, np.array(after_freeing) * freeing])

    def _second_tiles(self, freeing: Flags, stuck: Flags) -> tuple[Indices, Indices]:
        """Rows and columns: the freed tiles of some outcomes, and the best guesses of others."""
        first = self._first
        tried = first.useful[:, :-1] & freeing[:, None]
        tried &= tried.cumsum(axis=1) <= SAFE_DIGS
        rows = np.flatnonzero(stuck)
        risks = self._guess_risks[rows, :-1]
        order = (risks + NEIGHBOUR_RISK * first.neighbours[rows, :-1]).argsort(kind="stable")
        tried[rows[:, None], order[:, :NEXT_GUESSES]] = True
        tried[rows] &= risks < EVEN_RISK
        after, dug = np.nonzero(tried)
        return after, dug


def _stall_chance(outcomes: Outcomes) -> Floats:
    """Roughly, the chance that none of the tiles that an outcome frees will free another."""
    each = outcomes.neighbours / (outcomes.neighbours + EVEN_NEIGHBOURS)
    chance: Floats = np.where(outcomes.useful, each, 1).prod(axis=1)
    return chance
