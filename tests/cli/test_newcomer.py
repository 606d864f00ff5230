"""What somebody meets who has just downloaded the bot."""

import re
import sys
from pathlib import Path

import pytest

from benchmarks.browser import chromium
from benchmarks.refereed_server import RefereedServer
from benchmarks.screen import desktop
from bot.board import LEVELS
from bot.cli.doctor import _for_a_report
from bot.desktop.system import Check, Status
from calibration.errors import cut_off
from calibration.geometry import Grid
from tests.support.live import require
from tests.support.running import ROOT, bot, json_lines


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["play", "--help"], "Example: py run.py play"),
        (["play", "--games", "0"], "Try 'py run.py play"),
        (["play", "--profile", "missing.json"], "`py run.py calibrate`"),
    ],
)
def test_a_message_names_the_command_as_it_was_started(arguments, words):
    done = bot(*arguments, MINESWEEPER_BOT_COMMAND="py run.py")
    assert words in done.stdout + done.stderr


def test_so_does_one_of_a_bot_that_was_started_as_a_module():
    assert " -m bot play" in bot("play", "--games", "0", MINESWEEPER_BOT_COMMAND="").stderr


def test_a_board_that_is_cut_off_gets_the_keys_to_zoom_out():
    keys = "Cmd" if sys.platform == "darwin" else "Ctrl"
    assert f"Zoom out with {keys} and minus" in str(cut_off(Grid(0, 0, 25, 24, 17)))


def test_the_practice_page_does_not_go_by_the_buttons_live_state():
    """On macOS, `event.buttons` can be empty after an instant click."""
    scripts = [path.read_text() for path in ROOT.glob("bot/practice/web/static/*.js")]
    assert scripts and not any(re.search(r"\bbuttons\b(?!`)", script) for script in scripts)


def test_doctors_report_has_the_versions_and_not_the_home_folder():
    (report,) = json_lines(bot("doctor", "--json"))
    assert {"numpy", "mss"} <= report["about"]["libraries"].keys() and report["about"]["python"]
    check = Check("board", Status.WARNING, "", f"Delete {Path.home() / 'consent'}")
    assert _for_a_report(check)["remedy"] == f"Delete {Path('~', 'consent')}"


def test_hard_is_won_in_a_window_that_is_too_low_for_it():
    require("Xvfb", "chromium", "openbox")
    with (
        desktop(size=(1200, 800)) as display,
        RefereedServer(LEVELS["hard"], seed=1, no_guess=True) as server,
        chromium(display, server.url(), position=(10, 30), size=(1100, 700), scale=1.5),
    ):
        server.referee.wait_until_ready()
        done = bot("play", "--json", DISPLAY=display)
    assert [(game["result"], game["rows"]) for game in json_lines(done)] == [("won", 20)]
