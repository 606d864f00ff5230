"""Real pointer and key events on a private X server, with a window that logs what it gets."""

import itertools
import os
import subprocess
import sys
from contextlib import ExitStack

import numpy as np
import pytest

from benchmarks.screen import WINDOW_MANAGERS, xvfb
from benchmarks.screen import desktop as managed_screen
from bot.board import Button
from bot.desktop import has_display, open_desktop
from bot.desktop.ports import CTRL
from bot.desktop.requests import HOLD_SECONDS
from bot.errors import DesktopError, StoppedError
from calibration.geometry import Region
from tests.support.live import require

X = pytest.importorskip("Xlib.X")
shape = pytest.importorskip("Xlib.ext.shape")
xlib = pytest.importorskip("Xlib.display")

SIZE, SPLIT = (800, 400), 500
TILES = [(20 + 25 * column, 20 + 25 * row) for column in range(8) for row in range(8)]
HOLD_THE_DESKTOP = """
from bot.desktop import open_desktop
with open_desktop() as desktop:
    print(desktop.warnings, flush=True)
    input()
"""


@pytest.fixture(scope="module")
def server():
    require("Xvfb", "xdotool", "xrandr")
    with xvfb(SIZE, split_at=SPLIT) as name:
        yield name


@pytest.fixture(autouse=True)
def no_display(monkeypatch, tmp_path):
    """Keep every test away from the developer's own desktop."""
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XAUTHORITY", os.devnull)
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={tmp_path}/no-bus")


class Witness:
    """A window over the whole screen."""

    def __init__(self):
        self.display = xlib.Display()
        mask = X.ButtonPressMask | X.ButtonReleaseMask | X.KeyPressMask | X.KeyReleaseMask
        self.window = self.display.screen().root.create_window(0, 0, *SIZE, 0, 0, event_mask=mask)
        self.window.map()
        self.window.warp_pointer(400, 300)
        self.display.sync()

    def paint(self, colour, region):
        self.window.fill_rectangle(self.window.create_gc(foreground=colour), *region)
        self.display.sync()

    def events(self):
        self.display.sync()
        events = []
        while self.display.pending_events():
            event = self.display.next_event()
            if X.KeyPress <= event.type <= X.ButtonRelease:
                events.append((event.type, event.detail, (event.root_x, event.root_y)))
        return events


@pytest.fixture
def witness(server, no_display, monkeypatch):
    monkeypatch.setenv("DISPLAY", server)
    witness = Witness()
    yield witness
    witness.display.close()


def click_events(button, place):
    return [(X.ButtonPress, button, place), (X.ButtonRelease, button, place)]


def user(actions):
    subprocess.run(["xdotool", *actions.split()], check=True)


def click_while_the_user_does(actions, desktop):
    """Click at full speed until a little after the user has finished."""
    tiles = itertools.cycle(TILES)
    with subprocess.Popen(["xdotool", "sleep", "0.01", *actions.split()]) as hand:
        while hand.poll() is None:
            desktop.monitors[0].click(next(tiles), Button.DIG)
    desktop.sleep(0)


def test_the_second_monitor_is_captured_and_clicked_in_its_own_pixels(witness):
    witness.paint(0xAAD751, (SPLIT + 10, 20, 3, 2))
    with open_desktop() as desktop:
        second = desktop.monitors[1]
        assert second.bounds == Region(0, 0, 300, 400)
        earlier = second.capture(Region(10, 20, 3, 2))
        witness.paint(0xE5C29F, (SPLIT + 10, 20, 3, 2))
        later = second.capture(Region(10, 20, 3, 2))
        second.click((10, 20), Button.DIG)
        assert desktop.pointer() == (second, (10, 20))
    assert np.all(earlier & 0xFFFFFF == 0xAAD751)
    assert np.all(later & 0xFFFFFF == 0xE5C29F)
    assert witness.events() == click_events(1, (SPLIT + 10, 20))


