from types import SimpleNamespace

import pytest

from bot.desktop import open_desktop


def test_a_held_p_pauses_once(windows):
    with open_desktop() as desktop:
        desktop.take_pointer()
        for _ in range(4):
            windows.listener.on_press(SimpleNamespace(char="p"))
            assert desktop.paused


def test_searching_for_the_game_before_play_starts_does_not_pause(windows):
    with open_desktop() as desktop:
        for letter in "minesweeper":
            windows.type(letter)
        assert not desktop.paused


@pytest.mark.parametrize("released", [{"name": "alt_l"}, {"char": None}], ids=["alt", "meta"])
def test_a_modifier_pauses_for_as_long_as_it_is_held(windows, released):
    with open_desktop() as desktop:
        windows.listener.on_press(SimpleNamespace(name="alt_l"))
        windows.listener.on_release(SimpleNamespace(name="tab"))
        windows.type("-")
        assert desktop.paused and not desktop.take_pointer()
        windows.listener.on_release(SimpleNamespace(**released))
        assert not desktop.paused and desktop.take_pointer()


def test_other_keys_leave_no_trace(windows):
    with open_desktop() as desktop:
        desktop.take_pointer()
        keys = windows.listener.on_press.__self__
        before = repr(vars(keys))
        for letter in "secret":
            windows.type(letter)
        assert repr(vars(keys)) == before


def test_a_listener_that_cannot_start_is_a_warning_and_no_stop(windows):
    windows.keyboard_broken = True
    with open_desktop() as desktop:
        assert "Esc and P cannot be heard" in desktop.warnings[0]
        assert desktop.take_pointer()
