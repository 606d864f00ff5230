"""What a game and a drill have in common: a board to click on, and hints about it."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from bot.board import Board, Position
from bot.coach.advice import Advice
from bot.coach.marks import Marks
from bot.coach.panels import Panel, hint_panels
from bot.coach.reveal import Reveal


class Slide(NamedTuple):
    """Words, and the position that their marks lie on."""

    board: Board
    panel: Panel

    @classmethod
    def saying(cls, board: Board, text: str) -> "Slide":
        return cls(board, Panel(text, Marks()))


class Exercise(ABC):
    reveal = Reveal.NONE
    was_helped = False
    """By a hint or an undo."""

    @property
    @abstractmethod
    def board(self) -> Board: ...

    @property
    @abstractmethod
    def is_open(self) -> bool:
        """Whether there is a move to find."""

    @abstractmethod
    def dig(self, tile: Position) -> None: ...

    @abstractmethod
    def flag(self, tile: Position) -> None:
        """Plant a flag, or take it off."""

    @abstractmethod
    def slides(self) -> list[Slide]:
        """What the coach says now. The first is about the board as it is."""

    @property
    def has_a_hint(self) -> bool:
        return self.is_open and self.reveal is not Reveal.ALL

    def hint(self) -> None:
        """Tell one level more."""
        if self.has_a_hint:
            self.reveal, self.was_helped = self.reveal.more, True

    def _hint_slides(self, advice: Advice) -> list[Slide]:
        return [Slide(self.board, panel) for panel in hint_panels(advice, self.reveal)]
