"""Windows' own Python under Wine: the set-up, the tests, and games through the real Win32 calls."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from benchmarks.screen import desktop
from tests.support.live import give_up, require
from tests.support.running import ROOT, next_message, xdotool

PATIENCE = 900
# Debian's Wine reserves no addresses as it starts. If the heap is put at random on one that
# Windows needs, the process ends without a word. Child processes inherit this setting.
FIXED_ADDRESSES = ("setarch", "--addr-no-randomize")
SOURCES = ("bot", "calibration", "benchmarks", "tests", "fixtures", "docs")
DEPEND_ON_THE_SYSTEM = (
    # Files, pipes, encodings, processes and sockets. The rest is arithmetic. Each start of the
    # bot takes seconds here, so one case stands for those that use the system alike.
    "tests/calibration/test_files.py",
    "tests/cli/test_app.py::test_a_file_name_is_shown_as_text_in_any_code_page",
    "tests/cli/test_app.py::test_bad_input_is_status_2_with_the_next_step[file]",
    "tests/cli/test_files.py::test_read_can_be_piped_into_hint",
    "tests/cli/test_files.py::test_calibrate_saves_a_profile_and_a_picture",
    "tests/cli/test_files.py::test_calibrates_picture_never_replaces_its_input",
    "tests/cli/test_output.py::test_a_closed_pipe_is_status_141_and_silent[--help]",
    "tests/cli/test_output.py::test_a_closed_pipe_is_status_141_and_silent[hint - --json]",
    "tests/cli/test_output.py::test_ctrl_c_while_loading_is_status_130_and_silent[numpy]",
    "tests/cli/test_output.py::test_an_unfit_gif_is_refused_before_any_game[long]",
    "tests/cli/test_simulate.py::test_a_strategy_is_reported_beside_the_solver_whatever_the_jobs",
    "tests/desktop/test_signals.py",
    "tests/practice/web/test_server.py",
    "tests/recording/test_replay.py",
    "tests/study/test_history.py",
)


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    """A fresh checkout, in a folder whose name no one Windows code page can spell."""

    def __init__(self, downloads, home, display):
        self.checkout, self.display = home / "José Иван", display
        for name in SOURCES:
            ignored = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / name, self.checkout / name, ignore=ignored)
        for name in ("run.py", "pyproject.toml", "README.md"):
            shutil.copy(ROOT / name, self.checkout)
        self.python = downloads / "python" / "python.exe"
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "DISPLAY": display,
            "WINEPREFIX": str(home / "prefix"),
            "WINEDEBUG": "-all",
            # Otherwise Wine waits for ever in a dialog, at its first start or after a crash.
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=d",
            "WINEPATH": windows_path(downloads / "python" / "Library" / "bin"),
            "PIP_NO_INDEX": "1",
            "PIP_COMPILE": "0",
            "PIP_FIND_LINKS": windows_path(downloads / "wheels"),
        }

    @contextmanager
    def started(self, *arguments, python=None):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [*FIXED_ADDRESSES, "wine", python or self.python, *arguments]
        settings = {"cwd": self.checkout, "env": self.environment, "errors": "replace"}
        with subprocess.Popen(command, **settings, **pipes) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, *arguments):
        with self.started("run.py", *arguments) as process:
            out, err = process.communicate(timeout=PATIENCE)
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    def helper(self, module, *arguments):
        python = self.checkout / ".venv" / "Scripts" / "python.exe"
        return self.started("-m", f"tests.support.wine.{module}", *arguments, python=python)

    @contextmanager
    def game(self, level):
        """Gives the lines that the game's window prints."""
        with self.helper("window", level) as window:
            lines = map(str.strip, window.stdout)
            assert next(lines) == "ready"
            try:
                yield lines
            finally:
                window.stdin.close()
                window.wait(PATIENCE)


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    require("Xvfb", "openbox", "xdotool", "setxkbmap", "setarch", "wine")
    if not (downloads := os.environ.get("WINDOWS_PYTHON")):
        give_up("WINDOWS_PYTHON does not name a folder made by .ci/windows-python")
    with desktop(layout="ru") as display:
        wine = Wine(Path(downloads), tmp_path_factory.mktemp("wine"), display)
        # Wine's background programs would keep the pipes of the first command open.
        quietly = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        Path(wine.environment["WINEPREFIX"]).mkdir()
        for command in (["wineserver", "--persistent"], [*FIXED_ADDRESSES, "wineboot", "--init"]):
            subprocess.run(command, env=wine.environment, check=True, timeout=PATIENCE, **quietly)
        try:
            wine.first_run = wine.run("demo", "--headless", "--level", "easy")
            yield wine
        finally:
            subprocess.run(["wineserver", "--kill"], env=wine.environment, timeout=PATIENCE)


