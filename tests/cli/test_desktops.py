"""`play` on the desktops that people have: real window managers, browsers and keyboard layouts."""

import time
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest

from benchmarks.browser import FIREFOX_NAMES, chromium, find, firefox
from benchmarks.refereed_server import RefereedServer
from benchmarks.screen import WINDOW_MANAGERS, desktop, running
from bot.board import LEVELS, Level
from tests.support.event_log import all_events
from tests.support.live import require
from tests.support.running import (
    bot,
    find_window,
    finish,
    json_lines,
    next_message,
    started,
    xdotool,
)

LAPTOP = (1366, 768)
DESKTOPS = [
    ("openbox", "chromium", "ru"),
    ("xfwm4", "chromium", "us(dvorak)"),
    ("i3", "chromium", "fr"),
    ("mutter", "chromium", "us"),
    ("xfwm4", "firefox", "ru"),
]
PLACE_OF_P, PLACE_OF_ESC = "33", "Escape"


def open_game(cleanup, server, manager, browser="chromium", layout="us"):
    program = find(FIREFOX_NAMES) if browser == "firefox" else browser
    require("Xvfb", "xdotool", "xprop", "setxkbmap", manager, WINDOW_MANAGERS[manager][0], program)
    display = cleanup.enter_context(desktop(manager, LAPTOP, layout=layout))
    url = cleanup.enter_context(server).url(tell=True)
    if browser == "firefox":
        cleanup.enter_context(firefox(display, url, size=LAPTOP))
    else:
        cleanup.enter_context(chromium(display, url, position=(30, 30)))
    server.referee.wait_until_ready(60)
    return SimpleNamespace(display=display, referee=server.referee)


@pytest.fixture(scope="module", params=DESKTOPS, ids="-".join)
def game(request):
    with ExitStack() as cleanup:
        yield open_game(cleanup, RefereedServer(LEVELS["hard"], no_guess=True), *request.param)


def clicks_so_far(game):
    return game.referee.opened.qsize()


def wait_for_clicks(game, count):
    wanted, deadline = clicks_so_far(game) + count, time.monotonic() + 30
    while clicks_so_far(game) < wanted:
        assert time.monotonic() < deadline, "the bot does not click"
        time.sleep(0.002)


@contextmanager
def bot_at_play(game):
    """The page may still be telling of an earlier bot's clicks, so the pointer is asked first."""
    xdotool(game.display, "mousemove", 3, 300)
    deadline = time.monotonic() + 30
    with started("play", "--games", 9, DISPLAY=game.display) as playing:
        while xdotool(game.display, "getmouselocation").startswith("x:3 y:300 "):
            assert time.monotonic() < deadline, "the bot does not take the pointer"
            time.sleep(0.02)
        yield playing


def test_three_games_are_won_hands_off(game):
    before = len(game.referee.reports)
    done = bot("play", "--games", 3, "--json", DISPLAY=game.display)
    assert done.returncode == 0, done.stderr
    assert [line["result"] for line in json_lines(done)] == ["won"] * 3
    assert [report.won for report in game.referee.wait_for_reports(before + 3)[-3:]] == [True] * 3


def test_p_pauses_and_resumes_and_esc_stops(game):
    with bot_at_play(game) as playing:
        wait_for_clicks(game, 5)
        xdotool(game.display, "key", PLACE_OF_P)
        assert "Paused" in next_message(playing)
        with all_events(game.display) as events:  # A busy page tells of clicks seconds late.
            xdotool(game.display, "mousemove", 3, 300, "sleep", 0.5)
        assert events == ["move 3 300"]
        xdotool(game.display, "key", PLACE_OF_P)
        wait_for_clicks(game, 5)
        xdotool(game.display, "key", PLACE_OF_ESC)
        done = finish(playing)
    assert done.returncode == 130 and "Esc" in done.stderr


@pytest.mark.parametrize("pixels", [5, 25], ids=["slightly", "by one tile"])
def test_one_move_of_the_mouse_stops_it(game, pixels):
    with bot_at_play(game) as playing:
        wait_for_clicks(game, 10)
        xdotool(game.display, "mousemove_relative", pixels, 0)
        done = finish(playing)
    assert done.returncode == 130 and "mouse was moved" in done.stderr


@pytest.mark.parametrize("manager", ["openbox", "mutter"])
def test_the_terminal_has_the_keyboard_when_a_guess_is_asked_about(manager):
    require("xmessage")
    with ExitStack() as cleanup:
        game = open_game(cleanup, RefereedServer(Level(12, 12, 45), seed=4), manager)
        # Any other window will do for the terminal.
        command = ["xmessage", "-title", "terminal", "-geometry", "+1000+100", "$"]
        cleanup.enter_context(running(command, environment={"DISPLAY": game.display}))
        terminal = find_window(game.display, "--name", "terminal")
        xdotool(game.display, "windowactivate", "--sync", terminal)
        playing = cleanup.enter_context(started("play", "--guess", "ask", DISPLAY=game.display))
        assert "best guess" in next_message(playing)
        assert xdotool(game.display, "sleep", 0.5, "getactivewindow").strip() == terminal
