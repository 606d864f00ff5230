import subprocess
import sys

import pytest

from bot.desktop import open_desktop
from bot.errors import DesktopError
from bot.player.ports import Button


def test_importing_loads_none_of_the_desktop_libraries():
    script = "import sys, bot.desktop; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "bot.desktop" in loaded
    assert not {"mss", "pyautogui", "pynput", "Xlib"} & set(loaded)


def test_a_monitor_left_of_and_above_the_main_one_is_clicked_below_zero(machine):
    area = list(machine.scales)[1]
    place = (area.left + 40, area.top + 30)
    with open_desktop() as desktop:
        desktop.monitors[1].click((40, 30), Button.FLAG)
        assert desktop.pointer()[0] is desktop.monitors[1]
        desktop.press_restart()
    click = [("down", "right", place), ("up", "right", place)]
    assert machine.events == [*click, ("key", "R", True), ("key", "R", False)]


@pytest.mark.parametrize("point", [(-1, 5), (5, -1), (1920, 5), (5, 1080)])
def test_a_point_off_the_monitor_is_never_clicked(windows, point):
    with open_desktop() as desktop, pytest.raises(DesktopError, match="off the monitor"):
        desktop.monitors[0].click(point, Button.DIG)
    assert (windows.events, windows.pointer) == ([], (300, 300))


def test_a_second_bot_is_refused_until_the_first_has_left(machine):
    with open_desktop(), pytest.raises(DesktopError, match="Another"), open_desktop():
        pass
    with open_desktop() as desktop:
        assert desktop.take_pointer()


def test_a_desktop_that_only_looks_takes_no_lock_hears_no_keys_and_sends_nothing(machine):
    with open_desktop(control=False) as desktop:
        monitor = desktop.monitors[0]
        for act in (
            lambda: monitor.move((5, 5)),
            lambda: monitor.click((5, 5), Button.DIG),
            desktop.press_restart,
            desktop.take_pointer,
        ):
            with pytest.raises(DesktopError, match="only to look"):
                act()
        assert not hasattr(machine, "listener")
        with open_desktop():
            assert (machine.events, machine.pointer) == ([], (300, 300))
