"""What to mark on a board. `drawing` turns it into shapes, and the terminal into characters."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.board import Board, Position, Tile
from bot.coach.area import Area
from bot.coach.groups import Shading, colours, shadings
from bot.coach.steps import Step
from bot.solver.rules import NO_TILES, Tiles


class Framed(NamedTuple):
    """A number that the words speak of."""

    position: Position
    colour: str
    needs: int | None = None
    """The mines that it still needs, where that is not what it shows."""


@dataclass(frozen=True)
class Marks:
    area: Area | None = None
    numbers: tuple[Framed, ...] = ()
    shadings: tuple[Shading, ...] = ()
    safe: Tiles = NO_TILES
    mines: Tiles = NO_TILES
    known_safe: Tiles = NO_TILES
    known_mines: Tiles = NO_TILES
    """These two are settled by earlier steps."""
    guess: Position | None = None
    fatal: Position | None = None
    asked: Position | None = None
    odds: Mapping[Position, float] = field(default_factory=dict)
    """The chances of a mine, to give where there is room for them."""

    def tiles(self) -> Tiles:
        """Those that the argument is about."""
        single = filter(None, (self.guess, self.fatal, self.asked))
        numbers = (number.position for number in self.numbers)
        return self.safe.union(self.mines, single, numbers, *(it.tiles for it in self.shadings))


def step_marks(step: Step, board: Board) -> Marks:
    colour = colours(step)
    numbers = (
        Framed(at, colour[at], None if needs == board[at].number else needs)
        for at, _, needs in step.clues
    )
    return Marks(
        numbers=tuple(numbers),
        shadings=tuple(shadings(step)),
        safe=step.safe,
        mines=step.mines,
        known_safe=step.given_safe,
        known_mines=frozenset(at for at in step.given_mines if board[at] is Tile.COVERED),
    )
