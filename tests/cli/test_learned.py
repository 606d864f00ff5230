"""The commands on a real game whose look has to be learned."""

import json
import subprocess
from contextlib import contextmanager

import pytest

from benchmarks.screen import desktop
from tests.support.learned.gnome_mines import gnome_mines
from tests.support.live import require
from tests.support.running import bot, json_lines, xdotool


def windows(display):
    command = ["xprop", "-display", display, "-root", "_NET_CLIENT_LIST"]
    return subprocess.check_output(command, text=True).count("0x")


@contextmanager
def calibrated_game(display, profile):
    """The game deals at random. One opening in some hundreds reads both ways, and is refused."""
    for _ in range(3):
        with gnome_mines(display):
            xdotool(display, "mousemove", 345, 350, "click", 1)
            done = bot("calibrate", "--profile", profile, DISPLAY=display)
            if "could be covered as well as opened" not in done.stderr:
                assert done.returncode == 0, done.stderr
                yield
                return
    pytest.fail(done.stderr)


def test_gnome_mines_is_calibrated_and_then_won_or_lost_on_a_guess(tmp_path):
    require("Xvfb", "xprop", "setxkbmap", "openbox", "xdotool")
    profile, recording = tmp_path / "profile.json", tmp_path / "recording"
    with desktop("openbox", (800, 650)) as display, calibrated_game(display, profile):
        done = bot("play", "--json", "--record", recording, "--profile", profile, DISPLAY=display)
        (game,) = json_lines(done)
        shows_scores = game["result"] == "won" or windows(display) == 2
    stored = json.loads(profile.read_text())
    assert (stored["version"], stored["look"], game["columns"]) == (3, "learned", 8)
    lines = map(json.loads, (recording / "recording.jsonl").read_text().splitlines())
    *_, last = (it for it in lines if any(action[0] == "dig" for action in it.get("actions", ())))
    assert game["result"] in (("won", "ended") if shows_scores else ("lost", "ended"))
    assert shows_scores or "guess" in last, done.stderr
    assert "called safe" not in done.stderr
