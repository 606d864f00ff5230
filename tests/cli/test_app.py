import sys

import pytest

from bot import __version__
from tests.support.pictures import blank_screen
from tests.support.running import FIXTURES, bot

COMMANDS = (
    "play",
    "demo",
    "hint",
    "watch",
    "review",
    "practice",
    "progress",
    "read",
    "replay",
    "calibrate",
    "simulate",
    "doctor",
)


def test_help_lists_every_command_with_a_whole_sentence():
    done = bot("--help")
    listed = [line.split(maxsplit=1) for line in done.stdout.split("Commands:\n")[1].splitlines()]
    assert [name for name, _ in listed] == list(COMMANDS)
    assert not any(summary.endswith("...") for _, summary in listed)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_commands_help_has_an_example(command):
    assert f"Example: minesweeper-bot {command}" in bot(command, "--help").stdout


def test_version():
    assert bot("--version").stdout == f"minesweeper-bot {__version__}\n"


def test_the_shell_can_complete_a_command():
    words = {"COMP_WORDS": "minesweeper-bot re", "COMP_CWORD": "1"}
    done = bot(_MINESWEEPER_BOT_COMPLETE="complete_bash", **words)
    assert done.stdout.split() == ["review", "read", "replay"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
@pytest.mark.parametrize("command", ["play", "calibrate", "watch", "hint"])
def test_no_display_is_status_4_with_the_next_step(command):
    done = bot(command)
    assert (done.returncode, done.stdout) == (4, "")
    assert "There is no display" in done.stderr and "--headless" in done.stderr


@pytest.mark.parametrize("command", [["read"], ["hint"], ["calibrate", "--image"]], ids=str)
def test_a_picture_without_a_board_is_status_3(command, tmp_path):
    blank_screen().save(tmp_path / "blank.png")
    done = bot(*command, tmp_path / "blank.png", "--json")
    assert (done.returncode, done.stdout) == (3, "")
    assert "Show the whole game" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["read", FIXTURES / "profile-v1.json"], "Save the screenshot again"),
        pytest.param(["replay", FIXTURES / "profile-v1.json"], "Give a folder", id="file"),
        (["play", "--profile", FIXTURES / "recording-v1.txt"], "calibrate"),
        (["play", "--wait", "inf"], "Give a number of seconds"),
        (["demo", "--level", "3x9/2"], "at least 4 tiles"),
        (["demo", "--level", "harder"], "Give one of easy"),
        (["calibrate", "--manual", "--image", "game.png"], "Give one"),
    ],
)
def test_bad_input_is_status_2_with_the_next_step(arguments, advice):
    done = bot(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert advice in done.stderr


def test_a_file_name_is_shown_as_text_in_any_code_page():
    done = bot("read", "[red]:smile:雪.png", PYTHONIOENCODING="cp437")
    assert done.returncode == 2
    assert "[red]:smile:?.png" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="an old console is coloured by calls, not text")
def test_no_color_leaves_a_terminal_without_colours():
    picture, green = FIXTURES / "screenshots" / "medium.png", "\x1b[32m"
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm"}
    assert green in bot("read", picture, **terminal, NO_COLOR="").stdout
    assert green not in bot("read", picture, **terminal, NO_COLOR="1").stdout
