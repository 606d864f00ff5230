import pytest

from bot.board import Button
from bot.desktop import open_desktop
from bot.errors import StoppedError

TILE, ELSEWHERE = (100, 100), (700, 700)


@pytest.fixture
def desktop(windows, clock):
    with open_desktop() as desktop:
        yield desktop


@pytest.fixture
def playing(desktop, windows):
    assert desktop.take_pointer()
    desktop.monitors[0].move(TILE)
    return desktop


STOPS = {
    "Esc": lambda machine: machine.type("esc"),
    "corner": lambda machine: machine.put_pointer((1919, 0)),
    "mouse was moved": lambda machine: machine.put_pointer(ELSEWHERE),
    "no longer be heard": lambda machine: machine.hooks["keyboard"].stop(),
}


@pytest.mark.parametrize("cause", STOPS)
def test_after_a_stop_every_action_raises_and_sends_nothing(playing, windows, clock, cause):
    STOPS[cause](windows)
    clock.seconds += 0.01
    left_at = windows.pointer
    for act in (
        lambda: playing.monitors[0].click(TILE, Button.DIG),
        lambda: playing.monitors[0].move(TILE),
        lambda: playing.sleep(0),
        lambda: playing.press_key("r"),
        playing.take_pointer,
    ):
        with pytest.raises(StoppedError, match=cause):
            act()
    assert (windows.events, windows.pointer) == ([], left_at)


def test_a_move_at_the_last_instant_is_noticed_and_the_pointer_given_back(playing, windows):
    windows.pointer = ELSEWHERE
    playing.monitors[0].click(TILE, Button.DIG)
    with pytest.raises(StoppedError):
        playing.monitors[0].click(TILE, Button.DIG)
    assert (windows.presses, windows.pointer) == ([("left", TILE)], ELSEWHERE)


def test_the_pointer_is_taken_only_once_the_user_has_let_go(desktop, windows, clock):
    windows.pointer = ELSEWHERE
    assert not desktop.take_pointer()
    clock.seconds += 0.1
    assert not desktop.take_pointer()
    clock.seconds += 1
    windows.held = True
    assert not desktop.take_pointer()
    clock.seconds += 1
    windows.held = False
    assert desktop.take_pointer()


def test_a_released_pointer_may_go_anywhere_but_a_corner(playing, windows):
    playing.release_pointer()
    windows.pointer = ELSEWHERE
    playing.sleep(0)
    windows.pointer = (0, 1079)
    with pytest.raises(StoppedError, match="corner"):
        playing.sleep(0)


def test_a_pointer_left_in_the_corner_by_the_last_stop_does_not_stop_the_next_run(windows):
    windows.pointer = (0, 0)
    with open_desktop() as desktop:
        assert desktop.take_pointer()


def test_a_pause_frees_the_mouse_even_under_a_click(playing, windows, clock):
    windows.type("p")
    windows.pointer = ELSEWHERE
    playing.monitors[0].click(TILE, Button.DIG)
    windows.pointer = (0, 0)
    playing.sleep(0)
    clock.seconds += 1
    assert playing.paused
    assert not playing.take_pointer()
    windows.type("p")
    windows.pointer = ELSEWHERE
    playing.sleep(0)
    clock.seconds += 1
    assert playing.take_pointer()


def test_a_pause_that_is_heard_just_after_the_move_is_no_stop(playing, windows, clock):
    clock.sleep = lambda _: windows.type("p")
    windows.pointer = ELSEWHERE
    playing.sleep(0)
    assert playing.paused


def test_the_mouse_is_watched_again_after_a_pause_that_the_player_missed(playing, windows):
    windows.type("p")
    windows.type("p")
    playing.monitors[0].click(TILE, Button.DIG)
    windows.pointer = ELSEWHERE
    with pytest.raises(StoppedError):
        playing.sleep(0)
