"""Count the layouts of one part of the frontier, without listing them.

Tiles that touch the same clues are interchangeable, so they form one group. The groups are
filled one after another along the frontier. Half-made layouts that leave every clue with the
same needs have the same future, so they are merged and only their tallies are kept.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

from bot.board import Position
from bot.solver.rules import NO_TILES, Clue, Tiles

PART_BUDGET = 400_000
"""The most work to spend on one part, in half-made layouts visited: about 0.2 s."""

Group = tuple[Position, ...]

# A half-made layout is one integer, so that a group is filled by one addition. From the bottom:
# the mines laid on watched tiles, the mines laid in all, then two counters for each clue: the
# mines and the free tiles that it has yet to get. A counter that runs out clears its guard bit.
_WATCHED_BITS = 4
_HEADER_BITS = _WATCHED_BITS + 14
_COUNTER_BITS = 5
_GUARD = 1 << _COUNTER_BITS - 1


class Part(NamedTuple):
    """The layouts of some linked clues. Both tallies start at the `fewest` mines they can hold."""

    clues: frozenset[Clue]
    groups: Sequence[Group]
    fewest: int
    layouts: Sequence[int]
    """How many layouts hold each number of mines."""
    mined: Sequence[Sequence[int]]
    """For each group, how many of those layouts have a mine on a given tile of it."""
    work: int


def split(clues: Iterable[Clue]) -> list[frozenset[Clue]]:
    """Sort clues into sets that share no tile, and so can be counted apart."""
    apart: list[tuple[set[Position], list[Clue]]] = []
    for clue in clues:
        tiles, linked = set(clue.tiles), [clue]
        for other in [other for other in apart if not other[0].isdisjoint(clue.tiles)]:
            apart.remove(other)
            tiles |= other[0]
            linked += other[1]
        apart.append((tiles, linked))
    return [frozenset(linked) for _, linked in apart]


@lru_cache(maxsize=1024)
def count(clues: frozenset[Clue], watched: Tiles = NO_TILES) -> dict[int, Part] | None:
    """Tally the layouts, apart for each number of mines that they put on the watched tiles.

    The result is empty if no layout fits, and None if counting is over budget. The cache is
    what spares the parts that a move left unchanged.
    """
    ordered = sorted(clues)
    steps = _walk(_group(ordered, watched))
    # The tallies share an integer too: the layouts at the bottom, then a field for each group.
    width = sum(len(group) for group, _ in steps) + 1
    bottom = (1 << width) - 1
    start, guards = _counters(ordered)
    states = {start: 1}
    work = 0
    for index, (group, owners) in enumerate(steps, 1):
        work += len(states) * len(group) * (1 + index * width // 4096)
        if work > PART_BUDGET:
            return None
        merged: dict[int, int] = {}
        for change, ways, ways_mined in _fillings(len(group), owners, group[0] in watched):
            mark = ways_mined << index * width
            for state, tally in states.items():
                state += change
                if state & guards == guards:
                    merged[state] = merged.get(state, 0) + tally * ways + (tally & bottom) * mark
        states = merged
    by_watched: dict[int, dict[int, int]] = {}
    for state, tally in states.items():
        mines, on_watched = divmod(state - guards, 1 << _WATCHED_BITS)
        by_watched.setdefault(on_watched, {})[mines] = tally
    groups = [group for group, _ in steps]
    return {
        on_watched: _unpack(clues, groups, tallies, width, work)
        for on_watched, tallies in sorted(by_watched.items())
    }


def _group(clues: list[Clue], watched: Tiles) -> list[tuple[Group, tuple[int, ...]]]:
    """Merge interchangeable tiles. Each group comes with the indices of its clues."""
    owners: dict[Position, tuple[int, ...]] = dict.fromkeys(watched, ())
    for index, clue in enumerate(clues):
        for tile in clue.tiles:
            owners[tile] = (*owners.get(tile, ()), index)
    groups: dict[tuple[tuple[int, ...], bool], Group] = {}
    for tile in sorted(owners):
        key = owners[tile], tile in watched
        groups[key] = (*groups.get(key, ()), tile)
    return [(group, key[0]) for key, group in groups.items()]


def _walk(groups: list[tuple[Group, tuple[int, ...]]]) -> list[tuple[Group, tuple[int, ...]]]:
    """Order the groups so that few clues are half filled at once: those multiply the states."""
    waiting: dict[int, list[tuple[Group, tuple[int, ...]]]] = {}
    for step in groups:
        for owner in step[1]:
            waiting.setdefault(owner, []).append(step)
    order = []
    begun: dict[int, int] = {}
    while waiting:
        clue = min(begun, key=begun.__getitem__) if begun else next(iter(waiting))
        step = waiting[clue][0]
        order.append(step)
        for owner in step[1]:
            waiting[owner].remove(step)
            begun[owner] = len(waiting[owner])
            if not begun[owner]:
                del waiting[owner], begun[owner]
    return order + [step for step in groups if not step[1]]


def _counters(clues: list[Clue]) -> tuple[int, int]:
    """The layout with nothing filled yet, and its guard bits."""
    needs = guards = 0
    for clue in reversed(clues):
        for need in (len(clue.tiles) - clue.mines, clue.mines):
            needs = needs << _COUNTER_BITS | need
            guards = guards << _COUNTER_BITS | _GUARD
    return (needs | guards) << _HEADER_BITS, guards << _HEADER_BITS


@lru_cache(maxsize=8192)
def _fillings(size: int, owners: tuple[int, ...], watched: bool) -> list[tuple[int, int, int]]:
    """For each number of mines in a group: the change of state, the ways, those mining a tile."""
    counters = sum(1 << _HEADER_BITS + 2 * _COUNTER_BITS * owner for owner in owners)
    per_mine = (1 << _WATCHED_BITS) + watched - counters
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
    clues: frozenset[Clue], groups: list[Group], tallies: dict[int, int], width: int, work: int
) -> Part:
    fewest = min(tallies)
    bottom = (1 << width) - 1
    shifts = range(0, (len(groups) + 1) * width, width)
    packed = [tallies.get(mines, 0) for mines in range(fewest, max(tallies) + 1)]
    rows = [[tally >> shift & bottom for shift in shifts] for tally in packed]
    layouts, *mined = zip(*rows, strict=True)
    return Part(clues, groups, fewest, layouts, mined, work)
