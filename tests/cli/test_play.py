"""`play` and `calibrate` in Chromium, with real pointer events and the page as referee."""

import re
from contextlib import contextmanager

import pytest

from benchmarks.browser import chromium
from benchmarks.refereed_server import RefereedServer
from benchmarks.screen import desktop, xvfb
from bot.board import LEVELS, Level
from bot.practice.paint.painter import grid_at
from tests.support.live import require
from tests.support.running import bot, finish, json_lines, started, xdotool

EASY, MEDIUM = LEVELS["easy"], LEVELS["medium"]
NEEDS_GUESSES = Level(12, 12, 45)


@contextmanager
def game(level, *, at=(113, 47), scale=1.0, split_at=None, no_guess=True, **page):
    require("Xvfb", "openbox", "chromium", "xdotool")
    size = round(800 * scale), round(700 * scale)
    with (
        desktop(size=(at[0] + size[0] + 50, at[1] + size[1] + 50), split_at=split_at) as display,
        RefereedServer(level, seed=4, no_guess=no_guess) as server,
        chromium(display, server.url(**page), position=at, size=size, scale=scale),
    ):
        server.referee.wait_until_ready()
        yield display, server.referee


def on_screen(display, point):
    """Where a point of the page is, given the frame that the window manager has added."""
    window = xdotool(display, "getactivewindow").strip()
    xdotool(display, "mousemove", "--window", window, *point)
    return tuple(map(int, re.findall(r"\b[xy]:(\d+)", xdotool(display, "getmouselocation"))))


def assert_wins(display, referee, *options, games=1):
    done = bot("play", "--games", games, "--json", *options, DISPLAY=display)
    assert done.returncode == 0, done.stderr
    reports = referee.wait_for_reports(games)
    assert [report.won for report in reports] == [True] * games
    said = [(game["result"], game["columns"], game["guesses"]) for game in json_lines(done)]
    assert said == [("won", report.level.columns, 0) for report in reports]
    return done


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_each_level_is_won_and_restarted(level):
    with game(LEVELS[level]) as playing:
        assert_wins(*playing, games=2)


@pytest.mark.parametrize(
    "screen",
    [
        {"scale": 0.67},
        {"scale": 1.1, "sharp": False},
        {"scale": 2},
        {"dark": True},
        {"serif": True},
        {"at": (950, 30), "split_at": 900},
    ],
    ids=str,
)
def test_other_screens(screen):
    with game(MEDIUM, **screen) as playing:
        assert_wins(*playing)


@pytest.mark.parametrize("flags", ["all", "chord"])
def test_a_custom_grid_with_flags(flags):
    with game(Level(21, 13, 45)) as playing:
        assert_wins(*playing, "--flags", flags)


def test_a_strategy_plays_and_one_that_fails_leaves_no_button_down(tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "import bot\n"
        "def choose(board, mines): return bot.analyse(board, mines).safe or (5, 4)\n"
        "def fail(board, mines): return (5, 4) if board[5, 4] is bot.Tile.COVERED else 1 / 0\n"
    )
    with game(EASY) as (display, referee):
        failed = bot("play", "--strategy", f"{file}:fail", DISPLAY=display)
        assert failed.returncode == 2 and "ZeroDivisionError" in failed.stderr
        # The bot takes the pointer only while no button is down.
        done = bot("play", "--strategy", f"{file}:choose", "--json", DISPLAY=display)
        assert json_lines(done)[0]["result"] == "won" and referee.wait_for_reports(1)[0].won


def test_a_guess_is_left_to_the_user_or_asked_about():
    with game(NEEDS_GUESSES, no_guess=False) as (display, referee):
        never = bot("play", "--guess", "never", "--json", DISPLAY=display)
        assert (never.returncode, json_lines(never)[0]["result"]) == (1, "stuck")
        assert "The best guess is" in never.stderr and not referee.reports
        asked = bot("play", "--guess", "ask", "--json", typed="y\nn\n", DISPLAY=display)
        assert "Take it?" in asked.stderr and json_lines(asked)[0]["guesses"] == 1


def test_corners_by_pointer_make_a_profile_that_play_uses():
    level, offset = Level(8, 8, 10), (40, 30)
    with game(level, at=(0, 0), offset=offset) as (display, referee):
        field = grid_at(level, 1, on_screen(display, offset)).field
        assert bot("play", "--wait", 2, DISPLAY=display).returncode == 3
        with started("calibrate", "--manual", "--json", DISPLAY=display) as calibrating:
            for corner in (field.left + 2, field.top - 1), (field.right - 3, field.bottom + 2):
                assert "Point at" in calibrating.stderr.readline()
                xdotool(display, "mousemove", *corner)
                print(file=calibrating.stdin, flush=True)
            assert json_lines(finish(calibrating))[0]["field"] == list(field)
        assert_wins(display, referee)


def test_an_empty_screen_is_status_3_after_a_countdown():
    require("Xvfb")
    with xvfb() as display:
        done = bot("play", "--wait", 1, "--json", DISPLAY=display)
    assert (done.returncode, done.stdout) == (3, "")
    assert "Waiting for the board: 1 s" in done.stderr and "Show the whole game" in done.stderr
