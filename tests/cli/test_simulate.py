import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.commands import app
from bot.errors import InputError


def run(options):
    return CliRunner().invoke(app, ["simulate", *options.split()])


def test_json_holds_the_counts_and_the_interval():
    result = run("--level beginner --rules classic --games 60 --jobs 1 --json")
    report = json.loads(result.stdout)
    assert report["games"] == 60
    assert report["interval"][0] < report["won"] / 60 < report["interval"][1]
    assert report["guesses"] > 0
    assert report["seconds"] > 0


def test_text_gives_the_rate_with_its_interval():
    result = run("--level easy --games 10 --no-guess")
    assert "100.00% (95% interval 72.25% to 100.00%)" in result.stdout


def test_a_level_that_cannot_be_dealt_is_bad_input_even_in_a_worker():
    error = run("--level 4x4/15 --games 50 --jobs 2").exception
    assert isinstance(error, InputError)
    assert "fewer mines" in str(error)


@pytest.mark.parametrize("options", ["--games 0", "--jobs 0", "--rules mine"])
def test_a_senseless_option_is_wrong_usage(options):
    assert run(options).exit_code == 2


STRATEGIES = """
import random
import bot

def anywhere(board, mines):
    print("thinking")
    return random.choice(board.find(bot.Tile.COVERED))

def corner(board, mines):
    return 0, 0
"""


@pytest.fixture
def race(tmp_path):
    (tmp_path / "mine.py").write_text(STRATEGIES)
    (tmp_path / "broken.py").write_text("import absent_library")
    command = [sys.executable, "-m", "bot", "simulate", "--level", "5x5/2", "--rules", "classic"]
    settings = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "PYTHONSAFEPATH": "1"}
    return lambda options: subprocess.run(
        command + options.split(), cwd=tmp_path, env=settings, capture_output=True, text=True
    )


def test_a_strategy_is_reported_beside_the_solver_whatever_the_jobs(race):
    alone = json.loads(race("--strategy mine:anywhere --games 60 --json --jobs 1").stdout)
    shared = json.loads(race("--strategy ./mine.py:anywhere --games 60 --json --jobs 2").stdout)
    for key in ("won", "solver", "difference_interval"):
        assert alone[key] == shared[key]
    assert 0 < alone["won"] < alone["solver"]["won"]
    low, high = alone["difference_interval"]
    assert low < alone["difference"] == (alone["won"] - alone["solver"]["won"]) / 60 < high < 0


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("mine", "Give MODULE:FUNCTION"),
        ("yours:corner", "no module yours"),
        ("mine:middle", "has no function middle"),
        ("broken:corner", "No module named 'absent_library'"),
        ("mine:corner", "game 0 of seed 7"),
    ],
)
def test_a_bad_strategy_is_bad_input(race, name, words):
    result = race(f"--strategy {name} --seed 7 --games 20 --jobs 2")
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_ends_every_process_quietly():
    command = [sys.executable, "-m", "bot", "simulate", "--games", "1000000", "--jobs", "2"]
    with subprocess.Popen(
        command,
        cwd=Path(__file__).parents[2],
        env=os.environ | {"FORCE_COLOR": "1", "TERM": "xterm"},
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        try:
            shown = b""
            while shown.count(b"Playing") < 5 and process.poll() is None:
                shown += process.stderr.read1()
            os.killpg(process.pid, signal.SIGINT)
            # The workers share this pipe, so it closes only when they have all gone.
            _, rest = process.communicate(timeout=60)
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)  # Or the failure waits for a million games.
            raise
    assert process.returncode == 130
    assert b"Traceback" not in rest
