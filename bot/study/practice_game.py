"""One game that a person plays, with a clock, hints, undo, and a verdict on each move."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from bot.board import Board, Button, Level, Position, State, Tile
from bot.coach.advice import advise
from bot.coach.judgement import Verdict
from bot.coach.move_log import MoveLog
from bot.coach.reveal import Reveal
from bot.coach.review import Review
from bot.coach.review_words import judgement_panels
from bot.coach.tally import Tally
from bot.practice.rules.game import Minefield
from bot.study.exercise import Exercise, Slide
from bot.study.judged_game import JudgedGame

_WELCOME = "Dig anywhere: the first tile is safe. After that, you never have to guess."
_IN_PLAY = "There is always a safe tile to find. If you are stuck, take a hint."


class PracticeGame(Exercise):
    """Only its first ending counts: `on_end` gets that, and the seconds of a win with no help."""

    def __init__(
        self,
        level: Level,
        lay_mines: Callable[[Position], frozenset[Position]],
        on_end: Callable[[JudgedGame, float | None], object],
    ) -> None:
        self.level, self._lay_mines, self._on_end = level, cache(lay_mines), on_end
        self._field, self._log = Minefield(level, self._lay_mines), MoveLog()
        self._clicks: list[tuple[Button, Position]] = []
        """Those that changed the board, from the first dig on."""
        self._began = self._last_dig = 0.0
        self._has_counted = False

    @property
    def board(self) -> Board:
        return replace(self._field.board(), total=self.level.total)

    @property
    def state(self) -> State:
        return self._field.state

    @property
    def is_open(self) -> bool:
        return self.state is State.PLAYING

    @property
    def seconds(self) -> float:
        return round((time.monotonic() if self.is_open else self._last_dig) - self._began, 1)

    @property
    def can_undo(self) -> bool:
        """The first dig stays, since the board was dealt for it."""
        return len(self._clicks) > 1 and self.state is not State.WON

    def dig(self, tile: Position) -> None:
        """On a number, it chords."""
        before = self.board
        is_chord = bool(before[tile].number)
        if not (opened := self._click(Button.CHORD if is_chord else Button.DIG, tile)):
            return
        tiles = [at for at in before.neighbours(tile) if at in opened] if is_chord else [tile]
        self._judge(before, tiles)
        self._last_dig = time.monotonic()
        self._began = self._began or self._last_dig
        if self.reveal is not Reveal.NONE and advise(before).tile in opened:
            self.reveal = Reveal.NONE  # The hint has been used.
        if self.state.is_over and not self._has_counted:
            self._has_counted = True
            is_a_time = self.state is State.WON and not self.was_helped
            self._on_end(self._judged(), self.seconds if is_a_time else None)

    def flag(self, tile: Position) -> None:
        if self.is_open:
            self._click(Button.FLAG, tile)

    def undo(self) -> None:
        """Take back the last click, even a fatal one. Its verdict stays."""
        if self.can_undo:
            *kept, _ = self._clicks
            self._field, self._clicks = Minefield(self.level, self._lay_mines), []
            for click in kept:
                self._click(*click)
            self.reveal, self.was_helped = Reveal.NONE, True

    def slides(self) -> list[Slide]:
        if self.state.is_over:
            return self._review()
        if self.reveal is Reveal.NONE:
            return [Slide.saying(self.board, _IN_PLAY if self.is_open else _WELCOME)]
        return self._hint_slides(advise(self.board))

    def _click(self, button: Button, tile: Position) -> dict[Position, Tile]:
        field = self._field
        act = {Button.DIG: field.dig, Button.FLAG: field.flag, Button.CHORD: field.chord}[button]
        if changes := act(tile):
            self._clicks.append((button, tile))
        return changes

    def _judge(self, before: Board, tiles: list[Position]) -> None:
        """A chord is one move, and as bad as its worst tile."""
        if fatal := self._field.fatal:
            self._log.moves.append(Review(advise(before), fatal))
        else:
            moves = [self._log.judge(before, tile) for tile in tiles]
            self._log.moves.append(min(moves, key=lambda move: move.verdict is Verdict.SAFE))

    def _judged(self) -> JudgedGame:
        return JudgedGame(self.state, self.board, tuple(self._log.moves))

    def _review(self) -> list[Slide]:
        """The ending, and then the earlier moves that are worth a look."""
        game, board = self._judged(), self.board
        notable = game.worth_a_look()
        if self.state is State.LOST:
            notable.pop(len(game.moves), None)
            ending = [Slide(board, panel) for panel in judgement_panels(game.moves[-1])]
        else:
            ending = [Slide.saying(board, Tally.of(game.moves).words())]
        return ending + [
            Slide(move.before.board, judgement_panels(move)[0].after(f"Back at move {number}."))
            for number, move in notable.items()
        ]
