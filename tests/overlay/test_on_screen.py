"""The real window, over the practice page and Tatham's Mines, under window managers."""

import json
import pickle
import shlex
import subprocess
import sys
import time
from contextlib import ExitStack
from importlib.util import find_spec
from threading import Thread

import pytest

from benchmarks.browser import chromium
from benchmarks.coach import DESKTOPS, private_desktop, watching
from benchmarks.overlay_user import user_at, wait_for
from benchmarks.screen import WINDOW_MANAGERS, desktop, xvfb
from bot.looks import read_picture
from bot.overlay.window import NoOverlayError, open_windows
from tests.support.classic.tatham import tatham
from tests.support.live import give_up, require
from tests.support.running import bot, environment, finish, started, xdotool


def require_overlay(*programs):
    if sys.platform != "linux":
        pytest.skip("these tests need X11")
    require("Xvfb", *programs)
    if find_spec("PySide6") is None:
        give_up("not installed: the overlay extra")


def require_desktop(manager, *programs):
    wanted = "xdotool", "xprop", "setxkbmap", manager, WINDOW_MANAGERS[manager][0], *programs
    require_overlay(*filter(None, wanted))


@pytest.mark.parametrize("name", DESKTOPS)
def test_a_user_wins_tathams_mines_which_reads_the_same_with_the_marks_in_view(name):
    require_desktop(*DESKTOPS[name])
    with (
        private_desktop(name, (640, 480)) as display,
        tatham(display, "9x9n10#1"),
        watching(display) as watch,
        user_at(display) as user,
    ):
        wait_for(lambda: watch.hints)
        for mark in user.marks_to_dig(watch.is_over):
            board = read_picture(user.look_when_painted()).shot.board
            assert list(board.lines) == watch.hints[-1]["board"]
            has_news = watch.news()
            user.click(mark)
            wait_for(has_news)
    assert len(watch.hints) > 3 and watch.hints[-1]["state"] == "won"
    assert watch.hints[-1]["summary"]["needless_guesses"] == 0


@pytest.mark.parametrize("manager", ["openbox", "mutter"])  # Only Mutter is a compositor.
def test_a_user_wins_the_demo_by_clicking_through_the_marks(manager):
    require_desktop(manager, "chromium")
    with ExitStack() as cleanup:
        display, lines = cleanup.enter_context(desktop(manager, (1100, 700))), []
        # This "browser" does nothing, so that the test can start and end the real one.
        variables = {"DISPLAY": display, "BROWSER": shlex.join(["true", "%s"])}
        options = "--coach", "--overlay", "--json", "--level", "8x6/5", "--seed", 1
        demo = cleanup.enter_context(started("demo", *options, **variables))
        url = next(line.split()[1] for line in demo.stderr if line.startswith("Opening"))
        cleanup.enter_context(chromium(display, url, position=(30, 30), size=(800, 600)))
        user = cleanup.enter_context(user_at(display))
        reader = Thread(target=lambda: [lines.append(json.loads(line)) for line in demo.stdout])
        reader.start()
        cleanup.callback(reader.join)
        cleanup.callback(demo.kill)

        wait_for(user.mark)
        assert "overlay" not in xdotool(display, "getwindowfocus", "getwindowname")
        for mark in user.marks_to_dig(lambda: bool(lines) and "summary" in lines[-1]):
            user.click(mark)
        assert len(lines) > 3 and lines[-1]["state"] == "won"
        assert lines[-1]["summary"]["needless_guesses"] == 0
        assert not any("?" in "".join(line["board"]) for line in lines[:-1])

        xdotool(display, "key", "r")
        wait_for(user.mark)
        demo.kill()
        wait_for(lambda: not user.mark())

        with started("hint", "--overlay", "--reveal", "nudge", DISPLAY=display) as hint:
            focus = xdotool(display, "getwindowfocus")
            mark = user.ask_for_a_mark()
            assert xdotool(display, "getwindowfocus") == focus
            user.click(mark, button=3)
            assert finish(hint).returncode == 0
        wait_for(lambda: not user.mark())


def test_the_windows_end_without_a_crash_when_the_bot_is_killed():
    require_desktop("openbox")
    command = [sys.executable, "-m", "bot.overlay.qt_window", "marks", "caption", "placed"]
    picture = (5, 5), (50, 50), b"\xff" * 50 * 50 * 4
    pictures = b"".join(pickle.dumps((window, picture)) for window in ("marks", "caption"))
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with desktop() as display:
        for _ in range(8):  # Left to Qt, one end in four is a crash.
            with subprocess.Popen(command, env=environment(DISPLAY=display), **pipes) as windows:
                assert windows.stdout.readline() == b"ready\n"
                windows.stdin.write(pictures)
                windows.stdin.flush()
                time.sleep(0.2)
                windows.communicate()
            assert windows.returncode == 0


def test_a_toolkit_that_cannot_start_is_explained_and_point_is_offered(tmp_path):
    require_overlay()
    (tmp_path / "PySide6.py").write_text("raise ImportError('libEGL.so.1 is missing')")
    with (
        xvfb() as display,
        started("watch", "--overlay", DISPLAY=display, PYTHONPATH=tmp_path) as it,
    ):
        done = finish(it)
    assert done.returncode == 4
    assert all(part in done.stderr for part in ("libEGL.so.1", "apt install", "--point"))


def test_a_missing_toolkit_is_explained_and_point_is_offered(monkeypatch):
    monkeypatch.setitem(sys.modules, "PySide6", None)
    with pytest.raises(NoOverlayError, match=r"\[overlay\].*--point"), open_windows():
        pass


@pytest.mark.parametrize(
    ("options", "advice"),
    [(["--coach", "--headless"], "Leave out --headless"), (["--overlay"], "Add --coach")],
)
def test_options_that_do_not_go_together_are_refused(options, advice):
    done = bot("demo", *options)
    assert (done.returncode, done.stdout) == (2, "") and advice in done.stderr
