import pytest

from bot.board import Button
from bot.desktop import open_desktop
from bot.errors import StoppedError
from calibration.geometry import Region


def test_per_monitor_awareness_is_set_before_pyautogui_sets_a_weaker_kind(windows):
    with open_desktop(control=False, pyautogui=True):
        assert windows.awareness == 2


@pytest.mark.parametrize("pyautogui", [False, True])
def test_swapped_buttons_still_dig_and_flag(windows, pyautogui):
    windows.swapped = True
    with open_desktop(pyautogui=pyautogui) as desktop:
        for button in (Button.DIG, Button.FLAG, Button.CHORD):
            desktop.monitors[0].click((10, 10), button)
    assert [button for button, _ in windows.presses] == ["left", "right", "left", "right"]


@pytest.mark.parametrize(("pyautogui", "presses"), [(False, [("left", (10, 10))]), (True, [])])
def test_no_click_goes_to_where_the_user_has_pulled_the_pointer(windows, pyautogui, presses):
    with open_desktop(pyautogui=pyautogui) as desktop:
        assert desktop.take_pointer()
        desktop.monitors[0].move((10, 10))
        windows.pinned_at = (900, 900)
        desktop.monitors[0].click((10, 10), Button.DIG)
        with pytest.raises(StoppedError, match="mouse was moved"):
            desktop.sleep(0)
    assert windows.presses == presses


def test_a_click_hits_its_very_pixel_all_across_the_desktop(windows):
    with open_desktop() as desktop:
        for monitor, area in zip(desktop.monitors, windows.scales, strict=True):
            for x in range(0, area.width, 7):
                monitor.click((x, y := x % area.height), Button.DIG)
                assert windows.presses[-1] == ("left", (area.left + x, area.top + y))
                windows.events.clear()


def test_a_window_on_another_virtual_desktop_is_not_in_front(windows):
    windows.windows[2], windows.cloaked = Region(0, 0, 50, 50), {2}
    with open_desktop() as desktop:
        monitor = desktop.monitors[0]
        assert monitor.windows_before(monitor.window_at((10, 10))) == []


def test_a_hover_that_does_nothing_points_at_an_elevated_browser(windows):
    with open_desktop() as desktop:
        assert "administrator" in desktop.system.no_hover_remedy()


def test_an_echo_of_our_own_move_is_no_stop_but_a_later_return_there_is(windows, monkeypatch):
    with open_desktop() as desktop:
        assert desktop.take_pointer()
        for place in (10, 10), (35, 10), (60, 10):
            desktop.monitors[0].click(place, Button.DIG)
        windows.pointer = (10, 10)
        desktop.sleep(0)
        monkeypatch.setattr("bot.desktop.windows.pointer._ECHO_SECONDS", 0)
        with pytest.raises(StoppedError, match="mouse was moved"):
            desktop.sleep(0)


def test_a_hook_that_says_it_is_ready_but_hears_nothing_is_found_out(windows, monkeypatch):
    monkeypatch.setattr("bot.desktop.windows.listener._START_SECONDS", 0.1)
    windows.hook_refused = True
    with open_desktop() as desktop:
        assert "does not let the bot hear keys" in desktop.warnings[0]
