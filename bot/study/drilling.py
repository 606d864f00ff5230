"""One drill after another, each answered with a single dig."""

import random
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import cycle

from bot.board import Board, Position, Tile
from bot.coach.advice import Advice, advise
from bot.coach.boards import with_tiles
from bot.coach.judgement import Judgement, Verdict
from bot.coach.panels import proof_panels
from bot.coach.reveal import Reveal
from bot.coach.review_words import judgement_panels
from bot.coach.steps import Pattern
from bot.coach.words import LESSONS, pattern_name
from bot.errors import InputError
from bot.study.drills import NAMED_FOR_NUMBERS, Drill
from bot.study.exercise import Exercise, Slide

_RIGHT_BEFORE_SUBTRACTING = 3
_TOGGLED = {Tile.COVERED: Tile.FLAG, Tile.FLAG: Tile.COVERED}
_SUBTRACT = "First subtract from each number the flags that it touches."


class Drilling(Exercise):
    """Without a pattern, it goes through the positions that it is given: the user's own misses."""

    def __init__(
        self, pattern: Pattern | None, rng: random.Random, own: Iterable[Board] = ()
    ) -> None:
        self.pattern, self._rng = pattern, rng
        self._own = cycle(solvable := list(_with_a_safe_move(own)))
        if not (pattern or solvable):
            raise InputError("You have missed nothing yet. Play a game, or pick a pattern.")
        self.asked = self.right = self.streak = 0
        self.deal()

    @property
    def board(self) -> Board:
        return self._board

    @property
    def is_open(self) -> bool:
        return self._answer is None

    @property
    def is_right(self) -> bool:
        return self._answer is not None and self._answer.verdict is Verdict.SAFE

    def deal(self) -> None:
        self._subtracts = self.right >= _RIGHT_BEFORE_SUBTRACTING
        drill = self.pattern and Drill(self.pattern, self._subtracts)
        self._advice = drill.deal(self._rng) if drill else next(self._own)
        self._board = self._advice.board
        self._answer: Judgement | None = None
        self.reveal, self.was_helped = Reveal.NONE, False

    def dig(self, tile: Position) -> None:
        if self.is_open and self._board[tile] is Tile.COVERED:
            # The reasons speak of the flags that were dealt, and not of the user's own.
            self._answer, self._board = Judgement(self._advice, tile), self._advice.board
            counts = self.is_right and not self.was_helped
            self.asked, self.right = self.asked + 1, self.right + counts
            self.streak = self.streak + 1 if counts else 0

    def flag(self, tile: Position) -> None:
        if self.is_open and (toggled := _TOGGLED.get(self._board[tile])):
            self._board = with_tiles(self._board, {tile: toggled})

    def slides(self) -> list[Slide]:
        if answer := self._answer:
            panels = proof_panels(answer.proof, self._board) if self.is_right else []
            return [Slide(self._board, panel) for panel in panels or judgement_panels(answer)]
        if self.reveal is not Reveal.NONE:
            return self._hint_slides(self._advice)
        return [Slide.saying(self._board, self._task())]

    def _task(self) -> str:
        if not self.pattern:
            return "In one of your games, you missed a safe tile here. Dig it now."
        task = f"Dig a tile that is safe by {pattern_name(self.pattern)}.\n{LESSONS[self.pattern]}"
        return task + f"\n{_SUBTRACT}" * (self._subtracts and self.pattern in NAMED_FOR_NUMBERS)


def _with_a_safe_move(boards: Iterable[Board]) -> Iterator[Advice]:
    for board in boards:
        with suppress(InputError):
            if (advice := advise(board)).first_move:
                yield advice
