"""What has happened in one game, however often its board had to be found again."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from bot.board import Button, Position, State
from bot.player.events import Finished, Result
from bot.player.loop import PlayLoop
from bot.player.moves import Action, Decision, Outcome
from bot.tracking.same_game import GameShown, KnownGame

_MAY_HAVE_DUG_NOTHING = (
    Outcome.WINDOW_CHANGED,
    Outcome.IGNORED,
    Outcome.DIG_FLAGGED,
    Outcome.LOOK_AGAIN,
    Outcome.POINTER_UNSEEN,
)


@dataclass
class GameProgress:
    known: GameShown | None = None
    """The board as it was last read, once one has been found."""
    clicks: int = 0
    guesses: list[Position] = field(default_factory=list)
    first_click: float = 0.0
    last_click: float = 0.0
    _follows_strategy: bool = False

    def book(self, action: Action, decision: Decision, time: float) -> None:
        """This action of the decision has been sent."""
        if (decision.guess or decision.by_strategy) and action.tile and action.button is Button.DIG:
            self.guesses.append(action.tile)
        self._follows_strategy |= decision.by_strategy
        if action.tile and action.button and not decision.only_checks:
            self.first_click = self.first_click if self.clicks else time
            self.clicks, self.last_click = self.clicks + 1, time

    def remember(self, loop: PlayLoop, last: Decision) -> None:
        """A game counts as begun from its first click, unless that may have dug nothing."""
        assert self.known
        if loop.known.numbers:
            board = replace(loop.board(), total=self.known.board.total)
            self.known = KnownGame(board, State.PLAYING)
        elif self.clicks and last.outcome not in _MAY_HAVE_DUG_NOTHING:
            self.known = KnownGame(self.known.board, State.PLAYING)

    def finished(self, result: Result, shown_mines: Collection[Position] | None = None) -> Finished:
        """Give the mines that a loss shows only if one of our clicks set them off."""
        by_a_safe_move = shown_mines is not None and not set(self.guesses[-1:]) & set(shown_mines)
        return Finished(
            result,
            *((self.known.board.columns, self.known.board.rows) if self.known else (0, 0)),
            seconds=self.last_click - self.first_click,
            clicks=self.clicks,
            guesses=len(self.guesses),
            misjudged=result is Result.LOST and by_a_safe_move and not self._follows_strategy,
        )
