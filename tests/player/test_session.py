import gc
import weakref
from itertools import pairwise

import numpy as np
import pytest

from bot.board import GOOGLE_LEVELS, Button, Level, State, Tile
from bot.errors import InputError, StoppedError
from bot.player.events import Finished, Result, Stepped
from bot.player.moves import Flagging, Guessing
from bot.player.retries import ContradictionError, PointerUnseenError
from bot.player.session import Options, Session
from bot.practice.desktop import PracticeDesktop
from bot.practice.paint import art
from bot.practice.paint.looks import DARK, LIGHT
from bot.tracking.notices import Noted, Searching
from bot.tracking.search import WantedBoard
from calibration.errors import HiddenBoardError, NoBoardError
from calibration.google.locate import find_boards
from calibration.pixels import from_image, to_image
from calibration.profile import Profile
from tests.support.pictures import tinted
from tests.support.referee import Referee, play_refereed
from tests.support.watched import Watched

EASY, MEDIUM, HARD = GOOGLE_LEVELS.values()
NEEDS_GUESSES = Level(10, 8, 26)


def assert_won(desktop, options=None):
    (finished,) = play_refereed(desktop, options)
    assert (finished.result, finished.guesses) == (Result.WON, 0)
    return finished


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("level", [EASY, MEDIUM, HARD], ids=str)
def test_no_guess_boards_are_won_with_digs_alone_and_no_misread(level, seed):
    desktop = Watched(level, seed=seed)
    finished = assert_won(desktop)
    assert desktop.clicks[0][0] == desktop.grid.centre((level.columns // 2, level.rows // 2))
    assert {button for _, button in desktop.clicks} == {Button.DIG}
    assert (finished.columns, finished.rows) == (level.columns, level.rows)
    assert finished.clicks == len(desktop.clicks)


@pytest.mark.parametrize(("scale", "sharp"), [(0.5, False), (0.67, True), (1.1, False), (2, True)])
@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_any_zoom_and_theme_is_played(theme, scale, sharp):
    assert_won(Watched(MEDIUM, scale=scale, sharp=sharp, theme=theme))


def test_in_a_dark_theme_the_pointer_does_not_wait_on_a_digit():
    desktop, steps = Watched(EASY, theme=DARK, tutorial=False), []
    Session(desktop, Options(), steps.append).play_game()
    actions = [step.decision.actions for step in steps if isinstance(step, Stepped)]
    rests = [now[-1] for now, after in pairwise(actions) if now and not after]
    assert len(rests) > 3
    assert [rest.button for rest in rests[2:]] == [None] * (len(rests) - 2)


def test_a_janky_page_is_not_taken_for_one_that_dropped_flags():
    class Janky(Watched):
        def click(self, point, button):
            if len(self.clicks) % 25 == 10:
                self.stall(0.2)
            super().click(point, button)

    desktop, steps = Janky(MEDIUM), []
    Session(desktop, Options(flagging=Flagging.ALL), steps.append).play_game()
    actions = [a for step in steps if isinstance(step, Stepped) for a in step.decision.actions]
    assert [action.button for action in actions].count(None) == 1  # The first proof, no other.


@pytest.mark.parametrize("tint", ["wide gamut", "night light", "washed out"])
def test_a_tinted_screen_is_played(tint):
    def see(pixels):
        return from_image(tinted(to_image(pixels), tint))

    assert_won(Watched(EASY, seed=5, scale=0.6, see=see))


def test_a_custom_grid_takes_its_total_from_the_counter():
    desktop = Watched(Level(13, 11, 23))
    referee = Referee(desktop)
    assert Session(desktop, Options(), referee).play_game().result is Result.WON
    assert {event.setup.total.count for event in referee.events if hasattr(event, "setup")} == {23}


@pytest.mark.parametrize("level", [Level(4, 4, 2), Level(30, 4, 17), Level(4, 30, 17)], ids=str)
def test_the_narrowest_grids_are_played(level):
    assert_won(Watched(level, seed=1))


@pytest.mark.parametrize("choice", [1, 2])
def test_a_grid_that_could_be_part_of_a_level_is_played_only_if_vouched_for(choice):
    level = Level(8, 8, 10)
    with pytest.raises(HiddenBoardError, match="calibrate --manual"):
        Session(Watched(level), Options(wait=1)).play_game()
    assert_won(Watched(level), Options(wanted=WantedBoard(size=(8, 8))))
    desktop = Watched(level)
    profile = Profile(desktop.bounds[2:], find_boards(desktop.capture(desktop.bounds))[0])
    assert_won(desktop, Options(wanted=WantedBoard(choice, profile)))


@pytest.mark.parametrize("seed", range(4))
def test_flags_all_flags_every_mine(seed):
    desktop = Watched(MEDIUM, seed=seed)
    assert_won(desktop, Options(flagging=Flagging.ALL))
    assert set(desktop.game.board().find(Tile.FLAG)) == desktop.game.mines


def test_blind_chords_save_time_on_the_virtual_clock_and_flag_only_mines():
    def seconds(flagging):
        games = [Watched(HARD, seed=seed, scale=0.6) for seed in range(3)]
        total = sum(assert_won(game, Options(flagging=flagging)).seconds for game in games)
        assert all(set(it.game.board().find(Tile.FLAG)) <= it.game.mines for it in games)
        return total

    assert seconds(Flagging.AUTO) < 0.9 * seconds(Flagging.NONE)


@pytest.mark.parametrize(("level", "seed"), [(MEDIUM, 15), (MEDIUM, 27), (EASY, 21), (EASY, 34)])
def test_no_click_follows_a_win_by_chords_on_a_page_that_lags(level, seed):
    class Lagging(Watched):
        def click(self, point, button):
            assert not self.game.state.is_over
            if len(self.clicks) % 20 == 19:
                self.stall(0.08)
            super().click(point, button)

    assert_won(Lagging(level, seed=seed, scale=0.6), Options(flagging=Flagging.AUTO))


def test_chords_save_clicks():
    def clicks(flagging):
        games = [Watched(MEDIUM, seed=seed) for seed in range(3)]
        return sum(assert_won(game, Options(flagging=flagging)).clicks for game in games)

    assert clicks(Flagging.CHORD) < clicks(Flagging.NONE)


def test_games_follow_each_other_after_wins_and_losses():
    results = play_refereed(Watched(Level(10, 8, 22), no_guess=False, scale=0.6), games=8)
    assert {finished.result for finished in results} == {Result.WON, Result.LOST}
    assert not any(finished.misjudged for finished in results)


def test_delay_spaces_the_clicks():
    finished = assert_won(Watched(EASY), Options(delay=0.2))
    assert finished.seconds >= 0.2 * (finished.clicks - 1)


def test_without_leave_to_guess_the_game_is_left_standing():
    desktop = Watched(NEEDS_GUESSES, no_guess=False)
    finished = Session(desktop, Options(Guessing.NEVER)).play_game()
    assert (finished.result, finished.guesses) == (Result.STUCK, 0)
    assert desktop.game.state is State.PLAYING


def test_each_guess_is_asked_about_once_and_then_taken():
    desktop, asked = Watched(NEEDS_GUESSES, no_guess=False), []

    def agree(guess):
        asked.append(guess.position)
        return True

    finished = Session(desktop, Options(Guessing.ASK), ask=agree).play_game()
    assert finished.guesses == len(set(asked)) == len(asked) > 0
    assert all(desktop.game[tile] is not Tile.COVERED for tile in asked)


@pytest.mark.parametrize("flagging", Flagging)
def test_a_half_played_game_with_wrong_flags_is_taken_over(flagging):
    desktop = Watched(MEDIUM, seed=3)
    desktop.by_user((9, 7))
    game = desktop.game
    for tile in game.board().find(Tile.COVERED)[::5]:
        desktop.by_user(tile, Button.FLAG)
    assert set(game.board().find(Tile.FLAG)) - game.mines
    assert_won(desktop, Options(flagging=flagging))
    assert desktop.games == [game]


def test_a_flag_on_the_centre_of_a_fresh_board_is_no_obstacle():
    desktop = Watched(EASY)
    desktop.by_user((5, 4), Button.FLAG)
    desktop.sleep(1)
    assert_won(desktop)


def open_level_menu(desktop):
    menu = art.layout(desktop.game.level, LIGHT).menu_button
    desktop.button_down(
        (desktop.origin[0] + menu.x + 5, desktop.origin[1] + menu.y + 5), Button.DIG
    )
    desktop.sleep(2)


@pytest.mark.parametrize("played", [False, True])
@pytest.mark.parametrize("level", [EASY, HARD], ids=str)
def test_an_open_level_menu_is_closed_and_not_chosen_from(level, played):
    desktop = Watched(level, seed=2)
    if played:
        desktop.by_user((level.columns // 2, level.rows // 2))
    open_level_menu(desktop)
    assert_won(desktop)
    assert [game.level for game in desktop.games] == [level]


def test_the_level_menu_is_closed_where_the_far_corner_is_blank_and_does_not_light_up():
    desktop = Watched(EASY, seed=0)
    desktop.by_user((8, 6))
    assert all(desktop.game[x, y] is Tile.BLANK for x in (7, 8, 9) for y in (5, 6, 7))
    open_level_menu(desktop)
    assert_won(desktop)


@pytest.mark.parametrize("seconds", [1.5, 60], ids=["ending", "score card"])
@pytest.mark.parametrize("won", [True, False])
def test_a_finished_game_is_restarted(won, seconds):
    desktop = Watched(EASY)
    desktop.by_user((5, 4))
    game = desktop.game
    for tile in sorted(game.neighbours.keys() - game.mines if won else [min(game.mines)]):
        if not game.state.is_over:
            desktop.by_user(tile)
    desktop.sleep(seconds)
    assert_won(desktop)
    assert len(desktop.games) == 2


def test_a_finished_game_is_restarted_on_a_machine_that_is_slow_to_show_the_card():
    desktop = Watched(EASY)
    desktop.by_user((5, 4))
    desktop.by_user(min(desktop.game.mines))
    desktop.sleep(0.5)
    before_click = due = None

    def lagging(pixels):
        nonlocal before_click, due
        if not desktop.clicks:
            before_click, due = pixels, desktop.now() + 3
        return before_click if desktop.now() < due else pixels

    desktop.see = lagging
    assert_won(desktop)


def test_nothing_is_clicked_unless_a_hover_lights_the_tile():
    desktop = Watched(EASY)
    desktop.move = lambda point: PracticeDesktop.move(desktop, (point[0] // 2, point[1] // 2))
    with pytest.raises(PointerUnseenError):
        Session(desktop, Options()).play_game()
    assert desktop.clicks == []


def test_it_counts_down_for_a_board_and_then_gives_up():
    desktop, events = Watched(EASY, see=np.zeros_like), []
    with pytest.raises(NoBoardError, match="No Minesweeper board"):
        Session(desktop, Options(wait=3), events.append).play_game()
    left = [event.seconds_left for event in events if isinstance(event, Searching)]
    assert left == sorted(left, reverse=True)
    assert left[0] > 2 > 1 > left[-1]
    assert desktop.clicks == []


def test_a_board_that_appears_in_time_is_played():
    desktop = Watched(EASY)
    desktop.see = lambda pixels: pixels * np.uint32(desktop.now() > 2)
    assert_won(desktop, Options(wait=3))


def test_a_wrong_total_ends_in_a_message_and_too_many_mines_are_refused():
    with pytest.raises(ContradictionError, match="No layout"):
        Session(Watched(MEDIUM), Options(mines=2)).play_game()
    with pytest.raises(InputError, match="--mines"):
        Session(Watched(EASY), Options(mines=80)).play_game()


def test_a_stale_profile_is_noticed_and_the_board_is_found_anew():
    old, desktop = Watched(EASY, size=(700, 600)), Watched(EASY, size=(700, 600), origin=(130, 120))
    profile = Profile((700, 600), find_boards(old.capture(old.bounds))[0])
    referee = Referee(desktop)
    assert (
        Session(desktop, Options(wanted=WantedBoard(profile=profile)), referee).play_game().result
        is Result.WON
    )
    assert any(isinstance(event, Noted) and "profile" in event.text for event in referee.events)


def test_no_click_is_sent_during_a_pause_and_play_goes_on_after_it():
    class Pausing(Watched):
        paused = property(lambda self: 0.5 < self.now() < 4)

        def click(self, point, button):
            assert not self.paused
            super().click(point, button)

    assert assert_won(Pausing(MEDIUM)).seconds > 3.5


def test_a_pause_between_games_holds_back_the_restart():
    class Pausing(Watched):
        until = 0
        paused = property(lambda self: self.now() < self.until)

        def press_key(self, letter):
            assert not self.paused
            super().press_key(letter)

    desktop, events = Pausing(EASY), []
    session = Session(desktop, Options(), events.append)
    session.play_game()
    desktop.until = desktop.now() + 2
    assert session.play_game().result is Result.WON
    assert sum(isinstance(event, Noted) and "Paused" in event.text for event in events) == 1


def test_a_stop_is_reported_as_the_games_result():
    desktop, events = Watched(MEDIUM), []

    def stop_soon(event):
        events.append(event)
        if isinstance(event, Stepped) and len(desktop.clicks) > 5:
            raise StoppedError("Stopped by Esc.")

    with pytest.raises(StoppedError):
        Session(desktop, Options(), stop_soon).play_game()
    assert isinstance(events[-1], Finished)
    assert (events[-1].result, events[-1].clicks) == (Result.STOPPED, len(desktop.clicks))


@pytest.mark.parametrize("shown", [0, 200])
def test_pictures_without_a_whole_board_are_freed_at_once(shown):
    pictures = []

    def see(pixels):
        pixels[:, shown:] = 0
        pictures.append(weakref.ref(pixels))
        return pixels

    gc.disable()
    try:
        with pytest.raises(NoBoardError):
            Session(Watched(MEDIUM, see=see), Options(wait=2)).play_game()
        assert len(pictures) > 10
        assert not any(picture() is not None for picture in pictures[:-1])
    finally:
        gc.enable()


def test_a_win_that_shows_for_a_moment_after_a_cover_is_not_believed():
    won = Watched(HARD, seed=2)
    assert_won(won)
    won.sleep(3)
    desktop, shown = Watched(HARD, seed=2), {}

    def interrupted(pixels):
        if len(desktop.clicks) < 30:
            return pixels
        since = desktop.now() - shown.setdefault("at", desktop.now())
        if since < 2:
            return np.zeros_like(pixels)
        return won.capture(won.bounds) if since < 2.4 else pixels

    desktop.see = interrupted
    assert_won(desktop)
