"""Run minesweeper-bot, or its tests, from this folder with nothing installed but Python.

    python3 run.py demo     any arguments go to minesweeper-bot
    python3 run.py test     further arguments go to pytest

The first run installs the bot into .venv. What only the tests or one option need, such as --mp4,
is added when it is first used. Python 3.7 must be able to start this file, to look for a newer.
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
MADE_BY_US = VENV / "made-by-run-py"
FINISHED = VENV / "set-up-for"

EXTRAS = {
    "dev": "the tests' tools",
    "overlay": "the overlay's toolkit",
    "pyautogui": "pyautogui",
    "mp4": "the MP4 encoder",
}

COMMAND_VARIABLE = "MINESWEEPER_BOT_COMMAND"
# Not pip's minesweeper-bot.exe, which is unsigned and so blocked by Smart App Control. And not
# `-m bot`, with which a bot.py in the user's folder would win.
START_THE_BOT = (
    "import sys; sys.path[:] = filter(None, sys.path); from bot.cli.app import main; main()"
)

IS_FIT = (
    "import sys; from importlib.util import find_spec as has; "
    "sys.exit(sys.version_info < (3, 10) or not (has('pip') or has('ensurepip')))"
)
PYTHON_NAMES = [*(f"python3.{minor}" for minor in range(20, 9, -1)), "python3", "python", "py"]
USUAL_FOLDERS = ["/opt/homebrew/bin", "/usr/local/bin", str(Path.home() / ".local" / "bin")]
GET_PYTHON = "Install it from https://www.python.org/downloads/ and run this again."
GET_PYTHON_ON_LINUX = (
    "On Ubuntu or Debian, run `sudo apt install python3-pip`, and then this again. "
    "If their Python is too old, install uv (https://docs.astral.sh/uv/) instead."
)

CANNOT_RUN = 2
INTERRUPTED = 130


def main(arguments: list[str]) -> NoReturn:
    # A second Python that we hand over to must not name itself. The tests start the bot their way.
    command = os.environ.pop(COMMAND_VARIABLE, None) or command_as_typed()
    if arguments[:1] != ["test"]:
        os.environ[COMMAND_VARIABLE] = command
    if not is_set_up():
        is_fit = is_fit_python(sys.executable)
        other = None if is_fit else next(filter(is_fit_python, installed(PYTHON_NAMES)), None)
        if other:
            become([other, str(ROOT / "run.py"), *arguments])
        set_up_or_explain(uv=None if is_fit else require_uv())
    for extra in extras_for(arguments):
        add_extra(extra)
    put_first("PATH", PROGRAMS, os.defpath)
    # The editable install rests on a .pth file, which Python skips where iCloud has hidden it.
    put_first("PYTHONPATH", ROOT)
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        become([str(PYTHON), "-m", "pytest", *arguments[1:]])
    become([str(PYTHON), "-c", START_THE_BOT, *arguments])


def command_as_typed() -> str:
    """What starts the bot for this user, for its messages to name."""
    if os.name == "nt":
        return subprocess.list2cmdline(["py" if shutil.which("py") else "python", sys.argv[0]])
    name = Path(sys.executable).name
    return " ".join(map(shlex.quote, [name if shutil.which(name) else sys.executable, sys.argv[0]]))


def installed(names: list[str]) -> list[str]:
    """A terminal that was open during an installation may not have its folder on the PATH."""
    folders = os.pathsep.join([os.environ.get("PATH", os.defpath), *USUAL_FOLDERS])
    return list(filter(None, (shutil.which(name, path=folders) for name in names)))


def is_fit_python(program: str) -> bool:
    quietly = subprocess.DEVNULL
    with suppress(OSError):
        command = [program, "-c", IS_FIT]
        return not subprocess.call(command, stdin=quietly, stdout=quietly, stderr=quietly)
    return False


def require_uv() -> str:
    found = installed(["uv"])
    if not found:
        remedy = GET_PYTHON_ON_LINUX if sys.platform == "linux" else GET_PYTHON
        fail(f"The bot needs Python 3.10 or later, with pip, and there is none here. {remedy}")
    return found[0]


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
        "mp4": "--mp4" in words,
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
        if sys.platform == "linux" and extra in ("dev", "pyautogui"):
            # pyautogui's old Xlib and the newer one share a folder: the newer must be written last.
            pip_install("--no-deps", "--force-reinstall", "python-xlib")
        stamp_of(extra).write_text(fingerprint())
    except KeyboardInterrupt:
        fail("The installation was stopped. The next run starts it again.", INTERRUPTED)
    except (subprocess.CalledProcessError, OSError):
        print("It could not be installed. Going on without it.", file=sys.stderr)


def set_up_or_explain(uv: str | None) -> None:
    print(f"Setting up {VENV}. This is done once, and takes a minute.", file=sys.stderr)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that pip is ended too.
    try:
        set_up(uv)
    except KeyboardInterrupt:
        fail("The set-up was stopped. The next run starts it again.", INTERRUPTED)
    except subprocess.CalledProcessError:
        fail("The set-up failed, for the reason above. Mend that, then run this again.")
    except OSError as error:
        fail(f"The set-up failed: {error}. Move this folder to where you can write.")


def set_up(uv: str | None) -> None:
    with suppress(FileNotFoundError):
        FINISHED.unlink()
    create_environment(uv)
    if not uv:
        install_pip()
    pip_install("--editable", ".")
    FINISHED.write_text(fingerprint())


def create_environment(uv: str | None = None) -> None:
    """Start afresh, since a set-up may have been cut short. The user's own .venv is kept."""
    disposable = MADE_BY_US.exists() and Path(sys.prefix).resolve() != VENV
    if disposable or not PYTHON.exists():
        if uv:
            run(
                uv, "venv", "--quiet", "--seed", "--allow-existing", "--python", ">=3.10", str(VENV)
            )
        else:
            run(sys.executable, "-m", "venv", "--without-pip", "--clear", str(VENV))
        MADE_BY_US.touch()


def install_pip() -> None:
    """Debian's Python comes without ensurepip, so prefer the pip that is already here."""
    pip = importlib.util.find_spec("pip")
    if pip and pip.origin:
        # On Windows, pip refuses to install pip if the name that it is started by ends in "pip".
        folder = f"{Path(pip.origin).parent}{os.sep}"
        run(str(PYTHON), folder, "install", "--quiet", "--ignore-installed", "pip")
    else:
        run(str(PYTHON), "-m", "ensurepip")


def pip_install(*arguments: str) -> None:
    run(str(PYTHON), "-I", "-m", "pip", "install", "--quiet", "--no-warn-conflicts", *arguments)


def run(*command: str) -> None:
    """One step of the set-up, with a dot a second. Standard input and output are the bot's."""
    settings = {**os.environ, "PIP_USER": "0", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    step = subprocess.Popen(
        command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr, env=settings
    )
    dots = 0
    try:
        while step.poll() is None:
            try:
                step.wait(1)
            except subprocess.TimeoutExpired:
                dots += 1
                print(".", end="", file=sys.stderr, flush=True)
    finally:
        step.kill()
        print(end="\n" * bool(dots), file=sys.stderr)
    if step.returncode:
        raise subprocess.CalledProcessError(step.returncode, command)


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
