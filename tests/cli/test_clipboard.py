import subprocess
from contextlib import contextmanager

import pytest
import typer
from typer.testing import CliRunner

from benchmarks.overlay_user import wait_for
from benchmarks.screen import running, xvfb
from bot.cli.hint import hint
from bot.cli.read import read
from bot.cli.review import review
from bot.errors import InputError
from tests.support.live import require
from tests.support.running import FIXTURES

app = typer.Typer()
for command in hint, read, review:
    app.command()(command)

SHOT = FIXTURES / "screenshots" / "medium.png"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@contextmanager
def copied(file, kind):
    xclip = ["xclip", "-selection", "clipboard", "-t"]
    with running([*xclip, kind, "-quiet", "-i", str(file)]):
        wait_for(
            lambda: (
                kind.encode()
                in subprocess.run([*xclip, "TARGETS", "-o"], capture_output=True).stdout
            )
        )
        yield


def test_what_was_copied_is_read_as_its_file_is(tmp_path, monkeypatch):
    require("Xvfb", "xclip")
    (text := tmp_path / "lost.txt").write_text("💣■■\r\n121", encoding="utf-8")
    with xvfb((64, 64)) as display:
        monkeypatch.setenv("DISPLAY", display)
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        with pytest.raises(InputError, match="Copy the board first"):
            run("hint", "--clipboard")
        with copied(SHOT, "image/png"):
            assert run("hint", "--clipboard") == run("hint", SHOT)
            assert run("read", "--clipboard") == run("read", SHOT)
        with copied(text, "UTF8_STRING"):
            assert run("review", "--clipboard") == run("review", text)


@pytest.mark.parametrize("command", ["hint", "read", "review"])
def test_it_does_not_go_with_a_file(command):
    with pytest.raises(InputError, match="--clipboard"):
        run(command, SHOT, "--clipboard")