def test_a_drawing_is_told_of_until_the_next_capture(witness):
    spot = Region(10, 20, 3, 2)
    with open_desktop() as desktop:
        for colour in (0xAAD751, 0xE5C29F, 0xAAD751):
            witness.paint(colour, spot)
            desktop.wait_for_drawing(60)
            assert desktop._drawing.wait(0)
            desktop.monitors[0].capture(spot)
            assert not desktop._drawing.wait(0.05)


def test_a_picture_is_reused_only_while_nothing_is_drawn_and_only_briefly(witness, monkeypatch):
    spot = Region(10, 20, 3, 2)
    with open_desktop() as desktop:
        capture = desktop.monitors[0].capture
        monkeypatch.setattr(desktop, "now", lambda: 0)
        for colour in range(1, 50):
            witness.paint(colour, spot)
            picture = capture(spot)
            assert picture[0, 0] & 0xFFFFFF == colour and capture(spot) is picture
        monkeypatch.setattr(desktop, "now", lambda: 0.03)
        assert capture(spot) is not picture


def test_esc_is_heard_while_nothing_is_drawn(witness):
    with open_desktop() as desktop:
        desktop.monitors[0].capture(Region(0, 0, 1, 1))
        user("key Escape")
        with pytest.raises(StoppedError, match="Esc"):
            desktop.wait_for_drawing(60)


@pytest.mark.parametrize("pyautogui", [False, True])
@pytest.mark.parametrize("first_three", [[1, 2, 3], [3, 2, 1], [2, 3, 1]])
def test_buttons_keep_their_meaning_under_any_mapping(witness, first_three, pyautogui):
    usual = witness.display.get_pointer_mapping()
    with ExitStack() as cleanup:
        cleanup.callback(witness.display.set_pointer_mapping, usual)
        witness.display.set_pointer_mapping(first_three + usual[3:])
        desktop = cleanup.enter_context(open_desktop(pyautogui=pyautogui))
        for button in (Button.DIG, Button.CHORD, Button.FLAG):
            desktop.monitors[0].click((5, 5), button)
        assert [button for _, button, _ in witness.events()] == [1, 1, 1, 3, 3, 1, 3, 3]


@pytest.mark.parametrize(("key", "symbol"), [("r", ord("r")), (CTRL, 0xFFE3)])
def test_our_keys_are_tapped_and_hold_no_click(witness, key, symbol):
    with open_desktop() as desktop:
        desktop.press_key(key)
        desktop.sleep(0.05)
        assert not desktop.paused
    code = witness.display.keysym_to_keycode(symbol)
    assert [event[:2] for event in witness.events()] == [(X.KeyPress, code), (X.KeyRelease, code)]


def test_a_window_is_known_as_soon_as_it_comes_moves_or_goes(witness):
    popup = witness.display.screen().root.create_window(10, 20, 30, 40, 1, 0)
    with open_desktop() as desktop:
        monitor = desktop.monitors[0]
        ours = monitor.window_at((15, 25))
        assert (ours, monitor.windows_before(ours)) == ((witness.window.id, (0, 0, *SIZE)), [])
        for act, left in (popup.map, 10), (lambda: popup.configure(x=5), 5):
            act()
            witness.display.sync()
            assert monitor.windows_before(ours) == [(popup.id, (left, 20, 32, 42))]
            assert monitor.window_at((15, 25)) == (popup.id, (left, 20, 32, 42))
        popup.destroy()
        witness.display.sync()
        assert (monitor.window_at((15, 25)), monitor.windows_before(ours)) == (ours, [])


def test_a_window_that_lets_clicks_through_as_our_overlay_does_is_passed(witness):
    overlay = witness.display.screen().root.create_window(0, 0, 99, 99, 0, 0)
    overlay.shape_rectangles(shape.SO.Set, shape.SK.Input, 0, 0, 0, [])
    overlay.map()
    witness.display.sync()
    with open_desktop() as desktop:
        assert desktop.monitors[0].window_at((15, 25)).number == witness.window.id


def test_one_jump_at_full_speed_is_noticed_30_times_of_30_and_takes_no_click_along(witness):
    for attempt in range(30):
        with open_desktop() as desktop:
            assert desktop.take_pointer()
            with pytest.raises(StoppedError, match="mouse was moved"):
                click_while_the_user_does(f"mousemove 700 {300 + attempt}", desktop)
        assert witness.window.query_pointer().mask == 0
    assert {place for _, _, place in witness.events()} <= set(TILES)


