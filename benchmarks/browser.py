"""Browsers that can reach no other machine, for tests and benchmarks with real pointer events."""

import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from benchmarks.screen import Size, running
from calibration.geometry import Point

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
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
    "--force-color-profile=srgb",
    "--disable-gpu",
    "--disable-dev-shm-usage",
)


FIREFOX_NAMES = ("firefox-esr", "firefox")
FIREFOX_SETTINGS = {
    # Every other host goes to a proxy that is not there, and no name is looked up.
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_port": 9,
    "network.proxy.failover_direct": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # Nothing opens over the page.
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.translations.enable": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "security.sandbox.warn_unprivileged_namespaces": False,
    "termsofuse.bypassNotification": True,
}


def why_missing() -> str | None:
    """What this machine lacks for a browser on a private screen, and how to get it."""
    programs = {"xvfb": shutil.which("Xvfb"), "chromium": shutil.which(find(CHROMIUM_NAMES))}
    missing = [package for package, path in programs.items() if path is None]
    if not missing:
        return None
    return f"{' and '.join(missing)} not found. On Debian: apt-get install {' '.join(missing)}"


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
    flags = (
        "--ozone-platform=x11",
        f"--window-position={x},{y}",
        f"--window-size={width},{height}",
        f"--force-device-scale-factor={scale}",
    )
    with _chromium(url, flags, {"DISPLAY": display}) as browser:
        yield browser


@contextmanager
def wayland_chromium(
    variables: dict[str, str], url: str, *, size: Size | None = None
) -> Iterator["subprocess.Popen[bytes]"]:
    """Like `chromium`, but native to the Wayland desktop that these variables lead to.

    The size is in logical pixels. Without one, the page fills the first monitor.
    """
    window = f"--window-size={size[0]},{size[1]}" if size else "--kiosk"
    flags = "--ozone-platform=wayland", window
    with _chromium(url, flags, variables) as browser:
        yield browser


@contextmanager
def _chromium(
    url: str, flags: Sequence[str], variables: dict[str, str]
) -> Iterator["subprocess.Popen[bytes]"]:
    with tempfile.TemporaryDirectory(prefix="chromium-", ignore_cleanup_errors=True) as profile:
        command = [
            find(CHROMIUM_NAMES),
            *QUIET_FLAGS,
            *DRAWING_FLAGS,
            *flags,
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
            f"--user-data-dir={profile}",
            f"--app={url}",
        ]
        with running(command, environment={**variables, "TMPDIR": profile}) as browser:
            yield browser


@contextmanager
def firefox(display: str, url: str, *, size: Size) -> Iterator["subprocess.Popen[bytes]"]:
    """Show the page in an ordinary window, with its tabs and toolbars."""
    with tempfile.TemporaryDirectory(prefix="firefox-", ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text(
            "".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in FIREFOX_SETTINGS.items())
        )
        window = "--width", str(size[0]), "--height", str(size[1])
        command = [find(FIREFOX_NAMES), "--no-remote", "--profile", profile, *window, url]
        variables = {"DISPLAY": display, "HOME": profile, "MOZ_ENABLE_WAYLAND": "0"}
        with running(command, environment=variables) as browser:
            yield browser


def find(names: Sequence[str]) -> str:
    """The first of a program's names that is installed, or else the first."""
    return next(filter(shutil.which, names), names[0])
