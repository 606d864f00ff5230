"""Every command on the classic look."""

import json

import numpy as np
import pytest

from benchmarks.screen import desktop
from bot.recording.reader import read_recording
from calibration.pixels import to_rgb
from tests.support.classic.painter import SKINS, paint
from tests.support.classic.tatham import tatham
from tests.support.live import require
from tests.support.running import FIXTURES, bot, json_lines

BOARD = ["..1#####", "..1#####", "112#####", *["########"] * 3]


def flagged_tiles(entry, grid):
    """Without our reader: the tiles with a flag's red and its pole's black, as no digit has."""
    side = round(grid.pitch)
    field = to_rgb(entry.frame.pixels[grid.field.slices])
    tiles = field.reshape(grid.rows, side, grid.columns, side, 3).swapaxes(1, 2)
    red, black = ((tiles == ink).all(axis=-1).any(axis=(2, 3)) for ink in ((255, 0, 0), (0, 0, 0)))
    return np.count_nonzero(red & black)


def test_tathams_mines_is_won_several_times_in_a_row(tmp_path):
    require("Xvfb", "xprop", "setxkbmap", "openbox")
    with desktop("openbox") as display, tatham(display):
        profile, recording = tmp_path / "profile.json", tmp_path / "recording"
        assert bot("calibrate", "--profile", profile, DISPLAY=display).returncode == 0
        first = bot("play", "--profile", profile, DISPLAY=display)
        done = bot("play", "--games", 4, "--json", "--record", recording, DISPLAY=display)
    assert first.returncode == 0 and "no longer fits" not in first.stderr
    assert done.returncode == 0, done.stderr
    games = [(it["result"], it["columns"], it["rows"]) for it in json_lines(done)]
    assert games == [("won", 30, 16)] * 4
    # The bot only digs, so it is the game that has flagged all the mines.
    entries = list(read_recording(recording))
    grid = entries[0].setup.calibration.grid
    wins = [entry for entry in entries if entry.done.get("outcome") == "won"]
    assert [flagged_tiles(win, grid) for win in wins] == [99] * 4
    replayed = bot("replay", recording)
    assert replayed.returncode == 0 and "differ" not in replayed.stderr, replayed.stderr


@pytest.fixture
def picture(tmp_path):
    paint(BOARD, SKINS["small"], counter=7).save(tmp_path / "classic.png")
    return tmp_path / "classic.png"


def test_read_gives_a_line_for_each_file_with_its_look_or_its_error(picture, tmp_path):
    google, missing = min(FIXTURES.rglob("*.png")), tmp_path / "missing.png"
    done = bot("read", picture, missing, google, "--json")
    one, two, three = json_lines(done)
    assert (one["file"], one["look"]) == (str(picture), "classic")
    assert (one["board"], one["mines"]) == (BOARD, 7)
    assert two.keys() == {"file", "error"} and "missing.png" in two["error"]
    assert (three["file"], three["look"]) == (str(google), "google")
    assert done.returncode == 2 and "1 of 3" in done.stderr


def test_hint_reads_it_with_no_option(picture):
    (advice,) = json_lines(bot("hint", picture, "--json"))
    assert [3, 2] in advice["safe"]


def test_a_profile_names_its_look(picture, tmp_path):
    assert bot("calibrate", "--image", picture, "--profile", tmp_path / "p.json").returncode == 0
    stored = json.loads((tmp_path / "p.json").read_text())
    assert (stored["version"], stored["look"]) == (2, "classic")
