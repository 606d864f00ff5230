"""Windows come to the front in mid-play, in Chromium under real window managers."""

import re
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from benchmarks.browser import chromium
from benchmarks.refereed_server import RefereedServer
from benchmarks.screen import WINDOW_MANAGERS, desktop, running
from bot.board import LEVELS
from tests.support.live import require
from tests.support.running import bot, find_window, finish, started, xdotool

X = pytest.importorskip("Xlib.X", reason="these tests need X11")
Display = pytest.importorskip("Xlib.display").Display

COVERED_SECONDS = 0.5
ANY_BUTTON_IS_DOWN = 0x700


@pytest.fixture(scope="module", params=["openbox", "mutter"])
def page(request):
    require(
        "Xvfb", "chromium", "xdotool", "xterm", request.param, WINDOW_MANAGERS[request.param][0]
    )
    with (
        desktop(request.param) as display,
        RefereedServer(LEVELS["hard"], seed=5, no_guess=True) as server,
        chromium(display, server.url(tell=True), position=(20, 20)),
    ):
        server.referee.wait_until_ready()
        yield SimpleNamespace(display=display, referee=server.referee)


@contextmanager
def playing(page):
    """Gives a function that returns once the bot is clicking at full speed. The game is won."""

    def at_full_speed():
        while not page.referee.opened.empty():
            page.referee.opened.get()
        for _ in range(12):
            page.referee.opened.get(timeout=30)

    before = len(page.referee.reports)
    with started("play", DISPLAY=page.display) as process:
        yield at_full_speed
        done = finish(process)
    assert done.returncode == 0, done.stderr
    assert page.referee.wait_for_reports(before + 1)[-1].won


def test_a_popup_gets_one_click_at_most_and_never_a_middle_one(page):
    connection = Display(page.display)
    with playing(page) as at_full_speed:
        for is_bare in (True, False, True, False):
            popup = connection.screen().root.create_window(
                *(30, 60, 760, 640, 0, X.CopyFromParent),
                background_pixel=0xEEEEEE,
                override_redirect=is_bare,
                event_mask=X.ButtonPressMask,
            )
            at_full_speed()
            popup.map()
            connection.sync()
            time.sleep(COVERED_SECONDS)
            popup.destroy()
            connection.sync()
            events = [connection.next_event() for _ in range(connection.pending_events())]
            presses = [event for event in events if event.type == X.ButtonPress]
            assert {press.detail for press in presses} <= {1, 3}
            # The second button of a chord goes down while the first is held.
            assert sum(not press.state & ANY_BUTTON_IS_DOWN for press in presses) <= 1
    connection.close()


def test_nothing_is_pasted_into_a_terminal(page, tmp_path):
    script = f"yes old output old output old output | head -99; stty -icanon; cat >{tmp_path}/typed"
    terminal = ["xterm", "-T", "terminal", "-geometry", "140x55+0+0", "-e", "sh", "-c", script]
    browser = find_window(page.display, "--class", "chromium")
    with running(terminal, environment={"DISPLAY": page.display}):
        window = find_window(page.display, "--name", "^terminal$")
        xdotool(page.display, "windowactivate", "--sync", browser)
        with playing(page) as at_full_speed:
            for _ in range(2):
                at_full_speed()
                xdotool(page.display, "windowactivate", window, "sleep", COVERED_SECONDS)
                xdotool(page.display, "windowactivate", browser)
    assert (tmp_path / "typed").read_bytes() == b""


def test_pyautogui_wins_too(page):
    done = bot("play", "--mouse", "pyautogui", DISPLAY=page.display)
    assert done.returncode == 0, done.stderr


def test_a_page_that_missed_ctrls_release_is_cured(page, tmp_path):
    browser = find_window(page.display, "--class", "chromium")
    terminal = ["xterm", "-T", "terminal", "-geometry", "20x5+1000+50"]
    with running(terminal, environment={"DISPLAY": page.display}):
        other = find_window(page.display, "--name", "^terminal$")
        for window, keys in (browser, "key r keydown ctrl"), (other, "keyup ctrl"):
            steps = f"windowactivate --sync {window} sleep 0.3 {keys} sleep 0.3"
            xdotool(page.display, *steps.split())
        done = bot("play", "--record", tmp_path / "game", DISPLAY=page.display)
    assert done.returncode == 0, done.stderr
    journal = (tmp_path / "game" / "recording.jsonl").read_text()
    assert "a dig planted a flag" in journal
    # The flag that was taken off flies for a while, and must not add to the total.
    assert re.findall(r'"mines": ?(\d+)', journal)[-1] == "99"
