"""The marks are painted over the game in memory, a little late, as a real screen does."""

from itertools import islice

import numpy as np
import pytest
from PIL import Image, ImageFilter

from bot.board import GOOGLE_LEVELS, Button, State
from bot.coach.following import Follower
from bot.coach.marks import Marks
from bot.coach.reveal import Reveal
from bot.desktop.placement import MonitorPlacement
from bot.looks import read_picture
from bot.overlay.marked_monitor import MarkedMonitor
from bot.overlay.overlay import Overlay
from bot.overlay.window import NoOverlayError
from bot.practice.desktop import PracticeDesktop
from calibration.pixels import from_image, to_image
from tests.support.lesson import Lesson, Windows

LAG_SECONDS = 0.04


class Screen:
    """A monitor with a window over it."""

    def __init__(self, desktop):
        self._desktop, self.bounds, self.shown = desktop, desktop.bounds, []
        self.marked = MarkedMonitor(desktop, self, MonitorPlacement(self.bounds, 1), self._show)

    def _show(self, picture, area):
        self.shown.append((self._desktop.now() + LAG_SECONDS, picture.copy(), area))

    def capture(self, region):
        image = to_image(self._desktop.capture(region))
        for _, picture, area in [it for it in self.shown if it[0] <= self._desktop.now()][-1:]:
            image.paste(picture, area.within(region)[:2], picture)
        return from_image(image) | np.uint32(0xFF000000)  # As many screens give it.

    def marked_pixels(self):
        return np.count_nonzero(colours(self, self.bounds) != colours(self._desktop, self.bounds))


def colours(monitor, region):
    return monitor.capture(region) & 0xFFFFFF


@pytest.fixture
def game():
    desktop = PracticeDesktop(GOOGLE_LEVELS["easy"], seed=1, no_guess=True, scale=0.6)
    desktop.click(desktop.grid.centre((5, 4)), Button.DIG)
    desktop.sleep(2)
    return desktop


def over(monitor):
    return lambda desktop: Overlay(desktop, [monitor], Windows())


def with_marks(desktop, reveal=Reveal.ALL):
    screen = Screen(desktop)
    return screen, Lesson(desktop=desktop, reveal=reveal, display=over(screen.marked))


@pytest.mark.parametrize("reveal", list(Reveal)[1:])
def test_a_capture_is_the_same_with_the_marks_and_without(game, reveal):
    screen, lesson = with_marks(game, reveal)
    assert screen.marked_pixels() > 50
    assert (colours(screen.marked, game.bounds) == colours(game, game.bounds)).all()
    # Another program, which knows nothing of the marks, reads the same board too.
    board = read_picture(screen.capture(game.bounds)).shot.board
    assert board == lesson.session.comment.advice.board == game.game.board()


def test_putting_the_marks_up_is_not_taken_for_a_change_of_the_board(game):
    screen, lesson = with_marks(game)
    list(islice(lesson.looks, 3))
    assert len(screen.shown) == 1


def test_the_marks_stay_while_the_pointer_passes_over_them(game):
    screen, lesson = with_marks(game)
    for tile in lesson.session.comment.advice.analysis.safe:
        game.hover(game.grid.centre(tile))
        game.sleep(0.1)
        assert (colours(screen.marked, game.field) == colours(game, game.field)).all()
    assert len(screen.shown) == 1


def test_a_game_with_marks_on_every_certain_tile_is_read_rightly_to_its_end(game):
    screen, lesson = with_marks(game)
    advice = lesson.session.comment.advice
    advice = lesson.click(min(advice.analysis.mines), Button.FLAG).advice
    while not advice.state.is_over:
        assert advice.board == game.game.board()
        advice = lesson.click(advice.tile).advice
    assert advice.state is State.WON and not screen.shown[-1][1].getbbox()


def test_after_a_loss_the_fatal_tile_and_its_proof_are_drawn(game):
    screen, lesson = with_marks(game, Reveal.NONE)
    assert not screen.shown
    fatal = min(lesson.session.comment.advice.analysis.mines)
    assert lesson.click(fatal).review.tile == fatal
    assert lesson.session.panels[0].marks.mines >= {fatal}
    assert any(screen.shown and screen.shown[-1][1].getbbox() for _ in islice(lesson.looks, 5))


def test_the_marks_follow_a_board_that_moves(game):
    screen, lesson = with_marks(game)
    comment, game.origin = lesson.session.comment, (13, 41)
    next(lesson.looks)
    assert screen.shown[-1][2] == game.field and lesson.session.comment is comment
    assert screen.shown[-1][1].tobytes() == screen.shown[0][1].tobytes()


def test_the_marks_go_with_the_board_and_come_back_with_it(game):
    screen, lesson = with_marks(game)
    origin, game.origin = game.origin, (2000, 2000)
    assert next(lesson.looks) is None and not screen.marked_pixels()
    game.origin = origin
    assert next(lesson.looks) and screen.marked_pixels()


def test_a_compositor_that_shades_the_board_is_explained(game):
    screen = Screen(game)
    show = screen.marked._show

    def with_shadow(picture, area):
        shadow = Image.new("RGBA", picture.size, (0, 0, 0, 150 if picture.getbbox() else 0))
        show(Image.alpha_composite(shadow, picture), area)

    screen.marked._show = with_shadow
    lesson = Lesson(desktop=game, display=over(screen.marked))
    with pytest.raises(NoOverlayError, match=r"shades.*--point"):
        list(islice(lesson.looks, 50))


def test_the_window_is_placed_in_the_pointers_units(game):
    areas, area = [], game.bounds._replace(left=-500, width=game.bounds.width // 2)
    marked = MarkedMonitor(game, game, MonitorPlacement(area, 2), lambda _, at: areas.append(at))
    marked.draw(Marks(guess=(0, 0)), game.game.board(), next(Follower(game, wait=1).sightings()))
    assert areas == [(-480, 33, 135, 108)]


def test_marks_that_a_capture_blurs_are_not_taken_for_a_change_either(game):
    class Retina(Screen):
        def _show(self, picture, area):
            super()._show(
                picture.convert("RGBa").filter(ImageFilter.BoxBlur(0.3)).convert("RGBA"), area
            )

    screen = Retina(game)
    placement = MonitorPlacement(screen.bounds, 1)
    marked = MarkedMonitor(game, screen, placement, screen._show, may_blur=True)
    lesson = Lesson(desktop=game, reveal=Reveal.ALL, display=over(marked))
    list(islice(lesson.looks, 3))
    assert len(screen.shown) == 1 and screen.marked_pixels() > 50
