"""Judges one dig by the position just before it, whatever came of it."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from bot.board import Position, State, Tile
from bot.coach.advice import Advice
from bot.coach.boards import is_much_hidden
from bot.coach.steps import Pattern, Step, hardest

CLEARLY_WORSE = 0.05
"""A guess is poor if its chance of a mine is more than this above the best guess's."""

_ROUNDING = 1e-9


class Verdict(Enum):
    SAFE = "safe"
    GOOD_GUESS = "good guess"
    MISTAKE = "mistake"
    NEEDLESS_GUESS = "needless guess"
    POOR_GUESS = "poor guess"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Judgement:
    before: Advice
    tile: Position | None
    """The tile that was dug, if it can be told."""

    @property
    def verdict(self) -> Verdict:
        before, tile = self.before, self.tile
        if tile is None or self.position_is_gone:
            return Verdict.UNKNOWN
        if tile in before.analysis.safe:
            return Verdict.SAFE
        if tile in before.analysis.mines:
            return Verdict.MISTAKE
        if before.analysis.safe:
            return Verdict.GOOD_GUESS if self.is_fifty_fifty else Verdict.NEEDLESS_GUESS
        if self.hides_too_much or self.turns_on_the_total:
            return Verdict.UNKNOWN
        excess = before.risk(tile) - before.risk(self.best_guess or tile)
        return Verdict.POOR_GUESS if excess > CLEARLY_WORSE + _ROUNDING else Verdict.GOOD_GUESS

    @cached_property
    def proof(self) -> tuple[Step, ...]:
        """Why the tile was certain; or else the safe move that would have spared the guess."""
        if self.tile and self.verdict in (Verdict.MISTAKE, Verdict.SAFE):
            return self.before.proof_of(self.tile)
        return () if self.verdict is Verdict.GOOD_GUESS else self.before.first_move

    @property
    def missed(self) -> Pattern | None:
        """What the player failed to see, if anything."""
        return None if self.verdict is Verdict.SAFE else hardest(self.proof)

    @property
    def position_is_gone(self) -> bool:
        """Some games open every tile on a loss, which leaves no trace of what the player saw."""
        return self.before.state is State.LOST

    @property
    def turns_on_the_total(self) -> bool:
        """Whether no guess was needed, or this one was hopeless, if the assumed total is true."""
        supposed = self.before.supposed
        return bool(supposed and (supposed.analysis.safe or self.tile in supposed.analysis.mines))

    @property
    def hides_too_much(self) -> bool:
        """What can be read may prove a move safe, but not that there was none."""
        return is_much_hidden(self.before.board)

    @property
    def is_fifty_fifty(self) -> bool:
        return any(self.tile in tiles for tiles in self.before.fifty_fifties)

    @property
    def best_guess(self) -> Position | None:
        """The guess to compare with, if one was needed.

        A true 50/50 has to be risked some time, so it is never poor. But nor does it excuse
        other risks as high as its own.
        """
        before, guess = self.before, self.before.analysis.guess
        if guess and self.is_fifty_fifty:
            return self.tile
        if any(guess in tiles for tiles in before.fifty_fifties):
            return min(before.board.find(Tile.COVERED, Tile.FLAG), key=before.risk)
        return guess
