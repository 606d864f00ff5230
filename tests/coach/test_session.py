"""The coach follows the game in memory, with its animations."""

from itertools import islice

import numpy as np
import pytest

from bot.board import GOOGLE_LEVELS, Button, State
from bot.coach.marks import Marks
from bot.coach.reveal import Reveal
from bot.coach.session import MORE, NEXT
from bot.practice.desktop import PracticeDesktop
from calibration.errors import NoBoardError
from tests.support.classic.desktop import ClassicDesktop, Quirks
from tests.support.lesson import Lesson

EASY = GOOGLE_LEVELS["easy"]


def test_each_position_is_given_once_at_rest_until_the_board_goes():
    lesson = Lesson()
    assert lesson.session.comment.advice.state is State.FRESH
    comment = lesson.click((5, 4))
    assert comment.advice.board == lesson.desktop.game.board()
    lesson.desktop.hover(lesson.desktop.grid.centre((0, 0)))
    assert all(lesson.session.comment is comment for _ in islice(lesson.looks, 5))
    lesson.desktop.capture = lambda region: np.zeros((region.height, region.width), np.uint32)
    assert next(lesson.looks) is None
    with pytest.raises(NoBoardError):
        list(lesson.looks)


@pytest.mark.parametrize("seed", range(3))
def test_the_fatal_mine_is_told_from_those_that_go_off_after_it(seed):
    lesson = Lesson(seed=seed)
    lesson.click((5, 4))
    board, fatal = lesson.desktop.game.board(), max(lesson.desktop.game.mines)
    review = lesson.click(fatal).review
    assert (review.tile, review.before.board) == (fatal, board)


def test_a_pointer_that_never_rests_does_not_hold_the_advice_back():
    lesson = Lesson()
    desktop, tile = lesson.desktop, lesson.click((5, 4)).advice.tile
    sleep = desktop.sleep

    def restless(seconds):
        sleep(seconds)
        desktop.hover(desktop.grid.centre((int(desktop.now() * 60) % 10, 0)))

    desktop.sleep, start = restless, desktop.now()
    assert lesson.click(tile).advice.board == desktop.game.board()
    assert desktop.now() - start < 1.5


def test_a_tile_that_is_being_pressed_gets_no_comment_of_its_own():
    desktop = ClassicDesktop(Quirks(press_seconds=0.4))
    desktop.game.dig((5, 4))
    lesson = Lesson(desktop=desktop)
    tile = lesson.session.comment.advice.tile
    assert lesson.click(tile).advice.board[tile].number is not None


def test_a_closing_animation_is_seldom_looked_at_but_the_next_game_is_seen():
    lesson = Lesson()
    lesson.click((5, 4))
    desktop, captures = lesson.desktop, []
    lost, start, capture = lesson.click(max(desktop.game.mines)), desktop.now(), desktop.capture
    desktop.capture = lambda region: captures.append(region) or capture(region)
    while desktop.now() < start + 2:
        assert next(lesson.looks) and lesson.session.comment is lost
    assert len(captures) < 25
    desktop.press_key("r")
    next(lesson.looks)
    assert lesson.session.comment.advice.state is State.FRESH


def test_with_nothing_revealed_it_is_silent_until_asked_or_until_the_end():
    lesson = Lesson(reveal=Reveal.NONE)
    session = lesson.session
    comment = lesson.click((5, 4))
    assert not comment.words(session.reveal) and session.panels == [("", Marks())]
    lost = lesson.click(min(comment.advice.analysis.mines))
    assert lost.words(session.reveal)[0].startswith("A mistake")
    assert session.panels[0].text.startswith("A mistake: the tile in the red frame")


def test_the_review_stays_when_the_score_card_comes_up():
    lesson = Lesson()
    lost = lesson.click(min(lesson.click((5, 4)).advice.analysis.mines))
    assert next(lesson.looks).is_in_view
    lesson.desktop.sleep(30)
    assert not next(lesson.looks).is_in_view and lesson.session.comment is lost


def test_the_next_step_goes_round():
    lesson = Lesson()
    lesson.click((5, 4))
    first, second, *rest = lesson.session.panels
    lesson.session.ask(NEXT)
    assert lesson.session.panels == [second, *rest, first]


def test_a_fatal_mine_that_was_not_seen_can_be_picked_by_its_letter():
    desktop = PracticeDesktop(EASY, seed=1)
    desktop.click(desktop.grid.centre((5, 4)), Button.DIG)
    desktop.click(desktop.grid.centre(max(desktop.game.mines)), Button.DIG)
    desktop.sleep(1)
    session = Lesson(desktop=desktop).session
    candidates = session.comment.review.candidates
    session.ask("?")
    session.ask("b")
    assert session.comment.review.tile == session.panels[0].marks.fatal == candidates["B"]


def test_more_is_revealed_for_one_move_only():
    lesson = Lesson(reveal=Reveal.NUDGE)
    advice = lesson.click((5, 4)).advice
    lesson.session.ask(MORE)
    assert lesson.session.reveal is Reveal.PATTERN
    lesson.click(advice.tile)
    assert lesson.session.reveal is Reveal.NUDGE


@pytest.mark.parametrize("reveal", list(Reveal)[1:])
def test_the_pointer_waits_for_the_users_hand_and_gives_away_no_more_than_the_words(reveal):
    desktop, moves = PracticeDesktop(EASY, seed=1), []
    desktop.click(desktop.grid.centre((5, 4)), Button.DIG)
    desktop.sleep(2)
    desktop.move, desktop.click, desktop.take_pointer = moves.append, None, lambda: False
    lesson = Lesson(desktop=desktop, reveal=reveal, point=True)
    assert not moves
    desktop.take_pointer = lambda: True
    list(islice(lesson.looks, 3))
    advice = lesson.session.comment.advice
    (tile,) = (at for at, _ in advice.board.tiles() if [desktop.grid.centre(at)] == moves)
    if reveal in (Reveal.MOVE, Reveal.ALL):
        assert tile == advice.tile
    else:
        assert advice.board[tile].number is not None
