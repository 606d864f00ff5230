"""50/50s that may yet form, and how many of them a dig gets rid of.

A pair of tiles with one mine, or a 2 x 2 square with two on a diagonal, becomes a 50/50 if every
tile that could tell its two layouts apart is a mine.
"""

from functools import lru_cache
from itertools import islice
from math import prod
from typing import NamedTuple

import numpy as np

from bot.board import Position
from bot.solver.lookahead.table import Floats, Table
from bot.solver.rules import NO_TILES, Tiles
from bot.solver.stuck_game import ring

LEAST_CHANCE = 0.002
"""A 50/50 that is less likely than this is ignored."""


class Shape(NamedTuple):
    """Either all of `one` are mines or all of `other`, and only the `witnesses` can tell which."""

    one: Tiles
    other: Tiles
    tiles: Tiles
    witnesses: Tiles


def fifty_fifties_avoided(table: Table) -> Floats:
    """For each candidate: how many fewer 50/50s are to be expected, once it has proved safe."""
    signs, chances, untouched = [], [], []
    risks, listed = table.stuck.risks, frozenset(islice(table.column, table.listed))
    for shape in _possible_shapes(table):
        witnesses = shape.witnesses & table.stuck.unsettled
        # Most shapes have so many witnesses that this quick test rules them out.
        if prod(map(risks.__getitem__, witnesses - listed)) < LEAST_CHANCE:
            continue
        involved = witnesses | shape.tiles
        for mines, free in ((shape.one, shape.other), (shape.other, shape.one)):
            if demand := _demand(table, witnesses | mines, free):
                signs.append(demand[0])
                chances.append(demand[1])
                untouched.append([tile not in involved for tile in table.candidates])
    if not signs:
        return np.zeros(len(table.dug))
    fits = (np.array(signs) @ table.mined.T == 0) * table.chance[table.size]
    tally = fits @ table.mined * np.array(chances)[:, None]
    before, dug = tally[:, -1:], table.dug
    if_safe = (before - tally[:, np.minimum(dug, table.listed)]) / (1 - table.risks[dug])
    after = np.where(dug < table.listed, if_safe, before) * np.array(untouched)
    avoided: Floats = (before - after).sum(axis=0)
    return avoided


def _possible_shapes(table: Table) -> list[Shape]:
    """The shapes on listed tiles or candidates that no opened number has ruled out."""
    unsettled, numbers = table.stuck.unsettled, table.stuck.numbers
    found = [
        shape
        for tile in (*islice(table.column, table.listed), *table.candidates)
        for shape in _shapes_with(tile, numbers & ring(tile))
        if numbers.isdisjoint(shape.witnesses) and shape.tiles <= unsettled
    ]
    return list(dict.fromkeys(found))


def _demand(table: Table, mines: Tiles, free: Tiles) -> tuple[list[float], float] | None:
    """What it takes for these tiles to be mines and those free; None if that is too unlikely.

    That is a row whose product with a layout is 0 only if the layout agrees, and the chance
    that the unlisted tiles do.
    """
    risks, column, listed = table.stuck.risks, table.column, table.listed
    signs, chance, rarest = [0.0] * (listed + 1), 1.0, 1.0
    for tile in sorted(mines):
        if (index := column.get(tile, listed)) < listed:
            signs[index] = 1
            signs[-1] -= 1
            rarest = min(rarest, risks[tile])
        else:
            chance *= risks[tile]
    if chance * rarest < LEAST_CHANCE:
        return None
    for tile in sorted(free):
        if (index := column.get(tile, listed)) < listed:
            signs[index] = -1
        else:
            chance *= 1 - risks[tile]
    return signs, chance


@lru_cache(maxsize=16384)
def _shapes_with(tile: Position, numbers: Tiles) -> list[Shape]:
    """Of the four pairs and the four squares that hold a tile, those that these numbers allow."""
    if numbers:
        every = _shapes_with(tile, NO_TILES)
        return [shape for shape in every if numbers.isdisjoint(shape.witnesses)]
    x, y = tile
    sides = [([tile], [other]) for other in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))]
    sides += [([tile, (i, j)], [(x, j), (i, y)]) for i in (x - 1, x + 1) for j in (y - 1, y + 1)]
    return [_shape(*map(frozenset, sorted(map(sorted, both)))) for both in sides]


@lru_cache(maxsize=8192)
def _shape(one: Tiles, other: Tiles) -> Shape:
    difference: dict[Position, int] = {}
    for x, y in one | other:
        for near in ((i, j) for i in (x - 1, x, x + 1) for j in (y - 1, y, y + 1)):
            difference[near] = difference.get(near, 0) + (1 if (x, y) in one else -1)
    return Shape(one, other, one | other, frozenset(at for at in difference if difference[at]))
