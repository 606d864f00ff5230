"""Choose a tile when none is certain."""

from typing import NamedTuple

from bot.board import Position
from bot.solver.odds import Odds
from bot.solver.rules import Tiles

Neighbours = dict[Position, tuple[Position, ...]]


class Guess(NamedTuple):
    """A tile to dig, its chance of being a mine, and whether that chance is exact."""

    position: Position
    risk: float
    exact: bool


def best_guess(odds: Odds, neighbours: Neighbours, barred: Tiles) -> Guess | None:
    risks = odds.risks()
    tile = min(risks.keys() - barred, key=lambda t: (risks[t], len(neighbours[t]), t), default=None)
    return tile and Guess(tile, risks[tile], odds.exact)
