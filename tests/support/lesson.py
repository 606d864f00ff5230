"""A coach that watches a game in memory."""

from itertools import islice

from bot.board import GOOGLE_LEVELS, Button
from bot.coach.reveal import Reveal
from bot.coach.session import CoachSession
from bot.practice.desktop import PracticeDesktop

EASY = GOOGLE_LEVELS["easy"]


class Windows:
    """Keeps the last caption, and hands on the `pending` clicks."""

    def __init__(self):
        self.caption, self.place, self.pending = None, None, []

    def show_caption(self, picture, place):
        self.caption, self.place = picture, place

    def clicks(self):
        clicks, self.pending = self.pending, []
        return clicks


class Lesson:
    """`display` makes one for the desktop."""

    def __init__(
        self, level=EASY, seed=1, reveal=Reveal.MOVE, desktop=None, display=None, **options
    ):
        self.desktop = desktop or PracticeDesktop(level, seed=seed, no_guess=True)
        display = display and display(self.desktop)
        self.session = CoachSession(self.desktop, reveal, display=display, **options)
        self.looks = self.session.looks(wait=1)
        next(self.looks)

    def click(self, tile, button=Button.DIG):
        """Returns the next comment."""
        before = self.session.comment
        self.desktop.click(self.desktop.grid.centre(tile), button)
        assert any(self.session.comment is not before for _ in islice(self.looks, 50))
        return self.session.comment
