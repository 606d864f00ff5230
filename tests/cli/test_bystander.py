"""Things go wrong in mid-play in Chromium, beside a window that logs every click and key."""

import os
import signal
import time
from dataclasses import dataclass

import pytest

from benchmarks.browser import chromium
from benchmarks.refereed_server import RefereedServer
from benchmarks.screen import xvfb
from bot.board import Level
from tests.support.live import require
from tests.support.running import finish, json_lines, started, xdotool

X = pytest.importorskip("Xlib.X", reason="these tests need X11")
Display = pytest.importorskip("Xlib.display").Display

LONG_GAME = Level(32, 26, 160)
SCREEN, WINDOW = (1900, 900), (900, 800)


class Bystander:
    """A window that fills the screen, at first behind the browser."""

    def __init__(self, display):
        self._x = Display(display)
        screen, wanted = self._x.screen(), X.ButtonPressMask | X.KeyPressMask
        self._root = screen.root
        self._window = screen.root.create_window(
            0, 0, *SCREEN, 0, screen.root_depth, background_pixel=0xEEEEEE, event_mask=wanted
        )
        self._window.map()
        self._x.sync()

    def stack(self, mode):
        self._window.configure(stack_mode=mode)
        self._x.sync()

    def move_browser(self, x):
        for window in self._root.query_tree().children:
            if window.get_geometry().width in range(WINDOW[0] - 2, WINDOW[0] + 3):
                window.configure(x=x)
        self._x.sync()

    def received(self):
        """How many clicks and how many keys."""
        self._x.sync()
        events = [self._x.next_event() for _ in range(self._x.pending_events())]
        # The second button of a chord goes down while the first is held.
        kinds = [it.type for it in events if not getattr(it, "state", 0) & X.Button1Mask]
        return kinds.count(X.ButtonPress), kinds.count(X.KeyPress)

    def is_anything_held(self):
        return bool(self._root.query_pointer().mask or any(self._x.query_keymap()))

    def close(self):
        self._x.close()


@dataclass
class Scene:
    display: str
    bystander: Bystander
    browser: object
    referee: object
    bot: object

    def assert_ends(self, status, *, most_clicks):
        done = finish(self.bot)
        clicks, keys = self.bystander.received()
        assert done.returncode == status, done.stderr
        assert clicks <= most_clicks and keys == 0
        assert not self.bystander.is_anything_held()
        assert [report.won for report in self.referee.reports] == [True] * (status == 0)
        return done


@pytest.fixture
def scene():
    """The bot is clicking at full speed."""
    require("Xvfb", "chromium", "xdotool")
    with xvfb(SCREEN) as display, RefereedServer(LONG_GAME, seed=2, no_guess=True) as server:
        bystander = Bystander(display)
        with chromium(display, server.url(tell=True), position=(20, 20), size=WINDOW) as browser:
            server.referee.wait_until_ready()
            with started("play", "--json", DISPLAY=display) as bot:
                for _ in range(30):
                    server.referee.opened.get(timeout=30)
                yield Scene(display, bystander, browser, server.referee, bot)
        bystander.close()


def test_the_bystander_hears_clicks_and_keys():
    require("Xvfb", "xdotool")
    with xvfb(SCREEN) as display:
        bystander = Bystander(display)
        xdotool(display, "mousemove", 50, 50, "click", 1, "key", "a", "mousedown", 3)
        assert (bystander.received(), bystander.is_anything_held()) == ((2, 1), True)
        bystander.close()


def test_covered_for_good(scene):
    scene.bystander.stack(X.Above)
    assert "board" in scene.assert_ends(3, most_clicks=1).stderr


def test_covered_for_a_while(scene):
    scene.bystander.stack(X.Above)
    time.sleep(1.5)
    scene.bystander.stack(X.Below)
    scene.assert_ends(0, most_clicks=1)


def test_moved(scene):
    scene.bystander.move_browser(x=960)
    scene.assert_ends(0, most_clicks=1)


def test_zoomed_by_keyboard(scene):
    for action, key in ("keydown", "ctrl"), ("key", "minus"), ("keyup", "ctrl"):
        xdotool(scene.display, action, key, "sleep", 0.25)
    scene.assert_ends(0, most_clicks=0)


def test_closed(scene):
    os.killpg(scene.browser.pid, signal.SIGKILL)
    scene.assert_ends(3, most_clicks=1)


def test_escape(scene):
    xdotool(scene.display, "key", "Escape")
    done = scene.assert_ends(130, most_clicks=0)
    assert "Esc" in done.stderr and json_lines(done)[0]["result"] == "stopped"


def test_the_mouse_is_moved_onto_the_other_window(scene):
    xdotool(scene.display, *(word for x in (1200, 1210, 1220) for word in ("mousemove", x, 400)))
    assert "mouse was moved" in scene.assert_ends(130, most_clicks=0).stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
def test_a_signal(scene, stop):
    scene.bot.send_signal(stop)
    assert json_lines(scene.assert_ends(130, most_clicks=0))[0]["result"] == "stopped"
