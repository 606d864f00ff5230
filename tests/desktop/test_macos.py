import random
import time

import pytest

from bot.board import Button, Level
from bot.desktop import open_desktop
from bot.errors import DesktopError, StoppedError
from bot.player.events import Result
from bot.player.session import Options, Session
from bot.practice.desktop import PracticeDesktop
from calibration.geometry import Region

OVERLAY = "minesweeper-bot overlay"


def test_retina_pixels_are_clicked_in_points(mac):
    with open_desktop() as desktop:
        retina, plain = desktop.monitors
        assert (retina.bounds.width, plain.bounds.width) == (2880, 1920)
        retina.click((801, 400), Button.DIG)
        assert mac.presses == [("left", (400, 200))]
        assert desktop.pointer() == (retina, (800, 400))


@pytest.mark.parametrize("pyautogui", [False, True])
def test_nothing_sleeps_between_events(mac, monkeypatch, pyautogui):
    naps = []
    with open_desktop(pyautogui=pyautogui) as desktop:
        desktop.monitors[0].move((50, 50))
        monkeypatch.setattr(time, "sleep", naps.append)
        desktop.monitors[0].click((50, 50), Button.DIG)
        desktop.press_key("r")
    assert len(mac.events) == 4
    assert sum(naps) == 0


def test_a_pointer_that_is_reported_late_and_rounded_raises_no_false_alarm(mac):
    dice = random.Random(1)
    with open_desktop() as desktop:
        assert desktop.take_pointer()
        for _ in range(20_000):
            mac.lag = dice.choice([0, 1, 40]) if dice.random() < 0.02 else mac.lag
            tile = (100 + 25 * dice.randrange(6), 100 + 25 * dice.randrange(6))
            dice.choice(desktop.monitors).click(tile, Button.DIG)
        mac.pointer = (700, 700)
        with pytest.raises(StoppedError, match="mouse was moved"):
            desktop.sleep(0)
    assert len(mac.presses) == 20_000


def test_the_user_cannot_deflect_a_click(mac):
    with open_desktop() as desktop:
        desktop.monitors[0].move((100, 100))
        mac.after_next_move = lambda: mac.put_pointer((700, 700))
        desktop.monitors[0].click((100, 100), Button.DIG)
    assert mac.presses == [("left", (50, 50))]


@pytest.mark.parametrize(
    ("access", "permission"),
    [("ScreenCapture", "Screen Recording"), ("PostEvent", "Accessibility")],
)
def test_a_missing_permission_is_named(mac, access, permission):
    mac.denied = {access}
    with pytest.raises(DesktopError, match=permission), open_desktop():
        pass


def test_looking_needs_no_permission_to_click_or_listen(mac):
    mac.denied = {"PostEvent", "ListenEvent"}
    with open_desktop(control=False) as desktop:
        assert desktop.warnings == []


def test_keys_that_cannot_be_heard_are_a_warning(mac):
    mac.denied = {"ListenEvent"}
    with open_desktop() as desktop:
        assert "Input Monitoring" in desktop.warnings[0]


def test_a_missing_board_points_at_a_permission_but_a_missing_hover_does_not(mac):
    with open_desktop() as desktop:
        assert "Screen Recording" in desktop.system.no_board_remedy()
        assert "Accessibility" not in desktop.system.no_hover_remedy()


def test_a_browser_that_ignores_hovering_while_the_terminal_is_active_is_played(mac):
    mac.browser = PracticeDesktop(Level.parse("easy"), no_guess=True)
    mac.scales = {mac.browser.bounds: 1}
    with open_desktop() as desktop:
        desktop.now, desktop.sleep = mac.browser.now, mac.browser.sleep
        assert Session(desktop, Options()).play_game().result is Result.WON
    _, first_click = mac.presses[0]
    assert mac.browser.window.contains(first_click) and not mac.browser.field.contains(first_click)


def test_the_layout_is_asked_for_only_on_the_main_thread(mac):
    with open_desktop() as desktop:
        assert not mac.layout_asked_off_the_main_thread
        mac.type("p")
        desktop.sleep(0)
    assert not mac.layout_asked_off_the_main_thread


def test_a_rotated_monitor_is_captured_to_its_lower_end(mac):
    upright = Region(1440, 0, 1080, 1920)
    mac.scales, mac.rotated = {Region(0, 0, 1440, 900): 2, upright: 1}, {upright}
    with open_desktop(control=False) as desktop:
        assert desktop.monitors[1].capture(desktop.monitors[1].bounds).shape == (1920, 1080)


def test_our_events_neither_mute_the_user_nor_lack_a_count_of_clicks(mac):
    with open_desktop() as desktop:
        for button in Button:
            desktop.monitors[0].click((50, 50), button)
    assert len(mac.presses) == 4 and mac.muting_events == 0


@pytest.mark.parametrize(
    ("area", "facts", "counts"),
    [
        (Region(0, 0, 99, 99), {"kCGWindowLayer": 101, "kCGWindowName": OVERLAY}, False),
        (Region(0, 0, 20, 20), {"kCGWindowLayer": 2_147_483_630}, False),
        (Region(0, 0, 1440, 900), {"kCGWindowLayer": 20}, False),
        (Region(0, 0, 1440, 900), {}, True),
        (Region(0, 0, 99, 99), {"kCGWindowLayer": 101}, True),
    ],
    ids=["our overlay", "the pointer", "the Dock", "a full-screen program", "a menu"],
)
def test_which_listed_windows_take_a_click(mac, area, facts, counts):
    mac.windows[2], mac.window_facts[2] = area, facts
    with open_desktop() as desktop:
        assert desktop.monitors[0].window_at((10, 10)).number == (2 if counts else 1)


@pytest.mark.parametrize(
    ("version", "titles"),
    [
        ("13.6", ["Screen Recording", "Accessibility"]),
        ("27.0", ["Screen & System Audio Recording", "Device Control and Data Access"]),
    ],
)
@pytest.mark.parametrize("granted", [set(), {"PostEvent"}])
def test_all_permissions_are_asked_at_once_by_their_names(
    mac, monkeypatch, version, titles, granted
):
    monkeypatch.setattr("platform.mac_ver", lambda: (version, (), ""))
    mac.denied = {"ScreenCapture", "PostEvent", "ListenEvent"} - granted
    with pytest.raises(DesktopError) as refusal, open_desktop():
        pass
    assert mac.asked_for == mac.denied and len(mac.opened) == 1
    named = [title for title in [*titles, "Input Monitoring"] if f'"{title}"' in str(refusal.value)]
    assert len(named) == len(mac.denied)
