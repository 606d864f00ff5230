"""The layouts around some candidate tiles, as arrays in which many digs can be tried at once."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from heapq import nsmallest
from math import prod
from operator import mul

import numpy as np
from numpy.typing import NDArray

from bot.board import Position
from bot.solver.counting import Part, list_layouts
from bot.solver.odds import ways_elsewhere
from bot.solver.rules import Clue
from bot.solver.stuck_game import StuckGame

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

SHARED_LAYOUTS = 600
"""Candidates share a table while it has at most so many layouts. Past that, two cost less."""

LAYOUT_BUDGET = 12_000
"""The most layouts to list for one guess, in all its tables."""

FAR_TILES = 4
"""So many of the safest tiles of the other parts are kept in view, as later guesses."""


class Table:
    """Every layout of some parts, one to a row, with a column for each tile that matters.

    The first `listed` columns are the tiles of those parts. Then come the candidates' other
    neighbours and a few far tiles, whose mines are known only by their risk. The last column
    stands for every tile that has none of its own.
    """

    def __init__(
        self, stuck: StuckGame, parts: Sequence[Part], candidates: Sequence[Position]
    ) -> None:
        self.stuck, self.candidates = stuck, candidates
        tiles, mined = _joined(parts)
        self.mined = mined
        """1 where a layout mines a listed tile. A last column of ones sums the layouts' weights."""
        self.listed = len(tiles)
        around = set(candidates).union(*map(stuck.around, candidates))
        far = nsmallest(FAR_TILES, ((stuck.risks[at], at) for at in stuck.part_of.keys() - tiles))
        tiles += sorted(around.difference(tiles)) + [tile for _, tile in far]
        self.column = {tile: index for index, tile in enumerate(tiles)}
        self.dug = np.array([self.column[tile] for tile in candidates])

        outside = stuck.odds.outside
        outside_risk = outside.mined / outside.total
        self.risks = np.array([*map(stuck.risks.__getitem__, tiles), outside_risk])
        self.is_outside = np.array([*map(outside.group.__contains__, tiles), True])
        self.touches = _touches(tiles, stuck)
        """For each pair of columns, how many tiles of the second touch the first."""

        ways, ways_mined = ways_elsewhere(stuck.odds, parts)
        fewest = sum(part.fewest for part in parts)
        self.size: Indices = self.mined.sum(axis=1).astype(np.intp) - (fewest + 1)
        """How many mines each layout has, beyond the fewest. It indexes the next two."""
        by_size = list(map(mul, ways, np.bincount(self.size).tolist()))
        total = sum(by_size)
        self.chance = np.array([way / total for way in ways])
        """The chance of any one layout of a size."""
        outside_mines = [
            len(outside.group) * mined / (way or 1)
            for mined, way in zip(ways_mined, ways, strict=True)
        ]
        self.outside_mines = np.array(outside_mines)
        """How many mines such a layout leaves for the outside tiles, on average."""
        likeliest = by_size.index(max(by_size))
        self.mines = fewest + likeliest + outside_mines[likeliest]
        """The mines of the listed and the outside tiles together: exact if no part is left out."""

    def mines_beside(self, columns: Indices, if_mined: int) -> Indices:
        """For each of these tiles and each layout: the listed mines that touch it.

        Where the tile is a mine itself, the answer is `if_mined`.
        """
        counted = self.touches[columns, : self.listed + 1]
        counted[:, -1] = 0
        counted[:, :-1] += if_mined * (columns[:, None] == np.arange(self.listed))
        return np.minimum(counted @ self.mined.T, if_mined).astype(np.intp)


def tables(stuck: StuckGame, candidates: Iterable[Position]) -> list[Table]:
    """Share the candidates out among as few tables as will do, while the budget lasts."""
    parts, part_of = stuck.odds.parts, stuck.part_of
    sizes = [sum(part.layouts) for part in parts]

    def layouts(indices: Iterable[int]) -> int:
        return prod(map(sizes.__getitem__, indices))

    if prod(sizes) <= SHARED_LAYOUTS:
        return [Table(stuck, parts, list(candidates))]
    shares: list[tuple[set[int], list[Position]]] = []
    for tile in candidates:
        near = {part_of[at] for at in (tile, *stuck.neighbours[tile]) if at in part_of}
        for held, tiles in shares:
            if near <= held or layouts(held | near) <= SHARED_LAYOUTS:
                held |= near
                tiles.append(tile)
                break
        else:
            if layouts(near) + sum(layouts(held) for held, _ in shares) <= LAYOUT_BUDGET:
                shares.append((near, [tile]))
    return [Table(stuck, [parts[at] for at in sorted(held)], tiles) for held, tiles in shares]


def _joined(parts: Sequence[Part]) -> tuple[list[Position], Floats]:
    """The parts' tiles, and every combination of their layouts, with a last column of ones."""
    listings = [_listing(part.clues) for part in parts]
    tiles = [tile for own, _ in listings for tile in own]
    layouts = prod(len(mined) for _, mined in listings)
    joined = np.ones((layouts, len(tiles) + 1))
    start, repeats = 0, 1
    for own, mined in listings:
        by_own_layout = joined.reshape(repeats, len(mined), -1, len(tiles) + 1)
        by_own_layout[..., start : start + len(own)] = mined[:, None]
        start, repeats = start + len(own), repeats * len(mined)
    return tiles, joined


@lru_cache(maxsize=16)
def _listing(clues: frozenset[Clue]) -> tuple[list[Position], NDArray[np.uint8]]:
    tiles = sorted({tile for clue in clues for tile in clue.tiles})
    length = len(tiles) // 8 + 1
    packed = b"".join([layout.to_bytes(length, "little") for layout in list_layouts(clues, tiles)])
    rows = np.frombuffer(packed, np.uint8).reshape(-1, length)
    return tiles, np.unpackbits(rows, axis=1, count=len(tiles), bitorder="little")


def _touches(tiles: Sequence[Position], stuck: StuckGame) -> Floats:
    columns, rows = np.array([*zip(*tiles, strict=True)], np.int16)
    touches = np.zeros((len(tiles) + 1, len(tiles) + 1))
    touches[:-1, :-1] = np.maximum(abs(columns[:, None] - columns), abs(rows[:, None] - rows)) == 1
    in_all = [*map(len, map(stuck.around, tiles))]
    touches[:-1, -1] = in_all - touches[:-1].sum(axis=1)
    return touches
