"""Whole games of the classic look, in memory."""

import pytest

from bot.board import State, Tile
from bot.player.events import Finished, Result
from bot.player.moves import Flagging
from bot.player.retries import PointerUnseenError
from bot.player.session import Options, Session
from tests.support.classic.desktop import ClassicDesktop, Quirks
from tests.support.classic.painter import SKINS


def play(desktop, games=1, flagging=Flagging.AUTO):
    events = []
    Session(desktop, Options(flagging=flagging, wait=1), events.append).play(games)
    return [event for event in events if isinstance(event, Finished)]


@pytest.mark.parametrize(
    "quirk",
    [
        {"skin": SKINS["pale"]},
        {"skin": SKINS["dark"]},
        {"flags_before_digging": False},
        {"flags_on_a_win": False},
        {"question_marks": True, "left_click_chords": False},
        {"tooltip": True},
        {"start": (3, 4)},
        {"press_seconds": 0.05},
    ],
    ids=lambda quirk: "-".join(quirk),
)
def test_it_is_won_and_restarted(quirk):
    desktop = ClassicDesktop(Quirks(**quirk))
    assert [game.result for game in play(desktop, 2)] == [Result.WON] * 2
    assert [game.state for game in desktop.games] == [State.WON] * 2


@pytest.mark.parametrize("flagging", [Flagging.ALL, Flagging.CHORD])
@pytest.mark.parametrize("chords", [True, False])
def test_flags_are_planted_whether_or_not_a_left_click_chords(flagging, chords):
    desktop = ClassicDesktop(Quirks(question_marks=True, left_click_chords=chords), seed=3)
    play(desktop, flagging=flagging)
    assert desktop.game.state is State.WON and desktop.game.board().find(Tile.FLAG)


@pytest.mark.parametrize("seed", range(3))
def test_it_is_taken_over_with_wrong_flags_that_a_second_dig_would_trust(seed):
    desktop = ClassicDesktop(Quirks(press_seconds=0.02), seed)
    desktop.game.dig((6, 4))
    for tile in desktop.game.board().find(Tile.COVERED)[::4]:
        desktop.game.flag(tile)
    play(desktop)
    assert desktop.game.state is State.WON


def test_the_check_of_the_pointer_leaves_no_question_mark_and_is_no_click_of_the_game():
    desktop = ClassicDesktop(Quirks(question_marks=True))
    desktop.game.dig((2, 2))
    (finished,) = play(desktop)
    assert not desktop.questioned and finished.clicks == len(desktop.digs)


def test_a_pointer_that_is_off_by_a_tile_digs_nothing():
    desktop = ClassicDesktop(Quirks(pointer_error=(-16, 0)))
    with pytest.raises(PointerUnseenError):
        play(desktop)
    assert not desktop.digs and not desktop.game.board().find(Tile.FLAG)


@pytest.mark.parametrize("skin", ["small", "pale"])
def test_a_game_that_is_lost_at_the_start_is_replaced(skin):
    desktop = ClassicDesktop(Quirks(SKINS[skin]))
    desktop.game.dig((2, 2))
    desktop.game.dig(min(desktop.game.mines))
    play(desktop)
    assert [game.state for game in desktop.games] == [State.LOST, State.WON]
