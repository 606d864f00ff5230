import subprocess
import sys
import threading

import pytest

from bot.board import Button
from bot.cli.screen import suited_to
from bot.desktop import open_desktop, reach
from bot.errors import DesktopError, StoppedError
from bot.player.moves import Flagging
from bot.player.session import Options
from calibration.geometry import Region


def test_importing_loads_no_system_and_none_of_the_desktop_libraries():
    script = "import sys, bot.desktop; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "bot.desktop" in loaded
    assert not {"mss", "pyautogui", "pynput", "Xlib"} & set(loaded)
    assert not {f"bot.desktop.{name}" for name in ("x11", "windows", "macos")} & set(loaded)


def test_a_monitor_left_of_and_above_the_main_one_is_clicked_below_zero(machine):
    area = list(machine.scales)[1]
    place = (area.left + 40, area.top + 30)
    with open_desktop() as desktop:
        desktop.monitors[1].click((40, 30), Button.FLAG)
        assert desktop.pointer()[0] is desktop.monitors[1]
        desktop.press_key("r")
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
    threads = threading.active_count()
    with open_desktop(control=False) as desktop:
        monitor = desktop.monitors[0]
        for act in (
            lambda: monitor.move((5, 5)),
            lambda: monitor.click((5, 5), Button.DIG),
            lambda: desktop.press_key("r"),
            desktop.take_pointer,
        ):
            with pytest.raises(DesktopError, match="only to look"):
                act()
        assert threading.active_count() == threads
        with open_desktop():
            assert (machine.events, machine.pointer) == ([], (300, 300))


@pytest.mark.parametrize("monitor", [0, 1], ids=["part of the board", "another monitor"])
def test_a_pointer_that_cannot_get_there_is_the_machines_fault(machine, monkeypatch, monitor):
    monkeypatch.setattr(reach, "_PATIENCE_SECONDS", 0.05)
    machine.confined_to = Region(0, 0, 400, 400)
    with open_desktop() as desktop:
        assert desktop.take_pointer()
        desktop.monitors[0].move((100, 100))
        with pytest.raises(DesktopError, match="cannot reach the board"):
            desktop.monitors[monitor].click((900, 100), Button.DIG)
    assert machine.events == []


def test_a_user_who_interferes_with_the_first_move_is_not_taken_for_a_fault(machine):
    with open_desktop() as desktop:
        assert desktop.take_pointer()
        pointer = desktop.system.pointer

        def send_then_jump(*event):
            del pointer.send
            before = pointer.send(*event)
            machine.pointer = (700, 700)
            return before

        pointer.send = send_then_jump
        with pytest.raises(StoppedError, match="mouse was moved"):
            desktop.monitors[0].move((100, 100))
    assert machine.pointer == (700, 700)


def test_the_terminal_gets_the_keyboard_back(machine):
    with open_desktop() as desktop:
        desktop.monitors[0].click((10, 10), Button.DIG)
        assert machine.active_window == "browser"
        desktop.focus_terminal()
    assert machine.active_window == "terminal"


@pytest.mark.parametrize("pyautogui", [False, True])
def test_where_a_click_can_stray_auto_only_digs(machine, pyautogui):
    with open_desktop(pyautogui=pyautogui) as desktop:
        auto, chord = (
            suited_to(desktop, Options(flagging=Flagging(it))) for it in ("auto", "chord")
        )
    can_stray = machine.name == "Windows" and pyautogui
    assert auto.flagging is (Flagging.NONE if can_stray else Flagging.AUTO)
    assert chord.flagging is Flagging.CHORD


def test_where_the_system_names_no_windows_auto_only_digs(machine):
    with open_desktop() as desktop:
        desktop.system.window_stack = None
        assert suited_to(desktop, Options(flagging=Flagging.AUTO)).flagging is Flagging.NONE
        assert desktop.monitors[0].window_at((5, 5)) is None


@pytest.mark.parametrize("pyautogui", [False, True])
def test_a_chord_is_both_buttons_and_never_the_middle_one(machine, pyautogui):
    with open_desktop(pyautogui=pyautogui) as desktop:
        desktop.monitors[0].click((10, 10), Button.CHORD)
    strokes = [("down", "left"), ("down", "right"), ("up", "right"), ("up", "left")]
    assert [event[:2] for event in machine.events] == strokes


def test_pyautogui_is_loaded_only_when_asked_for(machine):
    with open_desktop() as desktop:
        desktop.monitors[0].click((10, 10), Button.DIG)
    assert "pyautogui" not in sys.modules


def test_windows_are_told_in_the_monitors_own_pixels_without_the_see_through(machine):
    area, scale = next(iter(machine.scales.items()))
    machine.windows |= {2: Region(10, 20, 30, 40), 3: area}
    machine.see_through = {3}
    with open_desktop() as desktop:
        monitor = desktop.monitors[0]
        behind, popup = (monitor.window_at((x * scale, 25 * scale)) for x in (5, 15))
        assert popup == (2, Region(10 * scale, 20 * scale, 30 * scale, 40 * scale))
        assert (monitor.windows_before(behind), monitor.windows_before(popup)) == ([popup], [])
