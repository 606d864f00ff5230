import pytest

from bot.board import Button, State, Tile
from bot.practice.desktop import PracticeDesktop
from tests.support.faults import WALLPAPER, Faults, FaultyDesktop, HangError, Trouble
from tests.support.practice_moves import EASY, look

VISIBLE = [trouble for trouble in Trouble if trouble not in (Trouble.STALL, Trouble.FREEZE)]


def faulty(seed=0, **faults):
    practice = PracticeDesktop(EASY, size=(900, 700), tutorial=False)
    return FaultyDesktop(practice, Faults(**faults), seed=seed, time_limit=10)


def flag(desktop, tile=(0, 0)):
    desktop.click(desktop.practice.grid.centre(tile), Button.FLAG)


@pytest.mark.parametrize(
    ("faults", "arrivals", "tile"),
    [({}, 1, Tile.FLAG), ({"dropped": 1}, 0, Tile.COVERED), ({"doubled": 1}, 2, Tile.COVERED)],
)
def test_a_click_arrives_once_never_or_twice(faults, arrivals, tile):
    desktop = faulty(**faults)
    flag(desktop)
    assert (len(desktop.inputs), desktop.practice.game[0, 0]) == (arrivals, tile)


def test_late_clicks_stay_in_order():
    desktop = faulty(late=0.5)
    for column in range(10):
        flag(desktop, (column, 0))
    desktop.press_key("r")
    assert len(desktop.inputs) < 10
    desktop.sleep(1)
    sent = [event.sent for event in desktop.inputs]
    assert len(sent) == 11 and sent == sorted(sent) and not desktop.strays


@pytest.mark.parametrize(("fault", "old_top"), [("stale", True), ("torn", False)])
def test_a_stale_frame_is_old_all_over_and_a_torn_one_below(fault, old_top):
    desktop = faulty(**{fault: 1})
    before = look(desktop, desktop.bounds)
    desktop.disturb(Trouble.CLOSE)
    after = look(desktop, desktop.bounds)
    assert (after[-1] == before[-1]).all()
    assert (after[0] == (before[0] if old_top else WALLPAPER)).all()


@pytest.mark.parametrize("trouble", VISIBLE, ids=str)
def test_trouble_shows_at_its_time(trouble):
    desktop = faulty(times={trouble: 1})
    flag(desktop)  # A restart takes it off.
    desktop.sleep(0.5)
    before = look(desktop, desktop.bounds)
    desktop.sleep(0.49)
    assert (look(desktop, desktop.bounds) == before).all()
    desktop.sleep(0.06)
    assert (look(desktop, desktop.bounds) != before).any()


def test_a_popup_takes_the_clicks_on_it_until_it_goes():
    desktop = faulty()
    desktop.disturb(Trouble.POPUP)
    tiles = list(desktop.practice.game.neighbours)
    for tile in tiles:
        flag(desktop, tile)
    missed = desktop.practice.game.board().find(Tile.COVERED)
    assert len(missed) == len(desktop.strays) == desktop.disturbances[0].strays > 0
    desktop.sleep(2)
    flag(desktop, missed[0])
    assert desktop.inputs[-1].on_game


def test_a_key_goes_to_whichever_window_has_the_focus():
    desktop = faulty()
    desktop.click(desktop.practice.grid.centre((5, 4)), Button.DIG)
    desktop.disturb(Trouble.CLOSE)
    desktop.press_key("r")
    assert [event.on_game for event in desktop.inputs] == [True, False]
    assert desktop.practice.game.state is State.PLAYING


def test_a_seed_repeats_its_troubles():
    def troubles(seed):
        desktop = faulty(seed, rates=dict.fromkeys(Trouble, 1))
        desktop.sleep(3)
        return desktop.disturbances

    assert troubles(1) == troubles(1) != troubles(2)


def test_running_past_the_limit_is_a_hang():
    with pytest.raises(HangError):
        faulty().sleep(11)
