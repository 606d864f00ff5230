"""Where one game ends and another begins, and the line that each one gets."""

from contextlib import suppress

import numpy as np
import pytest

from bot.board import GOOGLE_LEVELS, Button, Level, State, Tile
from bot.errors import DesktopError
from bot.player.events import Finished, LoopBegan, Stepped
from bot.player.session import Options, Session
from bot.practice.desktop import PracticeDesktop
from bot.tracking.notices import Noted
from bot.tracking.search import BoardSearch, WantedBoard
from calibration.errors import NoBoardError
from tests.support.referee import play_refereed
from tests.support.solution import solution_of
from tests.support.watched import Watched

EASY, MEDIUM, HARD = GOOGLE_LEVELS.values()


def lines_of(desktop, games=1, *, midway=None, options=None):
    """Play, and let `midway` happen once, in mid-game, at a moment with no click to send."""
    lines, surprises = [], [midway] if midway else []

    def listen(event):
        if isinstance(event, Finished):
            lines.append((event.result.value, event.columns))
        elif isinstance(event, Stepped) and len(desktop.clicks) > 12 and not event.decision.actions:
            while surprises:
                surprises.pop()()
                desktop.sleep(0.1)

    with suppress(NoBoardError):
        Session(desktop, options or Options(), listen).play(games)
    assert not surprises
    return lines


def lose(desktop):
    desktop.by_user(min(desktop.game.mines))


def ended_game(desktop, seconds):
    desktop.by_user((5, 4))
    lose(desktop)
    desktop.sleep(seconds)
    return desktop


@pytest.mark.parametrize("level", [EASY, HARD], ids=["another level", "a restart"])
def test_a_game_that_is_replaced_is_interrupted_and_the_new_one_left_alone(level):
    desktop = Watched(HARD)
    assert lines_of(desktop, midway=lambda: desktop.choose(level)) == [("interrupted", 24)]
    assert desktop.game.state is State.FRESH


def test_the_new_game_is_played_if_another_was_asked_for():
    desktop = Watched(HARD)
    lines = lines_of(desktop, 2, midway=lambda: desktop.choose(EASY))
    assert lines == [("interrupted", 24), ("won", 10)]


