import pytest

from bot.board import Button
from bot.desktop import open_desktop
from bot.desktop.requests import HOLD_SECONDS
from bot.errors import StoppedError
from tests.support.fake_systems import LAYOUTS, PLACES


@pytest.fixture
def playing(machine, clock):
    with open_desktop() as desktop:
        assert desktop.take_pointer()
        yield desktop


def stays_paused(desktop, clock):
    """Whether the clicks are still held once the hold of a mere key has run out."""
    for seconds in (0, 2 * HOLD_SECONDS):
        clock.seconds += seconds
        desktop.sleep(0)
    return desktop.paused


@pytest.mark.parametrize("layout", LAYOUTS)
def test_in_any_layout_the_page_gets_r_alone_and_the_bot_plays_on(machine, layout):
    machine.layout = layout
    with open_desktop() as desktop:
        assert desktop.take_pointer()
        desktop.press_key("r")
        assert machine.events == [("key", "R", True), ("key", "R", False)]
        assert not desktop.paused


@pytest.mark.parametrize("layout", LAYOUTS)
def test_in_any_layout_p_pauses_by_its_place_and_by_its_letter(machine, clock, layout):
    machine.layout = layout
    typing_p = next(place for place in PLACES if machine.page_name_of(place) == "P")
    with open_desktop() as desktop:
        assert desktop.take_pointer()
        machine.type("p")
        assert stays_paused(desktop, clock)
        machine.type(typing_p)
        assert not stays_paused(desktop, clock)
        machine.type("esc")
        with pytest.raises(StoppedError, match="Esc"):
            desktop.sleep(0)


def test_a_held_p_pauses_once(playing, machine, clock):
    for _ in range(4):
        machine.set_key("p", down=True)
        assert stays_paused(playing, clock)


def test_searching_for_the_game_before_play_starts_does_not_pause(machine, clock):
    with open_desktop() as desktop:
        machine.type(*"eeper")
        assert not stays_paused(desktop, clock)


@pytest.mark.parametrize("first_up", ["ctrl", "shift"])
def test_modifiers_pause_until_the_last_one_is_let_go(playing, machine, clock, first_up):
    for key in ("ctrl", "shift"):
        machine.set_key(key, down=True)
    machine.type("a")
    machine.set_key(first_up, down=False)
    assert stays_paused(playing, clock) and not playing.take_pointer()
    machine.set_key(*machine.keys_down, down=False)
    assert not stays_paused(playing, clock) and playing.take_pointer()


@pytest.mark.parametrize("act", [lambda it: it.type("a"), lambda it: it.turn_wheel()])
def test_any_key_or_the_wheel_holds_the_clicks_for_a_moment(playing, machine, clock, act):
    act(machine)
    assert playing.paused and not playing.take_pointer()
    assert not stays_paused(playing, clock) and playing.take_pointer()


def test_a_click_is_dropped_if_the_wheel_turns_just_before_it(playing, machine, clock):
    machine.turn_wheel()
    clock.seconds += 0.01
    playing.monitors[0].click((50, 50), Button.DIG)
    assert machine.events == []


def test_the_mouse_still_stops_a_bot_that_the_wheel_holds(playing, machine):
    machine.turn_wheel()
    machine.pointer = (700, 700)
    with pytest.raises(StoppedError, match="mouse was moved"):
        playing.sleep(0)


def test_which_other_keys_were_typed_is_never_known(playing, machine):
    def heard(*keys):
        machine.type(*keys)
        return playing._guard._listener.poll()

    assert heard("a", "e") == heard("o", "r") != []


def test_a_listener_that_cannot_start_is_a_warning_and_no_stop(windows):
    windows.keyboard_broken = True
    with open_desktop() as desktop:
        assert "Esc and P cannot be heard" in desktop.warnings[0]
        assert desktop.take_pointer()
