"""An explanation as data, so that words, pictures and tests can all use it."""

from dataclasses import dataclass
from enum import Enum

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
    def difficulty(self) -> tuple[int, int]:
        return _RANKS[self.pattern], len(self.clues)
