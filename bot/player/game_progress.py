"""What has happened in one game, however often its board had to be found again."""

from collections.abc import Collection
from dataclasses import dataclass, field

from bot.board import Button, Position, State, Tile
from bot.player.events import Finished, Result
from bot.player.moves import Action, Decision
from bot.vision.screenshot import SeenBoard

_MOST_MISREAD = 0.2
"""The share of the numbers that a torn or displaced frame may have got wrong."""


@dataclass
class GameProgress:
    size: tuple[int, int] | None = None
    """The columns and rows, once a board has been found."""
    mines: int | None = None
    numbers: dict[Position, int] = field(default_factory=dict)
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

    def is_shown_by(self, shot: SeenBoard, *, clicks_were_ignored: bool) -> bool:
        """Whether this can be a later picture of the same game.

        A fresh board means a restart, unless the first click was seen to have no effect.
        """
        board = shot.board
        if (board.columns, board.rows) != self.size:
            return False
        if shot.state is State.FRESH:
            return clicks_were_ignored and not self.numbers
        covered = len(board.find(Tile.COVERED, Tile.FLAG))
        if shot.state is State.WON and covered > (self.mines or covered):
            return True  # Some of those tiles are a window of their colour, and prove nothing.
        # After a win the numbers fade, so only covered tiles tell.
        denying = sum(
            board[tile] in (Tile.COVERED, Tile.FLAG, Tile.MINE)
            or (shot.state is not State.WON and board[tile].number not in (None, number))
            for tile, number in self.numbers.items()
        )
        legible = sum(board[tile] is not Tile.UNKNOWN for tile in self.numbers)
        return denying <= max(1, _MOST_MISREAD * legible)

    def finished(self, result: Result, shown_mines: Collection[Position] | None = None) -> Finished:
        """Give the mines that a loss shows only if one of our clicks set them off."""
        by_a_safe_move = shown_mines is not None and not set(self.guesses[-1:]) & set(shown_mines)
        return Finished(
            result,
            *(self.size or (0, 0)),
            seconds=self.last_click - self.first_click,
            clicks=self.clicks,
            guesses=len(self.guesses),
            misjudged=result is Result.LOST and by_a_safe_move,
        )
