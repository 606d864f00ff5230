"""A game in which no tile is certain, as the guessing tactics see it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from bot.board import Position
from bot.solver.beyond import Neighbourhoods
from bot.solver.odds import Odds
from bot.solver.rules import Tiles


@lru_cache(maxsize=16384)
def ring(tile: Position) -> Tiles:
    """The eight places around a tile, on the board or off it. A set is quicker to intersect."""
    x, y = tile
    return frozenset((i, j) for i in (x - 1, x, x + 1) for j in (y - 1, y, y + 1)) - {tile}


@dataclass(frozen=True)
class StuckGame:
    """The odds of the unsettled tiles, how the tiles touch, and which may not be dug."""

    odds: Odds
    neighbours: Neighbourhoods
    barred: Tiles

    @cached_property
    def risks(self) -> dict[Position, float]:
        return self.odds.risks()

    @cached_property
    def unsettled(self) -> Tiles:
        return self.odds.outside.group.union(*(share.group for share in self.odds.frontier))

    @cached_property
    def numbers(self) -> Tiles:
        """Where the clues are."""
        return frozenset(clue.position for part in self.odds.parts for clue in part.clues)

    @cached_property
    def part_of(self) -> dict[Position, int]:
        """For each tile of the frontier, the index of its part."""
        return {tile: index for index, part in enumerate(self.odds.parts) for tile in part.tiles}

    def around(self, tile: Position) -> Tiles:
        """The unsettled tiles that its number would count."""
        return self.unsettled & ring(tile)

    def safest_first(self, tile: Position) -> tuple[float, int, Position]:
        """A sort key. Among equal risks, fewer neighbours make a number likelier to settle them."""
        return self.risks[tile], len(self.around(tile)), tile