def test_our_own_clicks_all_arrive_and_raise_no_alarm(witness):
    with open_desktop() as desktop:
        assert desktop.take_pointer()
        for tile in TILES * 30:
            desktop.monitors[0].click(tile, Button.DIG)
        desktop.sleep(0)
    assert witness.events() == [event for tile in TILES * 30 for event in click_events(1, tile)]


@pytest.mark.parametrize("manager", WINDOW_MANAGERS)
def test_under_a_window_manager_every_button_lands_on_its_own_place(manager, monkeypatch):
    require("Xvfb", "xprop", "setxkbmap", manager, WINDOW_MANAGERS[manager][0])
    buttons = itertools.cycle([(Button.DIG, [1]), (Button.FLAG, [3]), (Button.CHORD, [1, 3])])
    clicks = [((x + 200, y + 100), *next(buttons)) for x, y in TILES * 15]
    with managed_screen(manager, SIZE) as name:
        monkeypatch.setenv("DISPLAY", name)
        witness = Witness()
        with open_desktop() as desktop:
            xdotool = ["xdotool", "windowactivate", "--sync", str(witness.window.id)]
            deadline = desktop.now() + 30
            while witness.window.get_attributes().map_state != X.IsViewable:
                assert desktop.now() < deadline, "the window does not open"
                witness.window.map()  # A manager that is still starting can miss the request.
                desktop.sleep(0.05)
            subprocess.run(xdotool, check=True, timeout=30)
            desktop.sleep(0.5)
            assert desktop.take_pointer()
            for place, button, _ in clicks:
                desktop.monitors[0].click(place, button)
            desktop.sleep(0.3)
        presses = [event[1:] for event in witness.events() if event[0] == X.ButtonPress]
        witness.display.close()
    assert presses == [(number, place) for place, _, numbers in clicks for number in numbers]


@pytest.mark.parametrize(
    ("actions", "cause"), [("key Escape", "Esc"), ("mousemove 799 0", "corner")]
)
def test_esc_and_the_corner_stop_the_clicking(witness, actions, cause):
    with open_desktop() as desktop:
        assert desktop.take_pointer()
        with pytest.raises(StoppedError, match=cause):
            click_while_the_user_does(actions, desktop)
            desktop.sleep(10)


def test_p_held_until_it_repeats_pauses_once_and_frees_the_mouse(witness):
    with open_desktop() as desktop:
        assert desktop.take_pointer()
        user("keydown p sleep 0.8 keyup p mousemove 600 100")
        desktop.sleep(0.05)
        assert [kind for kind, _, _ in witness.events()].count(X.KeyPress) > 1
        desktop.sleep(2 * HOLD_SECONDS)
        assert desktop.paused
        user("key p")
        desktop.sleep(2 * HOLD_SECONDS)
        assert not desktop.paused


@pytest.mark.parametrize("action", ["click 4", "click 5", "key Down"])
def test_the_wheel_or_any_key_holds_the_clicks(witness, action):
    with open_desktop() as desktop:
        assert desktop.take_pointer()
        user(f"{action} sleep 0.05")
        assert desktop.paused
        desktop.sleep(2 * HOLD_SECONDS)
        assert not desktop.paused


def test_one_of_two_modifiers_still_pauses(witness):
    with open_desktop() as desktop:
        user("keydown ctrl keydown alt keyup alt")
        desktop.sleep(2 * HOLD_SECONDS)
        paused = desktop.paused
        user("keyup ctrl")
        desktop.sleep(2 * HOLD_SECONDS)
        assert paused and not desktop.paused


def test_a_pointer_that_is_confined_to_the_other_monitor_is_the_machines_fault(witness):
    cage = witness.window.create_window(0, 0, SPLIT, SIZE[1], 0, 0)
    cage.map()
    cage.grab_pointer(True, 0, X.GrabModeAsync, X.GrabModeAsync, cage, X.NONE, X.CurrentTime)
    with open_desktop() as desktop:
        assert desktop.take_pointer()
        with pytest.raises(DesktopError, match="cannot reach the board"):
            desktop.monitors[1].click((50, 50), Button.DIG)
    assert witness.events() == []


