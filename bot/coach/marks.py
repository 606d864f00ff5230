"""Which tiles to mark. The terminal, pictures and the overlay each draw these in their own way."""

from dataclasses import dataclass, replace

from bot.board import Position
from bot.coach.advice import Advice
from bot.coach.area import Area
from bot.coach.reveal import Reveal
from bot.solver.rules import NO_TILES, Tiles


@dataclass(frozen=True)
class Marks:
    """No more than the user asked to be told."""

    area: Area | None = None
    numbers: Tiles = NO_TILES
    """The numbers behind the move."""
    later_numbers: Tiles = NO_TILES
    """Those behind the further steps."""
    safe: Tiles = NO_TILES
    mines: Tiles = NO_TILES
    guess: Position | None = None
    fatal: Position | None = None
    odds: bool = False
    """Whether to give the chances of the tiles in doubt, where there is room for them."""


def marks_for(advice: Advice, reveal: Reveal) -> Marks:
    steps, analysis = advice.first_move, advice.analysis
    numbers = frozenset(number for step in advice.told_steps for number in step.numbers)
    match reveal:
        case Reveal.PATTERN if numbers:
            return Marks(numbers=numbers)
        case Reveal.NUDGE | Reveal.PATTERN:
            return Marks(area=advice.area)
    move = Marks(
        numbers=numbers,
        safe=advice.wrong_flags.union(*(step.safe for step in steps)),
        mines=NO_TILES.union(*(step.mines for step in steps)),
        guess=analysis.guess,
        odds=analysis.guess is not None,
    )
    if reveal is Reveal.MOVE:
        return move
    later = frozenset(number for step in advice.steps for number in step.numbers) - numbers
    return replace(move, later_numbers=later, safe=analysis.safe, mines=analysis.mines, odds=True)
