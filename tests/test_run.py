"""The launcher's decisions, on a copy. CI's own call to it does a whole set-up for real."""

import ast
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
    run.PYTHON.write_text('#!/bin/sh\nprintf "%s|" $$ python "$@"\nexit 3\n')
    run.PYTHON.chmod(0o755)
    for stamp in (run.FINISHED, *map(run.stamp_of, run.EXTRAS)):
        stamp.write_text(run.fingerprint())
    return run


@pytest.mark.parametrize(
    ("arguments", "called"),
    [
        (["read", "a b.png"], "python|-c|{start}|read|a b.png|"),
        (["test", "-q"], "python|-m|pytest|-q|"),
    ],
)
def test_the_launcher_becomes_the_command(ready, arguments, called):
    command = [sys.executable, ready.__file__, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as launcher:
        assert (
            launcher.stdout.read() == f"{launcher.pid}|{called.format(start=ready.START_THE_BOT)}"
        )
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


def test_our_bot_starts_with_no_pth_file_beside_the_users_own_and_knows_its_command(
    ready, tmp_path
):
    (app := ready.ROOT / "bot" / "cli" / "app.py").parent.mkdir(parents=True)
    (ready.ROOT / "bot" / "__init__.py").touch()
    app.write_text(f"import os\ndef main(): print(os.environ['{ready.COMMAND_VARIABLE}'])")
    (theirs := tmp_path / "my folder").mkdir()
    (theirs / "bot.py").write_text("raise SystemExit('the wrong bot')")
    ready.PYTHON.write_text(f"#!/bin/sh\nexec '{sys.executable}' -S \"$@\"\n")
    said = subprocess.check_output([sys.executable, "../run.py"], cwd=theirs, text=True)
    assert said.endswith(f"{Path(sys.executable).name} ../run.py\n")


@pytest.fixture
def too_old(run, tmp_path, monkeypatch):
    """Our Python does not do. Gives a function that puts another program on the PATH."""
    monkeypatch.setenv("PATH", str(folder := tmp_path / "programs"))
    monkeypatch.setenv(run.COMMAND_VARIABLE, "python3 run.py")
    monkeypatch.setattr(run, "USUAL_FOLDERS", [])
    monkeypatch.setattr(run, "become", sys.exit)
    monkeypatch.setattr(run.signal, "signal", lambda *_: None)
    folder.mkdir()

    def install(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
        return str(folder / name)

    monkeypatch.setattr(sys, "executable", install("python3", "exit 1"))
    return install


def test_an_old_python_hands_over_to_the_newest_that_works(run, too_old):
    _, newest, _ = (
        too_old("python3.10", ""),
        too_old("python3.12", ""),
        too_old("python3.13", "exit 1"),
    )
    with pytest.raises(SystemExit) as handed:
        run.main(["demo"])
    assert handed.value.code == [newest, run.__file__, "demo"]


def test_with_no_fit_python_uv_makes_the_environment(run, too_old, monkeypatch):
    uv, steps = too_old("uv", ""), []
    monkeypatch.setattr(run, "run", lambda *command: steps.append(command))
    monkeypatch.setenv("PYTHONPATH", "")
    run.VENV.mkdir()
    with pytest.raises(SystemExit):
        run.main(["demo"])
    assert (steps[0][:2], steps[-1][-1], len(steps)) == ((uv, "venv"), ".", 2)


@pytest.mark.parametrize(
    ("system", "remedy"), [("linux", "sudo apt install python3-pip"), ("darwin", "python.org/down")]
)
def test_with_neither_it_says_what_to_install(run, too_old, monkeypatch, capsys, system, remedy):
    with monkeypatch.context() as pretend, pytest.raises(SystemExit, match="2"):
        pretend.setattr(sys, "platform", system)
        run.main(["demo"])
    assert remedy in capsys.readouterr().err


def test_python_3_7_can_read_the_launcher(run):
    assert ast.parse(Path(run.__file__).read_text(), feature_version=(3, 7)).body
