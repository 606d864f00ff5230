"""What has happened in one game, however often its board had to be found again."""

from collections.abc import Collection
from dataclasses import dataclass, field

from bot.board import Button, Position
from bot.player.events import Finished, Result
from bot.player.moves import Action, Decision
from bot.tracking.same_game import GameShown


@dataclass
class GameProgress:
    known: GameShown | None = None
    """The board as it was last read, once one has been found."""
    clicks: int = 0
    guesses: list[Position] = field(default_factory=list)
    first_click: float = 0.0
    last_click: float = 0.0

    def book(self, action: Action, decision: Decision, time: float) -> None:
        """This action of the decision has been sent."""
        if decision.guess and action.button is Button.DIG:
            self.guesses.append(decision.guess.position)
        if action.tile and action.button and not decision.only_checks:
            self.first_click = self.first_click if self.clicks else time
            self.clicks, self.last_click = self.clicks + 1, time

    def finished(self, result: Result, shown_mines: Collection[Position] | None = None) -> Finished:
        """Give the mines that a loss shows only if one of our clicks set them off."""
        by_a_safe_move = shown_mines is not None and not set(self.guesses[-1:]) & set(shown_mines)
        return Finished(
            result,
            *((self.known.board.columns, self.known.board.rows) if self.known else (0, 0)),
            seconds=self.last_click - self.first_click,
            clicks=self.clicks,
            guesses=len(self.guesses),
            misjudged=result is Result.LOST and by_a_safe_move,
        )
