"""Users' text stays text in the terminal, and a lack of memory is an error like any other."""

import subprocess
import sys

import pytest
from PIL import Image

from tests.support.running import bot, environment

CODES = "\x1b]0;title\x07\x1b[2J\x9b31m\u202e"


@pytest.mark.parametrize(
    ("arguments", "typed"),
    [
        (["read", f"{CODES}.png"], ""),
        (["read", f"{CODES}.png", "b.png"], ""),
        (["replay", CODES], ""),
        (["play", "--profile", CODES], ""),
        (["simulate", "--strategy", f"{CODES}:choose"], ""),
        ([f"--{CODES}"], ""),
        (["hint", "-"], "1\x1b#\n1#\x1b\n"),
    ],
    ids=ascii,
)
def test_a_control_code_is_spelt_out(arguments, typed):
    done = bot(*arguments, typed=typed, PYTHONUTF8="1")
    shown = done.stdout + done.stderr
    assert done.returncode == 2 and "\\x1b" in shown
    assert not set(shown) & set("\x1b\x07\x9b")


def test_our_own_colours_still_reach_a_terminal():
    script = "from bot.cli.console import results; results.print('a\\x1b[2Jb', style='red')"
    variables = environment(FORCE_COLOR="1", TERM="xterm", NO_COLOR="")
    shown = subprocess.check_output([sys.executable, "-c", script], env=variables, text=True)
    assert "a\\x1b[2Jb" in shown
    assert "\x1b[31m" in shown or sys.platform == "win32"  # Its old console is coloured by calls.


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_running_out_of_memory_is_a_clear_error(tmp_path):
    Image.new("1", (10_000, 10_000)).save(tmp_path / "large.png")
    command = ["sh", "-c", 'ulimit -v 600000; exec "$@"', "sh", sys.executable, "-m", "bot"]
    done = subprocess.run(
        [*command, "read", tmp_path / "large.png"],
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2
    assert done.stderr.startswith("There is not enough memory") and done.stderr.count("\n") == 1
