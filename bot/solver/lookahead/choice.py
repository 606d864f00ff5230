"""Look one dig ahead for many tiles, then two digs ahead for the best few of them."""

from typing import NamedTuple

import numpy as np

from bot.board import Position
from bot.solver.lookahead.candidates import candidates
from bot.solver.lookahead.features import WEIGHTS, Features, Prospects
from bot.solver.lookahead.table import Floats, tables
from bot.solver.stuck_game import StuckGame

SHORTLIST = 4
LEAST_WORTH = 0.97
"""So many tiles get the deeper look, if their rough worth is this share of the best one's."""

DEEP_LAYOUTS = 2000
"""The deeper look takes time and memory for each layout, so it is only for tables this small."""

ROUNDING = 1e-9
"""Worths this close are a tie, so that the order of a sum never decides."""


class Option(NamedTuple):
    """A tile, its worth after one dig, and its place among the candidates of a table."""

    tile: Position
    rough_worth: float
    prospects: Prospects
    place: int


def best_tile(stuck: StuckGame, weights: Features = WEIGHTS) -> Position | None:
    """The tile whose features are worth most; None if the safest tile will have to do."""
    options = shortlist(stuck)
    if len(options) < 2:
        return options[0].tile if options else None
    worths = features_of(options) @ np.array(weights)
    return options[int((worths >= worths.max() - ROUNDING).argmax())].tile


def shortlist(
    stuck: StuckGame, most: int = SHORTLIST, least_worth: float = LEAST_WORTH
) -> list[Option]:
    """The tiles that deserve the deeper look, best first. Of those worth the same, only one."""
    if stuck.odds.mines is None:
        return []
    tiles = candidates(stuck)
    options: list[Option] = []
    tried: set[Position] = set()
    for prospects in map(Prospects, tables(stuck, tiles) if tiles else ()):
        tried.update(prospects.table.candidates)
        worths = prospects.rough_worths().tolist()
        for place in np.flatnonzero(prospects.informative()).tolist():
            worth = worths[place]
            if all(abs(worth - other.rough_worth) > ROUNDING for other in options):
                options.append(Option(prospects.table.candidates[place], worth, prospects, place))
    options.sort(key=lambda option: -option.rough_worth)
    # A tile with too many layouts around it to try is still worth two digs at its own risk.
    untried = max(((1 - stuck.risks[tile]) ** 2 for tile in tiles if tile not in tried), default=0)
    if not options or options[0].rough_worth < untried:
        return []
    least = least_worth * options[0].rough_worth
    options = [option for option in options[:most] if option.rough_worth >= least]
    small = all(len(option.prospects.table.mined) <= DEEP_LAYOUTS for option in options)
    return options if small else options[:1]


def features_of(options: list[Option]) -> Floats:
    """A row of `Features` for each option."""
    rows = np.empty((len(options), len(Features._fields)))
    for prospects in dict.fromkeys(option.prospects for option in options):
        own = [index for index, option in enumerate(options) if option.prospects is prospects]
        rows[own] = prospects.features([options[index].place for index in own])
    return rows