@pytest.mark.parametrize("then_lost", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_a_new_game_that_is_begun_between_two_frames_gets_its_own_line(seed, then_lost):
    desktop = Watched(MEDIUM, seed=seed)

    def stray_clicks():
        desktop.choose(MEDIUM)
        desktop.by_user((9, 7))
        if then_lost:
            lose(desktop)
        desktop.sleep(1.2)
        desktop.clicks.append("no more")

    second = ("lost" if then_lost else "interrupted", 18)
    assert lines_of(desktop, midway=stray_clicks) == [("interrupted", 18), second]
    assert desktop.clicks[-1] == "no more"


def test_a_game_whose_board_goes_away_gets_a_line():
    desktop = Watched(MEDIUM)
    hide = lambda: setattr(desktop, "see", lambda pixels: pixels * 0)  # noqa: E731
    assert lines_of(desktop, midway=hide) == [("interrupted", 18)]


@pytest.mark.parametrize("level", [Level(10, 8, 1), Level(10, 8, 2), Level(12, 9, 1)], ids=str)
@pytest.mark.parametrize("seed", range(8))
def test_a_win_by_the_first_click_is_one_game(level, seed):
    desktop = Watched(level, seed=seed)
    options = Options(wanted=WantedBoard(size=(level.columns, level.rows)))
    assert lines_of(desktop, options=options) == [("won", level.columns)]
    assert [game.state for game in desktop.games] == [State.WON]


@pytest.mark.parametrize("seconds", [1.5, 60], ids=["ending", "score card"])
def test_a_finished_game_that_ignores_the_pointer_gets_no_key_and_at_most_two_clicks(seconds):
    desktop = ended_game(Watched(EASY), seconds)
    desktop.button_down = lambda *_: None
    desktop.press_key = pytest.fail
    with pytest.raises(DesktopError, match="by hand"):
        Session(desktop, Options()).play_game()
    assert 1 <= len(desktop.clicks) <= 2  # One for the score card, and one on its button.


def test_a_key_that_does_nothing_is_tried_once_and_the_mouse_restarts():
    desktop, keys = Watched(EASY), []
    desktop.press_key = keys.append
    assert lines_of(desktop, 3) == [("won", 10)] * 3
    assert keys == ["r"] and len(desktop.games) == 3


def test_a_tile_that_ignores_clicks_is_named():
    desktop = Watched(EASY, seed=1)
    press, deaf = desktop.button_down, []

    def ignore_one_tile(point, button):
        tile = next(at for at in desktop.game.neighbours if desktop.grid.centre(at) == point)
        if desktop.game.mines and not deaf and beyond_floods(desktop.game, tile):
            deaf.append(tile)
        if tile not in deaf:
            press(point, Button.DIG)

    desktop.button_down = ignore_one_tile
    with pytest.raises(NoBoardError, match="Clicks do not open") as error:
        Session(desktop, Options()).play_game()
    assert "column {}, row {}.".format(*deaf[0]) in str(error.value)


def beyond_floods(game, tile):
    solution = solution_of(game)
    return all(solution[other].number != 0 for other in (tile, *game.neighbours[tile]))


def test_a_loss_by_the_user_during_a_pause_is_not_blamed_on_a_safe_move():
    desktop, lines = Watched(MEDIUM), []

    def pause_and_lose(event):
        if isinstance(event, Stepped) and len(desktop.clicks) > 12 and not lines:
            lines.append(desktop.now())
            desktop.paused = True
            lose(desktop)
            desktop.sleep(2)
        elif isinstance(event, Noted) and "Paused" in event.text:
            desktop.paused = False

    finished = Session(desktop, Options(), pause_and_lose).play_game()
    assert (finished.result.value, finished.misjudged) == ("lost", False)


def test_a_board_that_was_passed_over_is_not_taken_when_both_move():
    large, small = Watched(MEDIUM, size=(620, 640)), Watched(EASY, size=(620, 640))
    screen = Watched(EASY, size=(1240, 640))
    screen.capture = lambda region: np.hstack([it.capture(it.bounds) for it in (large, small)])
    search = BoardSearch(screen, lambda _: None, WantedBoard(choice=2))
    assert search.wait_for(0).shot.board.columns == 10
    large.origin = small.origin = (40, 90)
    assert search.wait_for(0).shot.board.columns == 10
    large.origin, small.origin = (40, 30), (5000, 0)
    with pytest.raises(NoBoardError, match="has gone"):
        search.wait_for(0)


@pytest.mark.parametrize("flags", [3, 7])
def test_the_last_games_counter_on_the_first_picture_of_a_new_one_is_no_total(flags):
    last_game, desktop = Watched(EASY), Watched(EASY)
    for column in range(flags):
        last_game.by_user((column, 0), Button.FLAG)
    last_game.sleep(1)
    header = slice(desktop.field.top)

    def with_the_old_header_once(pixels):
        pixels[header], desktop.see = last_game.capture(last_game.bounds)[header], None
        return pixels

    desktop.see, events = with_the_old_header_once, []
    finished = Session(desktop, Options(), events.append).play_game()
    totals = [event.setup.total.count for event in events if isinstance(event, LoopBegan)]
    assert totals == [10 - flags, 10] and finished.result.value == "won"


@pytest.mark.parametrize("mines", [10, 13])
@pytest.mark.parametrize("is_begun", [False, True])
@pytest.mark.parametrize("flown", [0.02, 0.05, 0.2, 0.6])
def test_a_flag_that_flies_off_on_a_stalled_page_is_not_counted(mines, is_begun, flown):
    desktop = PracticeDesktop(Level(10, 8, mines), scale=0.6, no_guess=True)
    if is_begun:
        desktop.click(desktop.grid.centre((5, 4)), Button.DIG)
    flagged = desktop.grid.centre(max(desktop.game.board().find(Tile.COVERED)))
    for seconds in 2, flown:
        desktop.click(flagged, Button.FLAG)
        desktop.sleep(seconds)
    desktop.stall(0.3)
    (finished,) = play_refereed(desktop)
    assert (finished.result.value, finished.guesses) == ("won", 0)
