"""A private X screen, with a window manager and a keyboard layout as users have them."""

import os
import select
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

Size = tuple[int, int]

START_SECONDS, STOP_SECONDS = 20, 3
_STARTS = 2  # Mutter fails to start once in some hundreds of times.
WINDOW_MANAGERS = {
    "openbox": ["openbox"],
    "xfwm4": ["dbus-run-session", "xfwm4"],
    "i3": ["i3"],
    "mutter": ["dbus-run-session", "--", "mutter", "--x11", "--sm-disable"],
}


class RigError(Exception):
    """The private screen or a program on it cannot be started."""


@contextmanager
def xvfb(size: Size = (1280, 900), *, split_at: int | None = None) -> Iterator[str]:
    """Run an X server on a free display, and give its name for DISPLAY.

    With `split_at`, the screen is two monitors side by side, and the second starts at that x.
    """
    width, height = size
    if split_at is not None and not 0 < split_at < width:
        raise RigError(f"A screen {width} wide cannot be split at {split_at}. Give an x inside it.")
    # Without -noreset, the server forgets its monitors whenever its last client leaves.
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24", "-noreset"]
    with running([*command, "-nolisten", "tcp"], stdout=subprocess.PIPE) as server:
        display = _display_of(server)
        if split_at is not None:
            _add_monitor(display, "left", 0, (split_at, height), output="screen")
            _add_monitor(display, "right", split_at, (width - split_at, height), output="none")
        yield display


@contextmanager
def desktop(
    manager: str = "openbox",
    size: Size = (1280, 900),
    *,
    layout: str = "us",
    split_at: int | None = None,
) -> Iterator[str]:
    """Like `xvfb`, under a window manager. The layout is named as for setxkbmap."""
    with (
        xvfb(size, split_at=split_at) as display,
        tempfile.TemporaryDirectory(prefix="desktop-", ignore_cleanup_errors=True) as home,
    ):
        subprocess.run(["setxkbmap", "-display", display, layout], check=True)
        Path(home, "i3").mkdir()
        Path(home, "i3", "config").write_text("# i3 config file (v4)\n")  # Else it asks for one.
        folders = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"), home)
        for _ in range(_STARTS):
            with running(WINDOW_MANAGERS[manager], environment={"DISPLAY": display, **folders}):
                if _gets_a_manager(display):
                    yield display
                    return
        raise RigError(f"{manager} did not start. Run it by hand to see why.")


def _gets_a_manager(display: str) -> bool:
    question = ["xprop", "-display", display, "-root", "_NET_SUPPORTING_WM_CHECK"]
    deadline = time.monotonic() + START_SECONDS
    while b"window id" not in subprocess.check_output(question):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


def _display_of(server: "subprocess.Popen[bytes]") -> str:
    """Xvfb writes its display's number once it takes clients."""
    assert server.stdout is not None
    answered, _, _ = select.select([server.stdout], [], [], START_SECONDS)
    number = server.stdout.readline().strip() if answered else b""
    if not number.isdigit():
        raise RigError("Xvfb did not start. Run it by hand to see why.")
    return f":{number.decode()}"


def _add_monitor(display: str, name: str, left: int, size: Size, output: str) -> None:
    if shutil.which("xrandr") is None:
        raise RigError("xrandr not found. On Debian: apt-get install x11-xserver-utils")
    width, height = size
    geometry = f"{width}/{width // 4}x{height}/{height // 4}+{left}+0"
    command = ["xrandr", "--display", display, "--setmonitor", name, geometry, output]
    subprocess.run(command, check=True, capture_output=True)


@contextmanager
def running(
    command: Sequence[str],
    stdout: int = subprocess.DEVNULL,
    environment: dict[str, str] | None = None,
) -> Iterator["subprocess.Popen[bytes]"]:
    """Run a program in a process group of its own, and end that whole group afterwards."""
    if shutil.which(command[0]) is None:
        raise RigError(f"{command[0]} not found. Install it, as .ci/run does.")
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
        env={**os.environ, **(environment or {})},
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            for stop in (signal.SIGTERM, signal.SIGKILL):
                with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                    os.killpg(process.pid, stop)
                    process.wait(STOP_SECONDS)
