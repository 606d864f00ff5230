"""The launcher's decisions, on a copy. CI's own call to it does a whole set-up for real."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[1]

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses shell scripts")


@pytest.fixture
def run(tmp_path):
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(CHECKOUT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def ready(run):
    """A finished set-up, whose programs say how they were called."""
    run.PROGRAMS.mkdir(parents=True)
    for name in ("python", "minesweeper-bot"):
        program = run.PROGRAMS / name
        program.write_text(f'#!/bin/sh\nprintf "%s|" $$ {name} "$@"\nexit 3\n')
        program.chmod(0o755)
    for stamp in (run.FINISHED, *map(run.stamp_of, run.EXTRAS)):
        stamp.write_text(run.fingerprint())
    return run


@pytest.mark.parametrize(
    ("arguments", "called"),
    [
        (["read", "a b.png"], "minesweeper-bot|read|a b.png|"),
        (["test", "-q"], "python|-m|pytest|-q|"),
    ],
)
def test_the_launcher_becomes_the_command(ready, arguments, called):
    command = [sys.executable, ready.__file__, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as launcher:
        assert launcher.stdout.read() == f"{launcher.pid}|{called}"
    assert launcher.returncode == 3


@pytest.mark.parametrize(
    ("arguments", "wanted"),
    [
        ("watch", []),
        ("play --mouse auto", []),
        ("watch --overlay", ["overlay"]),
        ("play --mouse pyautogui", ["pyautogui"]),
        ("demo --mouse=pyautogui", ["pyautogui"]),
        ("test", ["dev", "overlay"]),
    ],
)
def test_an_extra_is_installed_when_wanted_and_may_fail_to(ready, arguments, wanted):
    for extra in ready.EXTRAS:
        ready.stamp_of(extra).unlink()
    command = [sys.executable, ready.__file__, *arguments.split()]
    ending = subprocess.run(command, capture_output=True, text=True)
    assert [extra for extra in ready.EXTRAS if f".[{extra}]" in ending.stderr] == wanted
    assert ending.stderr.count("Going on without") == len(wanted)
    assert ending.returncode == 3 and not any(ready.stamp_of(it).exists() for it in ready.EXTRAS)


def test_the_overlay_is_installed_once(ready):
    ready.stamp_of("overlay").unlink()
    ready.PYTHON.write_text('#!/bin/sh\necho "$@"\n')
    command = [sys.executable, ready.__file__, "hint", "--overlay"]
    first, second = (subprocess.run(command, capture_output=True).stderr for _ in range(2))
    assert b".[overlay]" in first and not second


def test_a_changed_pyproject_needs_a_new_set_up(ready):
    assert ready.is_set_up()
    (ready.ROOT / "pyproject.toml").write_text("[project]")
    assert not ready.is_set_up()


def test_a_failed_set_up_is_explained_and_not_taken_for_finished(ready):
    ready.FINISHED.write_text("another pyproject.toml")
    ending = subprocess.run([sys.executable, ready.__file__], capture_output=True, text=True)
    assert (ending.returncode, ending.stdout) == (2, "")
    assert "run this again" in ending.stderr
    assert not ready.is_set_up()


def test_only_an_environment_of_our_own_is_wiped(ready):
    package = ready.VENV / "package"
    package.touch()
    ready.create_environment()
    assert package.exists()
    ready.MADE_BY_US.touch()
    ready.create_environment()
    assert not package.exists()


@pytest.mark.parametrize("extra", ["dev", "pyautogui"])
def test_the_newer_xlib_is_written_last(run, monkeypatch, extra):
    installs = []
    monkeypatch.setattr(run, "pip_install", lambda *arguments: installs.append(arguments))
    monkeypatch.setattr(run.signal, "signal", lambda *_: None)
    run.VENV.mkdir()
    run.add_extra(extra)
    assert "--editable" in installs[0]
    assert {"--force-reinstall", "python-xlib"} <= set(installs[-1])


def test_the_bot_is_found_where_python_skips_the_pth_file(ready):
    (ready.ROOT / "only_in_the_checkout.py").write_text("print('found')")
    program = ready.PROGRAMS / "minesweeper-bot"
    program.write_text(f"#!/bin/sh\nexec '{sys.executable}' -S -m only_in_the_checkout\n")
    assert subprocess.check_output([sys.executable, ready.__file__], cwd="/") == b"found\n"
