"""Choose a tile when none is certain: to win the game, not just to survive the click."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.board import Position
from bot.solver.endgame import perfect_dig
from bot.solver.fifty_fifty import forced_flip
from bot.solver.lookahead import most_promising
from bot.solver.odds import JOIN_BUDGET, join, leeway
from bot.solver.standstill import Standstill

Tactic = Callable[[Standstill], Position | None]
"""Picks a tile, or leaves the choice to the next tactic."""

TACTICS: Sequence[Tactic] = (perfect_dig, forced_flip, most_promising)


class Guess(NamedTuple):
    """A tile to dig, its chance of being a mine, and whether that chance is exact."""

    position: Position
    risk: float
    exact: bool


def best_guess(standstill: Standstill, tactics: Sequence[Tactic]) -> Guess:
    """The choice of the first tactic that has one, or else the safest tile."""
    assumed = _with_a_total(standstill)
    tile = next(filter(None, (tactic(assumed) for tactic in tactics)), None)
    tile = tile or min(standstill.unsettled - standstill.barred, key=standstill.promise)
    return Guess(tile, standstill.risks[tile], standstill.odds.exact)


def _with_a_total(standstill: Standstill) -> Standstill:
    """Looking ahead needs a mine total. If it is unknown, assume what the risks add up to."""
    odds = standstill.odds
    if odds.mines is not None or leeway(odds.parts) > JOIN_BUDGET:
        return standstill
    expected = sum(len(group) * mined / total for group, mined, total in odds.all_shares())
    assumed = join(odds.parts, odds.outside.group, round(expected))
    return replace(standstill, odds=assumed._replace(exact=False)) if assumed else standstill
