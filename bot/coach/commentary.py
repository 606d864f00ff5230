"""Advice on a game in progress, and a look back when it is over."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.board import Board, State, Tile
from bot.coach.advice import Advice
from bot.coach.boards import numbers_after_a_win, numbers_of, opened_since, with_tiles
from bot.coach.judgement import Judgement
from bot.coach.move_log import MoveLog
from bot.coach.panels import Panel, hint_panels
from bot.coach.reveal import Reveal
from bot.coach.review import Review, review_loss
from bot.coach.review_words import review_panels, review_words
from bot.coach.situation import Situation
from bot.coach.tally import Tally
from bot.coach.words import words
from bot.errors import InputError
from bot.solver.totals import with_surer_total
from bot.tracking.same_game import continuity


@dataclass(frozen=True, eq=False)
class Comment:
    """All that there is to say of one situation."""

    advice: Advice
    notes: tuple[str, ...] = ()
    review: Review | None = None
    log: MoveLog | None = None
    """The same one for every position of a game that is seen in play. It has no fatal move."""

    @property
    def position(self) -> Advice:
        """What the words are about: after a loss, the position before it."""
        return self.review.before if self.review else self.advice

    @property
    def moves(self) -> tuple[Judgement, ...]:
        return *(self.log.moves if self.log else ()), *filter(None, [self.review])

    @property
    def tally(self) -> Tally | None:
        """Only for a finished game that was seen in play."""
        return Tally.of(self.moves) if self.log and self.advice.state.is_over else None

    def revises(self, other: "Comment | None") -> bool:
        """Whether it is about the same loss again, now that the user has picked the fatal tile."""
        return other is not None and other.advice is self.advice

    def words(self, reveal: Reveal) -> list[str]:
        said = review_words(self.review) if self.review else words(self.advice, reveal)
        return [*said, *self._afterword()] if said else []

    def panels(self, reveal: Reveal) -> list[Panel]:
        first, *rest = (
            review_panels(self.review) if self.review else hint_panels(self.advice, reveal)
        )
        return [first._replace(text="\n".join([first.text, *self._afterword()]).strip()), *rest]

    def as_json(self) -> dict[str, object]:
        ending = {"review": self.review, "summary": self.tally}
        return self.advice.as_json() | {key: it.as_json() for key, it in ending.items() if it}

    def _afterword(self) -> list[str]:
        return [*([self.tally.words()] if self.tally else []), *self.notes]


class Commentator:
    """Follows one game after another."""

    def __init__(self, mines: int | None = None) -> None:
        self._mines = mines
        self._in_play: Advice | None = None
        """The last position of this game that could be read in full."""
        self._log = MoveLog(mines)

    def comment(self, situation: Situation) -> Comment:
        """Raises InputError if the position is impossible, and then carries on as before."""
        in_play = self._in_play
        if in_play and not continuity(in_play, situation).is_same_game:
            in_play = None
        if in_play:
            # A counter that proved the total before there were many flags may now leave doubt.
            board = with_surer_total(in_play.board, situation.board)
            situation = replace(situation, board=board)
        advice = situation.advice(self._mines)
        if situation.state.is_over:
            was_begun = in_play and in_play.state is State.PLAYING
            return self._look_back(situation, advice, in_play if was_begun else None)
        if situation.board.find(Tile.UNKNOWN):
            return Comment(advice, situation.notes)
        if in_play:
            self._add_moves(in_play, advice.board)
        else:
            self._log = MoveLog(self._mines)
        self._in_play = advice
        return Comment(advice, situation.notes, log=self._log)

    def _add_moves(self, before: Advice, after: Board) -> None:
        self._log.latest = before
        with suppress(InputError):  # A misread position proves nothing about the player.
            self._log.add_between(before.board, after)

    def _look_back(self, ended: Situation, advice: Advice, in_play: Advice | None) -> Comment:
        self._in_play = None
        review = self._review(ended, in_play) if ended.state is State.LOST else None
        if in_play and review:
            self._add_moves(in_play, review.before.board)
        elif in_play and ended.state is State.WON:
            self._add_moves(in_play, _cleared(in_play, ended.board))
        return Comment(advice, ended.notes, review, self._log if in_play else None)

    def _review(self, lost: Situation, in_play: Advice | None) -> Review | None:
        """Explosions can be misread as numbers, so do without those if they cannot be true."""
        attempts = [lost]
        if in_play:
            mines = dict.fromkeys(lost.board.find(Tile.MINE), Tile.MINE)
            changes = opened_since(in_play.board, lost.board) | mines, mines
            attempts = [replace(lost, board=with_tiles(in_play.board, it)) for it in changes]
        for attempt in attempts:
            with suppress(InputError):
                return review_loss(attempt, self._mines)
        return None


def _cleared(in_play: Advice, won: Board) -> Board:
    """The board with every number of the win. If that is hidden or misread, the one before it."""
    numbers = numbers_after_a_win(won)
    mines = won.columns * won.rows - len(numbers)
    agrees = numbers_of(in_play.board).items() <= numbers.items() and in_play.total in (None, mines)
    if won.find(Tile.UNKNOWN) or not agrees:
        return in_play.board
    return with_tiles(in_play.board, {at: Tile.showing(it) for at, it in numbers.items()})
