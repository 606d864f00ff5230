from collections import Counter

import pytest

from bot.board import GOOGLE_LEVELS, Button, State, Tile
from bot.player.events import Result, Stepped
from bot.player.moves import Flagging
from bot.player.session import Options, Session
from bot.practice.desktop import PracticeDesktop
from calibration.errors import NoBoardError
from tests.support import campaign
from tests.support.faults import Faults, FaultyDesktop, Trouble

EASY, MEDIUM, HARD = GOOGLE_LEVELS.values()
BURST, MOST_UNSHOWN = 8, 40  # The bounds in the manual.
LOOKALIKE_WINDOWS = [17, 254, 420, 597, 1142, 1649]  # Coloured as dirt, grass, water or a 3.
NEW_LEVEL_ON_A_STALLED_PAGE = 1793


def faulty(faults, level=MEDIUM, seed=0):
    practice = PracticeDesktop(level, seed=seed, no_guess=True, size=(900, 760), tutorial=False)
    return FaultyDesktop(practice, faults, seed=seed, time_limit=60)


@pytest.mark.parametrize("seed", [*range(16), *LOOKALIKE_WINDOWS, NEW_LEVEL_ON_A_STALLED_PAGE])
def test_a_slice_of_the_fault_campaign(seed):
    assert campaign.play(seed).faults == []


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(9, id="a part of a board that has moved"),
        pytest.param(83, id="a restart in a blackout"),
        pytest.param(105, id="stale frames"),
        pytest.param(505, id="a part that looks won"),
        pytest.param(617, id="a strip of a board that was zoomed"),
        pytest.param(1249, id="a mine that looks like dirt, on the last guess"),
    ],
)
def test_the_campaign_with_blind_chords(seed):
    assert campaign.play(seed, Flagging.AUTO).faults == []


@pytest.mark.parametrize("at", [0.33, 0.41, 0.52])
@pytest.mark.parametrize("trouble", [Trouble.CLOSE, Trouble.COVER])
def test_at_most_one_burst_lands_after_the_board_has_gone(trouble, at):
    desktop = faulty(Faults(times={trouble: at}), HARD)
    with pytest.raises(NoBoardError):
        Session(desktop, Options()).play_game()
    assert len([click for click in desktop.inputs if click.sent < at]) > 1
    assert len([click for click in desktop.inputs if click.sent > at]) <= BURST


@pytest.mark.parametrize(
    "trouble",
    [Trouble.POPUP, Trouble.MOVE, Trouble.ZOOM, Trouble.WHEEL, Trouble.BLACKOUT, Trouble.STALL],
)
def test_play_goes_on_when_the_board_is_back(trouble):
    desktop = faulty(Faults(a_while=(1.4, 1.5)))

    def disturb_between_rounds(event):
        """A click that is in flight may hit a mine, and the campaign counts those."""
        is_idle = isinstance(event, Stepped) and not event.decision.actions
        if is_idle and desktop.now() > 0.5 and not desktop.disturbances:
            desktop.disturb(trouble)

    assert Session(desktop, Options(), disturb_between_rounds).play_game().result is Result.WON
    assert desktop.disturbances and desktop.practice.game.state is State.WON


def test_a_frozen_page_gets_a_bounded_number_of_clicks_and_a_message():
    desktop = faulty(Faults(times={Trouble.FREEZE: 0.6}), HARD)
    with pytest.raises(NoBoardError, match="reload its page"):
        Session(desktop, Options()).play_game()
    assert len([click for click in desktop.inputs if click.sent > 0.6]) <= campaign.MOST_STRAYS


@pytest.mark.parametrize(("flagging", "seed"), [(Flagging.AUTO, 7), (Flagging.NONE, 9)])
def test_a_tile_that_an_earlier_flood_has_opened_makes_no_room_for_more_clicks(flagging, seed):
    desktop = faulty(Faults(late=0.03, lateness=(0.2, 0.3)), HARD, seed)
    assert Session(desktop, Options(flagging=flagging)).play_game().result is Result.WON
    clicks = desktop.inputs
    on_their_way = [sum(it.sent <= now.landed <= it.landed for it in clicks) for now in clicks]
    assert max(on_their_way) <= MOST_UNSHOWN


def test_a_page_that_takes_no_clicks_is_not_clicked_for_ever():
    desktop, sent = faulty(Faults(dropped=1), EASY), Counter()
    click = desktop.click
    desktop.click = lambda point, button: (sent.update([point]), click(point, button))
    with pytest.raises(NoBoardError, match="does not react to clicks"):
        Session(desktop, Options()).play_game()
    assert 1 < sent.total() <= 12


@pytest.mark.parametrize("seed", range(3))
def test_a_repeated_right_click_never_takes_a_flag_off(seed):
    faults = Faults(dropped=0.15, late=0.05, lateness=(0.3, 1.5), rates={Trouble.STALL: 0.4})
    desktop = faulty(faults, seed=seed)
    assert Session(desktop, Options(flagging=Flagging.ALL)).play_game().result is Result.WON
    landed = Counter(click.point for click in desktop.inputs if click.button is Button.FLAG)
    assert set(landed.values()) == {1}
    assert len(desktop.practice.game.board().find(Tile.FLAG)) == MEDIUM.mines
