"""The coach and the player both follow a change of level, at the same corner of the screen."""

from itertools import islice

import pytest

from bot.board import Level, State
from bot.player.events import Finished, Result
from bot.player.session import Options, Session
from bot.practice.desktop import PracticeDesktop
from tests.support.classic.desktop import ClassicDesktop, Quirks
from tests.support.lesson import Lesson

SCREEN = 640, 480
CHANGES = {
    "google": ["easy", "hard", "12x10/16", "medium", "easy"],
    "classic": ["beginner", "intermediate", "beginner", "14x11/18", "11x8/9"],
}


def desktop_for(look, level):
    if look == "google":
        return PracticeDesktop(level, no_guess=True, scale=0.6, size=SCREEN)
    return ClassicDesktop(Quirks(), level=level, size=SCREEN)


@pytest.mark.parametrize("is_begun", [False, True])
@pytest.mark.parametrize("look", CHANGES)
def test_the_coach_follows(look, is_begun):
    first, *others = map(Level.parse, CHANGES[look])
    lesson = Lesson(desktop=desktop_for(look, first))
    for level in others:
        if is_begun:
            board = lesson.desktop.game.level
            assert lesson.click((board.columns // 2, board.rows // 2)).advice.state is State.PLAYING
        lesson.desktop.choose(level)
        list(islice(lesson.looks, 8))
        advice = lesson.session.comment.advice
        assert (advice.board.columns, advice.board.rows) == (level.columns, level.rows)
        assert advice.state is State.FRESH


@pytest.mark.parametrize("look", CHANGES)
def test_the_player_follows(look):
    levels = list(map(Level.parse, CHANGES[look]))
    desktop, games = desktop_for(look, levels[0]), []

    def listen(event):
        if isinstance(event, Finished):
            games.append((event.result, event.columns, event.rows))
            desktop.choose(levels[len(games) % len(levels)])
            desktop.sleep(0.1)

    Session(desktop, Options(), listen).play(len(levels))
    assert games == [(Result.WON, level.columns, level.rows) for level in levels]
