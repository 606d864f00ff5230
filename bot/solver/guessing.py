"""Choose a tile when none is certain: to win the game, not just to survive the click."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from bot.board import Position
from bot.solver.endgame import endgame_dig
from bot.solver.odds import JOIN_BUDGET, join, mine_range
from bot.solver.stuck_game import StuckGame

Tactic = Callable[[StuckGame], Position | None]
"""Picks a tile, or leaves the choice to the next tactic."""


def forced_guess(stuck: StuckGame) -> Position | None:
    """One of two tiles that hold at most one mine, and that no number can ever tell apart.

    Either both are safe or they are a 50/50, so waiting gains nothing, and its number may help.
    """
    for part in stuck.odds.parts if stuck.odds.exact else ():
        for group in part.groups:
            for one, other in combinations(sorted(group - stuck.barred), 2):
                alike = stuck.around(one) - {other} == stuck.around(other) - {one}
                if alike and any(clue.mines == 1 and one in clue.tiles for clue in part.clues):
                    return one
    return None


def best_by_lookahead(stuck: StuckGame) -> Position | None:
    """The tile whose outcomes are worth most; None if no tile that was tried tells anything."""
    from bot.solver.lookahead.choice import best_tile

    return best_tile(stuck)


TACTICS: Sequence[Tactic] = (endgame_dig, forced_guess, best_by_lookahead)


class Guess(NamedTuple):
    """A tile to dig, its chance of being a mine, and whether that is no mere estimate."""

    position: Position
    risk: float
    exact: bool


def best_guess(stuck: StuckGame, tactics: Sequence[Tactic]) -> Guess:
    """The choice of the first tactic that has one, or else the safest tile."""
    assumed = _with_a_total(stuck)
    tile = next(filter(None, (tactic(assumed) for tactic in tactics)), None)
    tile = tile or min(stuck.unsettled - stuck.barred, key=stuck.safest_first)
    return Guess(tile, stuck.risks[tile], stuck.odds.exact)


def _with_a_total(stuck: StuckGame) -> StuckGame:
    """Looking ahead needs a mine total. If it is unknown, assume what the risks add up to."""
    odds = stuck.odds
    if odds.mines is not None or mine_range(odds.parts) > JOIN_BUDGET:
        return stuck
    expected = sum(len(group) * mined / total for group, mined, total in odds.all_shares())
    assumed = join(odds.parts, odds.outside.group, round(expected))
    return replace(stuck, odds=assumed._replace(exact=False)) if assumed else stuck