def test_the_demo_is_won_from_nothing(wine):
    assert wine.first_run.returncode == 0, wine.first_run.stderr
    assert "Setting up" in wine.first_run.stderr
    assert wine.first_run.stdout.startswith("Game 1: won, 10 x 8")


def test_with_no_py_launcher_a_message_names_python(wine):
    assert "Try 'python run.py play" in wine.run("play", "--games", "0").stderr


def test_the_installed_command_works_without_the_launcher(wine):
    program = wine.checkout / ".venv" / "Scripts" / "minesweeper-bot.exe"
    command = [*FIXED_ADDRESSES, "wine", program, "--version"]
    done = subprocess.run(command, env=wine.environment, input=b"", capture_output=True, cwd="/")
    assert done.stdout.startswith(b"minesweeper-bot "), done.stderr


def test_games_are_won_and_restarted_in_a_layout_with_no_r(wine):
    with wine.game("medium") as window:
        done = wine.run("play", "--games", "2", "--json")
        assert done.returncode == 0, done.stderr
        assert [json.loads(line)["result"] for line in done.stdout.splitlines()] == ["won"] * 2
        assert [next(window) for _ in range(3)] == ["won", "restarted by key", "won"]


def test_by_default_it_only_digs_since_wine_can_deflect_a_click(wine):
    with wine.game("easy") as window:
        done = wine.run("play", "--record", "dug")
        assert (done.returncode, next(window)) == (0, "won"), done.stderr
    assert '"flags":"none"' in (wine.checkout / "dug" / "recording.jsonl").read_text()


def test_right_clicks_and_chords_arrive_when_they_are_asked_for(wine):
    """The delay lets each move's echo pass before the next click."""
    with wine.game("medium") as window:
        done = wine.run("play", "--flags", "chord", "--delay", "0.1", "--record", "chorded")
        assert (done.returncode, next(window), done.stderr.count("ignores")) == (0, "won", 0)
    assert '["chord",' in (wine.checkout / "chorded" / "recording.jsonl").read_text()


def test_pyautogui_plays_too(wine):
    with wine.game("easy") as window:
        done = wine.run("play", "--mouse", "pyautogui")
        assert (done.returncode, next(window)) == (0, "won"), done.stderr


def test_a_popup_gets_one_click_at_most(wine):
    with wine.game("medium"), wine.helper("popups") as popups:
        assert popups.stdout.readline().strip() == "ready"
        with wine.started("run.py", "play", "--games", "5") as bot:
            for _ in range(4):
                assert ": won" in bot.stdout.readline(), (bot.stderr.read(), bot.wait(PATIENCE))
                time.sleep(0.6)
                print(file=popups.stdin, flush=True)
                assert json.loads(popups.stdout.readline()) in ([], [1], [3])
            assert bot.wait(PATIENCE) == 0, bot.stderr.read()


def test_p_pauses_and_esc_stops(wine):
    # Unlike Windows, Wine makes up the codes of letter keys in a layout with no Latin letters.
    subprocess.run(["setxkbmap", "-display", wine.display, "fr"], check=True)
    with wine.game("easy") as window, wine.started("run.py", "play", "--games", "99") as bot:
        assert next(window) == "won"
        xdotool(wine.display, "key", 33)
        assert "Paused" in next_message(bot)
        time.sleep(0.2)
        xdotool(wine.display, "key", "Escape")
        assert bot.wait(60) == 130
        assert "Esc" in bot.stderr.read()


def test_what_depends_on_the_system_passes_there(wine):
    done = wine.run("test", "-q", "-k", "not any_damage and not troubled", *DEPEND_ON_THE_SYSTEM)
    assert done.returncode == 0, done.stdout[-8000:]
