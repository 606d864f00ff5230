"""Input goes only to the board's window, and a page that takes it otherwise is noticed."""

import pytest

from bot.board import GOOGLE_LEVELS, Button, State, Tile
from bot.desktop.ports import CTRL
from bot.player.events import Finished, LoopBegan, Result
from bot.player.loop import Phase, PlayLoop
from bot.player.moves import Action, Flagging, Outcome
from bot.player.session import Options, Session
from bot.tracking.notices import Noted
from bot.vision.observation import Observation
from calibration.errors import NoBoardError
from tests.support.referee import play_refereed
from tests.support.windowed import Windowed

EASY, MEDIUM, _ = GOOGLE_LEVELS.values()
AUTO = Options(flagging=Flagging.AUTO)


@pytest.mark.parametrize("tells", [True, False])
def test_a_window_that_no_picture_shows_yet_gets_no_click_where_the_system_tells(tells):
    desktop = Windowed(MEDIUM, scale=0.6, tells=tells, lag=0.1)
    desktop.plan[21] = lambda: desktop.open(desktop.field)
    assert Session(desktop, AUTO).play_game().result is Result.WON
    assert bool(desktop.strays) != tells


@pytest.mark.parametrize("clicks", range(18, 22))
def test_no_click_follows_a_move_of_the_window_on_the_old_picture(clicks):
    desktop = Windowed(MEDIUM, scale=0.6, size=(500, 400), seed=clicks)
    desktop.plan[clicks] = lambda: setattr(desktop, "origin", (76, 30))
    events = []
    Session(
        desktop, AUTO, lambda event: events.append((type(event).__name__, desktop.clicks))
    ).play(1)
    assert ("LoopBegan", clicks) in events and desktop.game.state is State.WON


def test_a_first_click_that_a_window_swallows_is_sent_again():
    class Unlucky(Windowed):
        def click(self, point, button):
            if not self.clicks:
                self.open(self.field)
            super().click(point, button)

    desktop = Unlucky(EASY, scale=0.6)
    assert Session(desktop, AUTO).play_game().result is Result.WON
    assert desktop.strays == [Button.DIG]


def test_the_restart_waits_until_a_window_over_the_finished_game_has_gone():
    desktop, results = Windowed(EASY, scale=0.5, lag=0.1), []

    def listen(event):
        if isinstance(event, Finished):
            results.append(event.result)
            desktop.open(desktop.window)

    Session(desktop, AUTO, listen).play(2)
    assert (results, desktop.strays) == ([Result.WON] * 2, [])


class StuckCtrl(Windowed):
    is_stuck, is_curable = False, True

    def button_down(self, point, button):
        if self.is_stuck and button is Button.CHORD:
            super().button_down(point, Button.FLAG)
        super().button_down(point, Button.FLAG if self.is_stuck else button)

    def press_key(self, key):
        super().press_key(key)
        self.is_stuck &= not (key == CTRL and self.is_curable)


@pytest.mark.parametrize("flagging", [Flagging.AUTO, Flagging.NONE])
@pytest.mark.parametrize("after", [0, 1, 25])
def test_a_page_that_believes_ctrl_is_down_is_cured_at_once(after, flagging):
    desktop = StuckCtrl(MEDIUM, scale=0.6)
    desktop.is_stuck = not after
    desktop.plan[after] = lambda: setattr(desktop, "is_stuck", True)
    assert play_refereed(desktop, Options(flagging=flagging))[0].result is Result.WON
    assert desktop.keys == [CTRL] and desktop.now() < 4


def test_it_is_cured_too_where_every_safe_tile_has_a_flag_already():
    desktop = StuckCtrl(EASY, scale=0.6)
    desktop.click(desktop.grid.centre((5, 4)), Button.DIG)
    for tile in desktop.game.board().find(Tile.COVERED):
        desktop.click(desktop.grid.centre(tile), Button.FLAG)
    desktop.sleep(2)
    desktop.is_stuck = True
    assert Session(desktop, AUTO).play_game().result is Result.WON
    assert desktop.keys == [CTRL]


def test_left_clicks_that_keep_flagging_are_named_and_leave_no_flag():
    desktop = StuckCtrl(EASY, scale=0.6)
    desktop.is_stuck, desktop.is_curable = True, False
    with pytest.raises(NoBoardError, match="Left clicks plant flags"):
        Session(desktop, AUTO).play_game()
    assert not desktop.game.board().find(Tile.FLAG) and desktop.now() < 4


@pytest.mark.parametrize("flagging", [Flagging.AUTO, Flagging.CHORD])
@pytest.mark.parametrize("works", [True, False])
def test_chording_stops_if_and_only_if_it_has_no_effect(flagging, works):
    class Page(Windowed):
        def button_down(self, point, button):
            if button is Button.CHORD:
                chorded_in.add(len(self.games))
            super().button_down(point, button if works or button is Button.FLAG else Button.DIG)

    desktop, chorded_in, events = Page(MEDIUM, scale=0.6), set(), []
    Session(desktop, Options(flagging=flagging), events.append).play(3)
    assert [game.state for game in desktop.games] == [State.WON] * 3
    assert chorded_in == ({1, 2, 3} if works else {1, 2})
    assert any(isinstance(it, Noted) and "ignores chords" in it.text for it in events) != works


def test_a_flag_that_flies_past_a_dug_tile_is_not_taken_for_the_digs_work():
    desktop, events = Windowed(EASY, scale=0.6), []
    Session(desktop, Options(), events.append).play_game()
    loop, tile = PlayLoop(next(it.setup for it in events if isinstance(it, LoopBegan))), (5, 4)
    loop.book(Action(tile, Button.DIG))
    loop.phase = Phase.PLAYING
    for time, at_rest, outcome in (
        (0.1, True, None),
        (1, False, None),
        (1, True, Outcome.DIG_FLAGGED),
    ):
        assert loop.decide(Observation(time, at_rest=at_rest, flags={tile})).outcome is outcome
