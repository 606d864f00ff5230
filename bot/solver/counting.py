"""Count the layouts of one part of the frontier, without listing them.

Tiles that touch the same clues are interchangeable, so they form one group. The groups are
filled one after another along the frontier. Half-made layouts that leave every clue with the
same needs can be finished in the same ways, so they are merged and only their tallies are kept.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple

from bot.board import Position
from bot.solver.rules import NO_TILES, Clue, Tiles

PART_BUDGET = 400_000
"""The most work to spend on counting, in half-made layouts visited: about a tenth of a second."""

MOST_CLUES = 500
"""A part of more clues than this is over budget from the start."""

# A half-made layout is one integer, so that a group is filled by one addition. From the bottom:
# the mines laid so far, then two counters for each clue: the mines and the free tiles that it
# has yet to get. A counter that runs out clears its guard bit.
_MINE_BITS = 14
_COUNTER_BITS = 5
_GUARD = 1 << _COUNTER_BITS - 1

_BITS_PER_WORK = 2048
"""A tally costs one more unit of work for each so many bits of its length."""

_Step = tuple[Tiles, tuple[int, ...]]
"""A group, and the indices of the clues that it touches."""


class Part(NamedTuple):
    """The layouts of some linked clues. Both tallies start at the `fewest` mines they can hold."""

    clues: frozenset[Clue]
    groups: Sequence[Tiles]
    fewest: int
    layouts: Sequence[int]
    """How many layouts hold each number of mines."""
    mined: Sequence[Sequence[int]]
    """For each group, how many of those layouts have a mine on a given tile of it."""
    work: int

    @property
    def tiles(self) -> Tiles:
        return NO_TILES.union(*self.groups)

    @property
    def has_fixed_mines(self) -> bool:
        """Whether its layouts all hold as many mines, so that the total says nothing of them."""
        return len(self.layouts) == 1


@lru_cache(maxsize=256)
def count(clues: frozenset[Clue], budget: int = PART_BUDGET) -> Part | None:
    """Tally the layouts. The part has no `layouts` if none fits, and is None if over budget.

    The cache saves counting again the parts that a move left unchanged.
    """
    if len(clues) > MOST_CLUES:
        return None
    steps, start, guards = _plan(clues)
    # The tallies share an integer too: the layouts at the bottom, then a field for each group.
    width = sum(len(group) for group, _ in steps) + 1
    bottom = (1 << width) - 1
    states = {start: 1}
    work = 0
    for index, (group, owners) in enumerate(steps, 1):
        work += len(states) * len(group) * (1 + index * width // _BITS_PER_WORK)
        if work > budget:
            return None
        merged: dict[int, int] = {}
        for change, ways, ways_mined in _fillings(len(group), owners):
            for state, tally in states.items():
                if (state := state + change) & guards == guards:
                    if ways_mined:
                        tally = tally * ways + ((tally & bottom) * ways_mined << index * width)
                    merged[state] = merged.get(state, 0) + tally
        states = merged
    if not states:
        return Part(clues, (), 0, (), (), work)
    tallies = {state - guards: tally for state, tally in states.items()}
    groups = [group for group, _ in steps]
    return Part(clues, groups, min(tallies), *_unpack(tallies, len(groups), width), work)


def list_layouts(
    clues: frozenset[Clue], tiles: Sequence[Position], mines: int | None = None
) -> list[int]:
    """Every way to lay so many mines, or any number, on the tiles: bit i is a mine on `tiles[i]`.

    Count first, to know that they are few.
    """
    steps, start, guards = _plan(clues)
    bits = {tile: 1 << index for index, tile in enumerate(tiles)}
    if outside := frozenset(tiles).difference(*(group for group, _ in steps)):
        steps = [*steps, (outside, ())]
    fillings = [_fillings(len(group), owners) for group, owners in steps]
    group_bits = [sorted(map(bits.__getitem__, group)) for group, _ in steps]
    known: dict[tuple[int, int], list[int]] = {}

    def endings(index: int, state: int) -> list[int]:
        if index == len(steps):
            return [0] if mines in (None, state - guards) else []
        if (found := known.get((index, state))) is None:
            found = known[index, state] = []
            for size, (change, _, _) in enumerate(fillings[index]):
                after = state + change
                if after & guards == guards and (rest := endings(index + 1, after)):
                    for laid in map(sum, combinations(group_bits[index], size)):
                        found += [laid | ending for ending in rest] if laid else rest
        return found

    layouts = endings(0, start)
    known.clear()  # `endings` refers to itself, so this would wait for the garbage collector.
    return layouts


@lru_cache(maxsize=256)
def _plan(clues: frozenset[Clue]) -> tuple[list[_Step], int, int]:
    """The groups in the order of filling, the layout with nothing filled, and its guard bits."""
    ordered = sorted(clues)
    needs = guards = 0
    for clue in reversed(ordered):
        for need in (len(clue.tiles) - clue.mines, clue.mines):
            needs = needs << _COUNTER_BITS | need
            guards = guards << _COUNTER_BITS | _GUARD
    return _in_filling_order(_group(ordered)), (needs | guards) << _MINE_BITS, guards << _MINE_BITS


def _group(clues: list[Clue]) -> list[_Step]:
    """Merge interchangeable tiles."""
    owners: dict[Position, tuple[int, ...]] = {}
    for index, clue in enumerate(clues):
        for tile in clue.tiles:
            owners[tile] = (*owners.get(tile, ()), index)
    groups: dict[tuple[int, ...], list[Position]] = {}
    for tile in sorted(owners):
        groups.setdefault(owners[tile], []).append(tile)
    return [(frozenset(group), touched) for touched, group in groups.items()]


def _in_filling_order(steps: list[_Step]) -> list[_Step]:
    """Order the groups so that few clues are half filled at once: those multiply the states."""
    waiting: dict[int, list[_Step]] = {}
    for step in steps:
        for owner in step[1]:
            waiting.setdefault(owner, []).append(step)
    order = []
    begun: dict[int, int] = {}
    while waiting:
        nearest_done = min(begun, key=begun.__getitem__) if begun else next(iter(waiting))
        step = waiting[nearest_done][0]
        order.append(step)
        for owner in step[1]:
            waiting[owner].remove(step)
            begun[owner] = len(waiting[owner])
            if not begun[owner]:
                del waiting[owner], begun[owner]
    return order


@lru_cache(maxsize=8192)
def _fillings(size: int, owners: tuple[int, ...]) -> list[tuple[int, int, int]]:
    """For each count of mines: the change of state, its layouts, and those that mine one tile."""
    counters = sum(1 << _MINE_BITS + 2 * _COUNTER_BITS * owner for owner in owners)
    per_mine = 1 - counters
    per_free = -counters << _COUNTER_BITS
    return [
        (
            mines * per_mine + (size - mines) * per_free,
            comb(size, mines),
            comb(size, mines) * mines // size,
        )
        for mines in range(size + 1)
    ]


def _unpack(
    tallies: dict[int, int], groups: int, width: int
) -> tuple[Sequence[int], Sequence[Sequence[int]]]:
    """Turn packed tallies, one for each number of mines, into a part's `layouts` and `mined`."""
    bottom = (1 << width) - 1
    shifts = range(0, (groups + 1) * width, width)
    packed = [tallies.get(mines, 0) for mines in range(min(tallies), max(tallies) + 1)]
    rows = [[tally >> shift & bottom for shift in shifts] for tally in packed]
    layouts, *mined = zip(*rows, strict=True)
    return layouts, mined
