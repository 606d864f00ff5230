"""Coaches the game on the screen: follows it, comments, and shows or points at the move."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from bot.board import Board, State, Tile
from bot.coach.commentary import Comment, Commentator
from bot.coach.following import Follower, Sighting
from bot.coach.marks import Marks
from bot.coach.panels import Panel
from bot.coach.pointing import point_at, tile_to_point_at
from bot.coach.reveal import Reveal
from bot.desktop.ports import Desktop
from bot.errors import InputError

MORE, NEXT = "More", "Next step"

_TIME_TO_MOVE_A_WINDOW = 20  # Seconds. Where the desktop places ours, it may open over the game.


class Offer(NamedTuple):
    """What to show now, and what the user can ask for."""

    panel: Panel
    board: Board
    """The position that the panel is about."""
    requests: tuple[str, ...]


class Display(Protocol):
    """Shows the coach where the user is looking."""

    @property
    def desktop(self) -> Desktop:
        """The desktop as it looks without the marks."""

    def show(self, sighting: Sighting, offer: Offer) -> None: ...

    def clear(self) -> None: ...

    def requests(self) -> Sequence[str]:
        """Those that the user has made since the last call."""


class CoachSession:
    """`comment` is about the game as it last was at rest, or says why it cannot be."""

    def __init__(
        self,
        desktop: Desktop,
        reveal: Reveal,
        *,
        mines: int | None = None,
        display: Display | None = None,
        point: bool = False,
    ) -> None:
        self._desktop, self._display, self._point = desktop, display, point
        self._commentator = Commentator(mines)
        self.reveal = self._first_reveal = reveal
        self.comment: Comment | InputError | None = None
        self.is_pointer_due = False
        self.panels = [Panel("", Marks())]
        """The one on display is first."""

    def looks(
        self, *, wait: float, choice: int = 1, one_position: bool = False
    ) -> Iterator[Sighting | None]:
        """Yields many times a second; with `one_position`, until the user has made a move.

        It is None while no board is in view. After `wait` seconds of that, raises NoBoardError.
        """
        display, last = self._display, None
        follower = Follower(display.desktop if display else self._desktop, wait=wait, choice=choice)
        for sighting in follower.sightings():
            for request in display.requests() if display else ():
                self.ask(request)
            if sighting:
                seen = sighting.situation
                position = seen.state, seen.board, seen.state is State.FRESH and seen.start
                if last and one_position:
                    if position != last and not _is_more_hidden(seen.board, last[1]):
                        return
                elif position != last:
                    self._comment_on(sighting)
                    last = position
                    if display and one_position:
                        follower.wait = _TIME_TO_MOVE_A_WINDOW
                self._show_on_the_game(sighting)
            elif display:
                display.clear()
            yield sighting

    def ask(self, request: str) -> None:
        """MORE holds while the move stays the same. Else it is NEXT, or a fatal mine's letter."""
        comment = self.comment
        if request == MORE:
            self._set_reveal(self.reveal.more)
        elif request == NEXT:
            self.panels = self.panels[1:] + self.panels[:1]
        elif isinstance(comment, Comment) and comment.review and comment.review.picked(request):
            self.comment = replace(comment, review=comment.review.picked(request))
            self._set_reveal(self.reveal)

    def _offer(self, sighting: Sighting) -> Offer:
        if not isinstance(comment := self.comment, Comment):
            return Offer(self.panels[0], sighting.situation.board, ())
        has_more = self.reveal is not Reveal.ALL and not comment.advice.state.is_over
        requests = [MORE] * has_more + [NEXT] * (len(self.panels) > 1)
        requests += comment.review.candidates if comment.review else ()
        return Offer(self.panels[0], comment.position.board, tuple(requests))

    def _show_on_the_game(self, sighting: Sighting) -> None:
        if self._display:
            self._display.show(sighting, self._offer(sighting))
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
        self.reveal, self.is_pointer_due = reveal, False
        if isinstance(self.comment, Comment):
            self.panels = self.comment.panels(reveal)
            self.is_pointer_due = self._point and not self.comment.advice.state.is_over
        else:
            self.panels = [Panel(str(self.comment or ""), Marks())]


def _is_more_hidden(now: Board, before: Board) -> bool:
    return len(now.find(Tile.UNKNOWN)) > len(before.find(Tile.UNKNOWN))