def test_a_move_is_noticed_though_a_frozen_pointer_never_shows_it(witness):
    with open_desktop() as desktop:
        assert desktop.take_pointer()
        for corner in (TILES[0], TILES[-1]):
            desktop.monitors[0].move(corner)
        frozen = X.GrabModeSync, X.GrabModeAsync
        witness.window.grab_pointer(True, 0, *frozen, X.NONE, X.NONE, X.CurrentTime)
        for tile in TILES:
            desktop.monitors[0].click(tile, Button.DIG)
        desktop.sleep(0.05)
        user("mousemove_relative -- -25 0")  # Onto a tile that was just clicked.
        with pytest.raises(StoppedError, match="mouse was moved"):
            desktop.sleep(5)


def test_the_pointer_is_not_taken_from_a_drag(witness):
    with open_desktop() as desktop:
        user("mousedown 1")
        taken = desktop.take_pointer()
        user("mouseup 1")
    assert not taken


def test_the_lock_dies_with_its_process_which_needs_no_xauthority_and_prints_nothing(
    witness, server, monkeypatch, tmp_path
):
    monkeypatch.delenv("XAUTHORITY")
    monkeypatch.setenv("HOME", str(tmp_path))
    command = [sys.executable, "-c", HOLD_THE_DESKTOP]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        assert first.stdout.readline() == b"[]\n"
        monkeypatch.setenv("DISPLAY", f"{server}.0")
        with pytest.raises(DesktopError, match="Another minesweeper-bot"), open_desktop():
            pass
        first.kill()
    with open_desktop() as desktop:
        assert desktop.take_pointer()


def test_a_display_that_goes_away_is_a_clear_error(server, monkeypatch):
    with ExitStack() as cleanup:
        with xvfb(SIZE) as name:
            monkeypatch.setenv("DISPLAY", name)
            desktop = cleanup.enter_context(open_desktop())
        with pytest.raises(DesktopError, match="gone away"):
            desktop.monitors[0].capture(Region(0, 0, 5, 5))
        with pytest.raises(DesktopError, match="gone away"):
            desktop.monitors[0].click((5, 5), Button.DIG)


def test_without_a_display_the_next_step_is_given():
    assert not has_display()
    with pytest.raises(DesktopError, match=r"no display.*--headless"), open_desktop():
        pass


def test_a_display_name_that_makes_no_sense_is_shown(monkeypatch):
    monkeypatch.setenv("DISPLAY", "nonsense")
    with pytest.raises(DesktopError, match="connect to the display nonsense"), open_desktop():
        pass


def test_wayland_without_a_portal_is_refused_with_a_route(monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    with pytest.raises(DesktopError, match=r"(?s)Wayland.*Xephyr"), open_desktop():
        pass


def test_xwayland_is_left_to_wayland(witness, monkeypatch):
    extensions = xlib.Display.list_extensions
    monkeypatch.setattr(xlib.Display, "list_extensions", lambda it: [*extensions(it), "XWAYLAND"])
    with pytest.raises(DesktopError, match="Wayland"), open_desktop():
        pass


def test_an_older_xwayland_is_known_by_its_outputs(witness, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    monkeypatch.setattr("mss.MSS.monitors", [{}, {"output": "XWAYLAND0"}])
    with pytest.raises(DesktopError, match="Wayland"), open_desktop():
        pass


def test_x11_loads_nothing_of_waylands(witness):
    opening = "import sys, bot.desktop\nwith bot.desktop.open_desktop(): print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", opening], text=True)
    assert "bot.desktop.x11" in loaded
    assert "bot.desktop.wayland" not in loaded and "jeepney" not in loaded


def test_a_server_nested_in_wayland_is_accepted(witness, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    with open_desktop() as desktop:
        desktop.monitors[0].click((5, 5), Button.DIG)
        assert "Xephyr" in desktop.system.no_board_remedy()
    assert witness.events() == click_events(1, (5, 5))
