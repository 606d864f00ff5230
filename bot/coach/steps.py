"""An explanation as data, so that words, pictures and tests can all use it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from bot.board import Position
from bot.solver.rules import NO_TILES, Clue, Tiles


class Pattern(Enum):
    """The kinds of argument, simplest first. The value is the name that players use."""

    COUNT = "simple count"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    CASES = "case analysis"
    MINE_COUNT = "mine count"


_RANKS = {pattern: rank for rank, pattern in enumerate(Pattern)}


class Link(NamedTuple):
    """What one number, or two that share tiles, would force after the links before it."""

    needy: Clue | None
    """This number would need all its remaining tiles, but for those that it shares with `full`."""
    full: Clue | None
    """This number would have all its mines, with those that `needy` must put beside it."""
    mines: Tiles
    safe: Tiles

    @property
    def clues(self) -> tuple[Clue, ...]:
        return tuple(filter(None, (self.needy, self.full)))

    @property
    def tiles(self) -> Tiles:
        return self.mines | self.safe

    def only(self, tiles: Tiles) -> "Link":
        return self._replace(mines=self.mines & tiles, safe=self.safe & tiles)


class Chain(NamedTuple):
    """What would follow if `tile` were a mine, or were safe."""

    tile: Position
    as_mine: bool
    links: tuple[Link, ...]
    """The last has no tiles: its numbers could not be met."""

    @property
    def cited(self) -> tuple[Clue, ...]:
        return tuple(clue for link in self.links for clue in link.clues)


@dataclass(frozen=True)
class Step:
    """Tiles that follow from a few numbers, and from tiles that were settled before."""

    pattern: Pattern
    clues: tuple[Clue, ...]
    """The numbers, each with what it still needs once the given tiles are taken off."""
    safe: Tiles
    mines: Tiles
    given_safe: Tiles = NO_TILES
    given_mines: Tiles = NO_TILES
    chain: Chain | None = None
    mines_left: int | None = None
    """For a mine count: the total, less the given mines."""
    is_bare: bool = False
    """No short argument was found: every layout was tried."""

    @property
    def numbers(self) -> tuple[Position, ...]:
        return tuple(clue.position for clue in self.clues)

    @property
    def tiles(self) -> Tiles:
        return self.safe | self.mines

    @property
    def given(self) -> Tiles:
        return self.given_safe | self.given_mines

    @property
    def difficulty(self) -> tuple[int, bool, int]:
        return _RANKS[self.pattern], self.is_bare, len(self.clues)


def hardest(steps: Iterable[Step]) -> Pattern | None:
    return max((step.pattern for step in steps), key=_RANKS.__getitem__, default=None)
