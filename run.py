"""Run minesweeper-bot, or its tests, from this checkout with nothing installed but Python and pip.

    python3 run.py demo     any arguments go to minesweeper-bot
    python3 run.py test     further arguments go to pytest

On Windows, write `py` for `python3`. The first run installs the bot into .venv. What only the
tests, --overlay or --mouse pyautogui need is added when they are first used.
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
MADE_BY_US = VENV / "made-by-run-py"
FINISHED = VENV / "set-up-for"

EXTRAS = {"dev": "the tests' tools", "overlay": "the overlay's toolkit", "pyautogui": "pyautogui"}

CANNOT_RUN = 2
INTERRUPTED = 130


def main(arguments: list[str]) -> NoReturn:
    if sys.version_info < (3, 10):  # noqa: UP036
        fail("This Python is older than 3.10. Start run.py with a newer one.")
    if not is_set_up():
        set_up_or_explain()
    for extra in extras_for(arguments):
        add_extra(extra)
    put_first("PATH", PROGRAMS, os.defpath)
    # The editable install rests on a .pth file, which Python skips where iCloud has hidden it.
    put_first("PYTHONPATH", ROOT)
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        become([str(PYTHON), "-m", "pytest", *arguments[1:]])
    become([str(PROGRAMS / "minesweeper-bot"), *arguments])


def put_first(variable: str, folder: Path, default: str = "") -> None:
    folders = [str(folder), os.environ.get(variable, default)]
    os.environ[variable] = os.pathsep.join(filter(None, folders))


def fingerprint() -> str:
    """What a set-up depends on. A virtual environment does not survive a move."""
    return hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()


def is_set_up() -> bool:
    return PYTHON.exists() and is_current(FINISHED)


def is_current(stamp: Path) -> bool:
    return stamp.exists() and stamp.read_text() == fingerprint()


def extras_for(arguments: list[str]) -> list[str]:
    if arguments[:1] == ["test"]:
        return ["dev", "overlay"]
    words = [word for argument in arguments for word in argument.split("=")]
    wanted = {
        "overlay": "--overlay" in words,
        "pyautogui": sys.platform == "linux" and "--mouse" in words and "pyautogui" in words,
    }
    return [extra for extra, is_wanted in wanted.items() if is_wanted]


def stamp_of(extra: str) -> Path:
    return VENV / f"{extra}-set-up-for"


def add_extra(extra: str) -> None:
    """If this fails, the command itself says what it lacks."""
    if is_current(stamp_of(extra)):
        return
    print(f"Installing {EXTRAS[extra]}. This is done once.", file=sys.stderr)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        pip_install("--editable", f".[{extra}]")
        if sys.platform == "linux" and extra != "overlay":
            # pyautogui's old Xlib and the newer one share a folder: the newer must be written last.
            pip_install("--no-deps", "--force-reinstall", "python-xlib")
        stamp_of(extra).write_text(fingerprint())
    except KeyboardInterrupt:
        fail("The installation was stopped. The next run starts it again.", INTERRUPTED)
    except (subprocess.CalledProcessError, OSError):
        print("It could not be installed. Going on without it.", file=sys.stderr)


def set_up_or_explain() -> None:
    print(f"Setting up {VENV}. This is done once, and takes a minute.", file=sys.stderr)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that pip is ended too.
    try:
        set_up()
    except KeyboardInterrupt:
        fail("The set-up was stopped. The next run starts it again.", INTERRUPTED)
    except subprocess.CalledProcessError:
        fail("The set-up failed, for the reason above. Mend that, then run this again.")
    except OSError as error:
        fail(f"The set-up failed: {error}. Use a checkout that you can write to.")


def set_up() -> None:
    FINISHED.unlink(missing_ok=True)
    create_environment()
    install_pip()
    pip_install("--editable", ".")
    FINISHED.write_text(fingerprint())


def create_environment() -> None:
    """Start afresh, since a set-up may have been cut short. The user's own .venv is kept."""
    disposable = MADE_BY_US.exists() and Path(sys.prefix).resolve() != VENV
    if disposable or not PYTHON.exists():
        run(sys.executable, "-m", "venv", "--without-pip", "--clear", str(VENV))
        MADE_BY_US.touch()


def install_pip() -> None:
    """Debian's Python comes without ensurepip, so prefer the pip that is already here."""
    pip = importlib.util.find_spec("pip")
    if pip and pip.origin:
        # On Windows, pip refuses to install pip if the name that it is started by ends in "pip".
        folder = f"{Path(pip.origin).parent}{os.sep}"
        run(str(PYTHON), folder, "install", "--quiet", "--ignore-installed", "pip")
    elif importlib.util.find_spec("ensurepip"):
        run(str(PYTHON), "-m", "ensurepip")
    else:
        fail("This Python has no pip. Install it (on Debian: apt install python3-pip) and retry.")


def pip_install(*arguments: str) -> None:
    run(str(PYTHON), "-I", "-m", "pip", "install", "--quiet", "--no-warn-conflicts", *arguments)


def run(*command: str) -> None:
    """One step of the set-up. Standard input and output are kept for the bot."""
    settings = {**os.environ, "PIP_USER": "0", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    subprocess.run(
        command, check=True, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr, env=settings
    )


def become(command: list[str]) -> NoReturn:
    """Hand over to the command, so that it gets our signals and we end with its status."""
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # The console sends Ctrl-C to both processes.
    sys.exit(subprocess.call(command))


def fail(message: str, status: int = CANNOT_RUN) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)


if __name__ == "__main__":
    main(sys.argv[1:])
