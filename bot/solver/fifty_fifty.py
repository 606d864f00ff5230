"""Coin flips that no later move can avoid. Taken now, they cost the same and may tell more."""

from collections.abc import Iterator
from itertools import combinations

from bot.board import Position
from bot.solver.counting import Part, list_layouts
from bot.solver.standstill import Standstill


def forced_flip(standstill: Standstill) -> Position | None:
    """A tile of a 50/50 that nothing else on the board can ever decide."""
    for part in standstill.odds.parts:
        for tile in (*_twins(part, standstill), *_either_or(part, standstill)):
            if tile not in standstill.barred:
                return tile
    return None


def _twins(part: Part, standstill: Standstill) -> Iterator[Position]:
    """Pairs that hold at most one mine, and that every other tile sees both of or neither.

    Either both are safe or they are a 50/50, so waiting gains nothing.
    """
    for group in part.groups:
        for one, other in combinations(sorted(group), 2):
            alike = standstill.around(one) - {other} == standstill.around(other) - {one}
            if alike and any(clue.mines == 1 and one in clue.tiles for clue in part.clues):
                yield one


def _either_or(part: Part, standstill: Standstill) -> list[Position]:
    """The tiles of a part with just two layouts, if every other tile counts the same in both."""
    if tuple(part.layouts) != (2,):
        return []
    tiles = part.tiles
    one, other = list_layouts(part.clues, tiles, part.fewest)
    onlookers = {onlooker for tile in tiles for onlooker in standstill.around(tile)} - tiles
    views = map(standstill.around, onlookers)
    if all(len(view.intersection(one)) == len(view.intersection(other)) for view in views):
        return sorted(tiles)
    return []
