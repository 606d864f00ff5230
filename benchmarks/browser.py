"""A private X screen, and Chromium on it, for tests and benchmarks with real pointer events."""

import os
import select
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from calibration.geometry import Point

Size = tuple[int, int]

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
START_SECONDS, STOP_SECONDS = 20, 3

QUIET_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--disable-extensions",
    "--disable-breakpad",
    "--disable-features=Translate",
    "--no-first-run",
    "--no-default-browser-check",
    "--password-store=basic",
    "--test-type",  # No warning bar about the other flags.
)
DRAWING_FLAGS = (
    "--ozone-platform=x11",
    "--force-color-profile=srgb",
    "--disable-gpu",
    "--disable-dev-shm-usage",
)


class RigError(Exception):
    """The private screen or its browser cannot be started."""


def why_missing() -> str | None:
    """What this machine lacks for a browser on a private screen, and how to get it."""
    programs = {"xvfb": shutil.which("Xvfb"), "chromium": _find_chromium()}
    missing = [package for package, path in programs.items() if path is None]
    if not missing:
        return None
    return f"{' and '.join(missing)} not found. On Debian: apt-get install {' '.join(missing)}"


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
    with _running([*command, "-nolisten", "tcp"], stdout=subprocess.PIPE) as server:
        display = _display_of(server)
        if split_at is not None:
            _add_monitor(display, "left", 0, (split_at, height), output="screen")
            _add_monitor(display, "right", split_at, (width - split_at, height), output="none")
        yield display


@contextmanager
def chromium(
    display: str,
    url: str,
    *,
    position: Point = (0, 0),
    size: Size = (800, 700),
    scale: float = 1.0,
) -> Iterator["subprocess.Popen[bytes]"]:
    """Show the page in a bare window that can reach no other machine.

    Position and size are screen pixels, to the nearest that the scale factor allows.
    """
    x, y, width, height = (round(pixels / scale) for pixels in (*position, *size))
    with tempfile.TemporaryDirectory(prefix="chromium-", ignore_cleanup_errors=True) as profile:
        command = [
            _find_chromium() or CHROMIUM_NAMES[0],
            *QUIET_FLAGS,
            *DRAWING_FLAGS,
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
            f"--user-data-dir={profile}",
            f"--window-position={x},{y}",
            f"--window-size={width},{height}",
            f"--force-device-scale-factor={scale}",
            f"--app={url}",
        ]
        with _running(command, environment={"DISPLAY": display, "TMPDIR": profile}) as browser:
            yield browser


def _find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)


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
def _running(
    command: Sequence[str],
    stdout: int = subprocess.DEVNULL,
    environment: dict[str, str] | None = None,
) -> Iterator["subprocess.Popen[bytes]"]:
    """Run a program in a process group of its own, and end that whole group afterwards."""
    if shutil.which(command[0]) is None:
        raise RigError(why_missing())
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
