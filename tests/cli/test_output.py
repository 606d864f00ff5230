"""How the program ends when its output cannot be written, or when it is stopped at the start."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli.streams import ClosedPipeError, GuardedStream
from tests.support.running import FIXTURES, PATIENCE, bot, environment

PICTURE = FIXTURES / "screenshots" / "medium.png"
COMMANDS = [
    ["--version"],
    ["--help"],
    ["hint", "-"],
    ["hint", "-", "--json"],
    ["demo", "--headless", "--level", "easy", "--seed", "1"],
]
needs_full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full here")


def run(*arguments, first="", **streams):
    """Run the program, after some lines of Python that set its scene."""
    script = f"{first}\nimport runpy\nrunpy.run_module('bot', run_name='__main__')"
    return subprocess.run(
        [sys.executable, "-c", script, *map(str, arguments)],
        input="###\n121",
        env=environment(),
        encoding="utf-8",
        timeout=PATIENCE,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
    )


@needs_full_device
@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_a_full_disk_is_status_2_with_its_cause(command):
    with Path("/dev/full").open("wb") as full:
        done = run(*command, stdout=full)
    assert done.returncode == 2
    assert done.stderr.startswith("The output cannot be written") and done.stderr.count("\n") == 1


@needs_full_device
def test_a_message_that_cannot_be_written_leaves_the_status_alone():
    with Path("/dev/full").open("wb") as full:
        assert run("hint", "missing.txt", stderr=full).returncode == 2


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_a_closed_pipe_is_status_141_and_silent(command):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = run(*command, stdout=pipe)
    assert (done.returncode, done.stderr) == (141, "")


def test_the_error_that_windows_gives_is_a_closed_pipe_too():
    class WindowsPipe(io.StringIO):
        def write(self, _):
            raise OSError(errno.EINVAL, "Invalid argument")

    with pytest.raises(ClosedPipeError):
        print("won", file=GuardedStream(WindowsPipe(), holds_results=True))


@pytest.mark.parametrize("module", ["typer", "numpy", "bot.board", "bot.cli.board_view"])
def test_ctrl_c_while_loading_is_status_130_and_silent(module):
    press_ctrl_c = f"""
import signal, sys
sys.addaudithook(
    lambda event, about: event == "import" and about[0] == {module!r}
    and signal.raise_signal(signal.SIGINT)
)"""
    done = run("read", PICTURE, first=press_ctrl_c)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit the size of a file")
@pytest.mark.parametrize(
    ("command", "name", "before"),
    [
        (["hint", "-", "--png"], "hint.png", b"\x89PNG\r\n\x1a\nan earlier picture"),
        (["replay", FIXTURES / "recording-v1", "--gif"], "game.gif", None),
    ],
)
def test_a_picture_that_is_cut_short_leaves_no_trace(tmp_path, command, name, before):
    if before:
        (tmp_path / name).write_bytes(before)
    small_disk = (
        "import resource, sys; sys.dont_write_bytecode = True; "
        "resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))"
    )
    done = run(*command, tmp_path / name, first=small_disk)
    assert done.returncode == 2 and "too large" in done.stderr
    assert [file.read_bytes() for file in tmp_path.iterdir()] == ([before] if before else [])


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("game.mp4", "writes a GIF, not .mp4"),
        pytest.param("g" * 300 + ".gif", "cannot be written", id="long"),
        pytest.param(
            "/proc/game.gif",
            "cannot be written",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="needs a read-only folder"),
        ),
    ],
)
def test_an_unfit_gif_is_refused_before_any_game(tmp_path, name, cause):
    done = bot("demo", "--headless", "--level", "easy", "--gif", tmp_path / name)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr and not list(tmp_path.iterdir())
