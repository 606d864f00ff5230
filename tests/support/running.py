"""Runs the command as a user does: in a process of its own, with no display unless given one."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
PATIENCE = 90


def environment(**variables):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "BROWSER")
    inherited = {name: value for name, value in os.environ.items() if name not in unset}
    return (
        inherited
        | {"PYTHONPATH": str(ROOT), "MINESWEEPER_BOT_COMMAND": "minesweeper-bot"}
        | variables
    )


@contextmanager
def started(*arguments, **variables):
    command = [sys.executable, "-m", "bot", *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env=environment(**variables), text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def finish(process, typed=""):
    out, err = process.communicate(typed, timeout=PATIENCE)
    assert "Traceback" not in err, err
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def bot(*arguments, typed="", **variables):
    with started(*arguments, **variables) as process:
        return finish(process, typed)


def next_message(process):
    """On a busy machine, a countdown for the board can come first."""
    return next((line for line in process.stderr if not line.startswith("Waiting for")), "")


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def xdotool(display, *arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.check_output(command, env=environment(DISPLAY=display), text=True)


def find_window(display, *criteria):
    """Waits for it. xdotool's own wait ends in an error if any other window closes meanwhile."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return xdotool(display, "search", "--onlyvisible", *criteria).split()[-1]
        except subprocess.CalledProcessError:
            assert time.monotonic() < deadline, f"no window has {criteria}"
            time.sleep(0.1)
