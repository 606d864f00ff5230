"""Coaches the game on the screen: follows it, comments, and marks or points at the move."""

from collections.abc import Iterator
from typing import Protocol

from bot.board import State
from bot.coach.commentary import Comment, Commentator
from bot.coach.following import Follower, Sighting
from bot.coach.marks import Marks
from bot.coach.pointing import point_at, tile_to_point_at
from bot.coach.reveal import Reveal
from bot.desktop.ports import Desktop
from bot.errors import InputError


class MarkDisplay(Protocol):
    """Marks on the game itself."""

    @property
    def desktop(self) -> Desktop:
        """The desktop as it looks without the marks."""

    def show(self, sighting: Sighting, marks: Marks) -> None: ...

    def clear(self) -> None: ...


class CoachSession:
    """`comment` is about the game as it last was at rest, or says why it cannot be."""

    def __init__(
        self,
        desktop: Desktop,
        reveal: Reveal,
        *,
        mines: int | None = None,
        overlay: MarkDisplay | None = None,
        point: bool = False,
    ) -> None:
        self._desktop, self._overlay, self._point = desktop, overlay, point
        self._commentator = Commentator(mines)
        self.reveal = self._first_reveal = reveal
        self.comment: Comment | InputError | None = None
        self.is_pointer_due = False
        self._marks = Marks()

    @property
    def has_marks(self) -> bool:
        return self._overlay is not None and self._marks != Marks()

    def looks(
        self, *, wait: float, choice: int = 1, one_position: bool = False
    ) -> Iterator[Sighting | None]:
        """Yields many times a second; with `one_position`, until the user has made a move.

        It is None while no board is in view. After `wait` seconds of that, raises NoBoardError.
        """
        overlay, last = self._overlay, None
        follower = Follower(overlay.desktop if overlay else self._desktop, wait=wait, choice=choice)
        for sighting in follower.sightings():
            if sighting:
                seen = sighting.situation
                position = seen.state, seen.board, seen.state is State.FRESH and seen.start
                if position != last:
                    if last and one_position:
                        return
                    self._comment_on(sighting)
                last = position
                self._show_on_the_game(sighting)
            elif overlay:
                overlay.clear()
            yield sighting

    def reveal_more(self) -> None:
        """It holds for as long as the move stays the same."""
        self._set_reveal(self.reveal.more)

    def _show_on_the_game(self, sighting: Sighting) -> None:
        if self._overlay and self.has_marks:
            self._overlay.show(sighting, self._marks)
        elif self._overlay:
            self._overlay.clear()
        if self.is_pointer_due and isinstance(self.comment, Comment):
            tile = tile_to_point_at(self.comment.advice, self.reveal)
            self.is_pointer_due = bool(tile and not point_at(self._desktop, sighting, tile))

    def _comment_on(self, sighting: Sighting) -> None:
        before = self.comment
        try:
            self.comment = now = self._commentator.comment(sighting.situation)
            same_move = isinstance(before, Comment) and before.advice.tile == now.advice.tile
        except InputError as error:  # One misread picture must not end the watch.
            self.comment, same_move = error, False
        self._set_reveal(self.reveal if same_move else self._first_reveal)

    def _set_reveal(self, reveal: Reveal) -> None:
        self.reveal, self._marks, self.is_pointer_due = reveal, Marks(), False
        if isinstance(self.comment, Comment) and not self.comment.advice.state.is_over:
            self._marks, self.is_pointer_due = self.comment.marks(reveal), self._point
