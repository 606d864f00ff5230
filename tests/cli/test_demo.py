import shlex
import sys

import pytest
from PIL import Image

from benchmarks.browser import chromium
from benchmarks.screen import xvfb
from tests.support.live import require
from tests.support.running import bot, finish, json_lines, started


def test_a_demo_in_memory_is_won_filmed_recorded_and_replayed(tmp_path):
    gif, recording = tmp_path / "game.gif", tmp_path / "recording"
    saving = "--gif", gif, "--record", recording
    done = bot("demo", "--headless", "--level", "easy", "--games", 2, "--json", *saving)
    games = json_lines(done)
    assert (done.returncode, [game["result"] for game in games]) == (0, ["won", "won"])
    assert games[0].keys() == {"result", "columns", "rows", "seconds", "clicks", "guesses"}
    assert "Won 2 of 2" in done.stderr
    with Image.open(gif) as film:
        assert film.n_frames > 10
    replayed = bot("replay", recording, "--json")
    assert json_lines(replayed)[-1]["state"] == "won"
    assert replayed.stderr == "Every decision is as recorded.\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_with_no_display_a_seed_repeats_its_game_in_plain_lines():
    one, other = (bot("demo", "--level", "8x8/10", "--seed", 3).stdout for _ in range(2))
    assert one == other
    assert one.startswith("Game 1: won, 8 x 8, ") and one.count("\n") == 1


def test_a_terminal_is_shown_the_board_as_it_is_played():
    done = bot("demo", "--headless", "--level", "medium", FORCE_COLOR="1", TERM="xterm")
    assert done.stderr.count(" s, 0 guesses") >= 2


def test_a_demo_in_the_browser_that_the_user_names(tmp_path):
    require("Xvfb", "chromium")
    # This "browser" only passes the address on, so that the test can end the real one.
    browser = shlex.join(["sh", "-c", f'echo "$0" > {tmp_path}/opened', "%s"])
    with (
        xvfb() as display,
        started("demo", "--level", "easy", "--json", DISPLAY=display, BROWSER=browser) as demo,
    ):
        url = demo.stderr.readline().split()[1]
        with chromium(display, url, position=(90, 60)):
            done = finish(demo)
    assert (tmp_path / "opened").read_text().strip() == url
    assert (done.returncode, json_lines(done)[0]["result"]) == (0, "won")
