"""The caption, and the ordinary window that stands in for it, on the game in memory."""

from itertools import islice

import pytest

from bot.board import Board
from bot.coach.marks import Marks
from bot.coach.panels import Panel
from bot.coach.reveal import Reveal
from bot.coach.session import MORE, NEXT, Offer
from bot.overlay.caption import beside
from bot.overlay.overlay import BoardWindow
from calibration.geometry import Region
from tests.support.lesson import Lesson, Windows

OFFER = Offer(Panel("word " * 80, Marks(guess=(0, 0))), Board(("###",) * 3), (MORE, NEXT))
SCREEN = Region(-1366, 0, 1366, 768)


@pytest.mark.parametrize(
    "game",
    [(-1366, 0, 680, 640), (-680, 128, 680, 640), (-1020, 100, 680, 640), (-1366, 0, 1366, 500)],
)
@pytest.mark.parametrize("with_board", [False, True])
def test_it_lies_on_the_screen_and_clear_of_the_game(game, with_board):
    caption, place = beside(OFFER, Region(*game), SCREEN, with_board=with_board)
    assert SCREEN.encloses(place) and not place.clipped(Region(*game)).area
    assert caption.request_at(caption.buttons[NEXT].centre) == NEXT
    assert caption.request_at((place.width // 2, place.height - 2)) is None


def test_it_would_rather_be_absent_than_cover_the_game():
    assert beside(OFFER, SCREEN, SCREEN, with_board=False) is None


def test_an_ordinary_window_shows_the_board_and_takes_requests():
    windows = Windows()
    lesson = Lesson(reveal=Reveal.NONE, display=lambda desktop: BoardWindow(desktop, 15, windows))
    lesson.click((5, 4))
    silent = windows.caption
    for _ in range(3):
        windows.pending.append((30, 20))
        list(islice(lesson.looks, 1))
    assert lesson.session.reveal is Reveal.MOVE and windows.place is None
    assert windows.caption.height > silent.height > 8 * 20
    size, lesson.desktop.origin = windows.caption.size, (2000, 2000)
    assert next(lesson.looks) is None and windows.caption.size == size
