"""A private Wayland desktop with the real portal, and a user to answer its dialogs."""

import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from benchmarks.screen import START_SECONDS, RigError, Size, running

PROGRAMS = (
    "dbus-daemon",
    "pipewire",
    "wireplumber",
    "mutter",
    "/usr/libexec/xdg-permission-store",
    "/usr/libexec/xdg-desktop-portal-gnome",
    "/usr/libexec/xdg-desktop-portal",
)

# It lists no services, so nothing runs but what is started, and ended, here.
_BUS_CONFIG = """\
<busconfig>
  <type>session</type>
  <listen>unix:path={folder}/bus</listen>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
</busconfig>"""
_SETTINGS = """\
[org/gnome/mutter]
experimental-features=['scale-monitor-framebuffer']
center-new-windows=true
[org/gnome/desktop/interface]
enable-animations=false
"""


class Session:
    """A session bus and PipeWire until cleanup. `variables` lead a program to them alone."""

    def __init__(self, cleanup: ExitStack, desktop: str) -> None:
        from jeepney.io.blocking import open_dbus_connection  # Only Linux has it installed.

        self._cleanup = cleanup
        self.first_scale = 1.0
        temporary = tempfile.TemporaryDirectory(prefix="wayland-", ignore_cleanup_errors=True)
        self.folder = folder = Path(cleanup.enter_context(temporary))
        homes = (f"XDG_{kind}_HOME" for kind in ("CONFIG", "DATA", "CACHE", "STATE"))
        private = "HOME", "XDG_RUNTIME_DIR", *homes
        self.variables = dict.fromkeys(private, str(folder)) | {
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/bus",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={folder}/no-system-bus",
            "DISPLAY": "",
            "WAYLAND_DISPLAY": "wayland-0",
            "XDG_SESSION_TYPE": "wayland",
            "XDG_CURRENT_DESKTOP": desktop,
            "GSETTINGS_BACKEND": "keyfile",
            "GSK_RENDERER": "cairo",
            "GTK_A11Y": "none",
            "LC_ALL": "C.UTF-8",
        }
        (folder / "bus.conf").write_text(_BUS_CONFIG.format(folder=folder))
        self.start(["dbus-daemon", f"--config-file={folder}/bus.conf"], socket="bus")
        self.bus = cleanup.enter_context(open_dbus_connection(f"unix:path={folder}/bus"))
        self.start(["pipewire"], socket="pipewire-0")
        self.start(["wireplumber"])

    def start(self, command: Sequence[str], *, socket: str = "", name: str = "") -> None:
        """Run a program, and wait until it has made this socket and has this name on the bus."""
        self._cleanup.enter_context(running(command, environment=self.variables))
        wait_until(
            lambda: (self.folder / socket).exists() and (not name or self._is_owned(name)),
            f"{command[0]} did not start. Run it by hand to see why.",
        )

    def start_portal(self, part: str, interfaces: Sequence[str]) -> None:
        """Offer only these of the part's interfaces, whatever other parts are installed."""
        name, parts = "org.freedesktop.impl.portal", self.folder / "portals"
        listed = "".join(f"{name}.{interface};" for interface in interfaces)
        parts.mkdir()
        (parts / f"{part}.portal").write_text(
            f"[portal]\nDBusName={name}.desktop.{part}\nInterfaces={listed}\nUseIn={part}\n"
        )
        self.variables["XDG_DESKTOP_PORTAL_DIR"] = str(parts)
        self.start(["/usr/libexec/xdg-permission-store"], name=f"{name}.PermissionStore")
        self.start([f"/usr/libexec/xdg-desktop-portal-{part}"], name=f"{name}.desktop.{part}")
        self.start(["/usr/libexec/xdg-desktop-portal"], name="org.freedesktop.portal.Desktop")

    def call(
        self, name: str, path: str, method: str, signature: str = "", *arguments: object
    ) -> Any:
        """Call a method, which is named with its interface."""
        from jeepney import DBusAddress, new_method_call
        from jeepney.wrappers import unwrap_msg

        interface, _, member = method.rpartition(".")
        call = new_method_call(DBusAddress(path, name, interface), member, signature, arguments)
        return unwrap_msg(self.bus.send_and_get_reply(call, timeout=START_SECONDS))

    def _is_owned(self, name: str) -> bool:
        bus = "org.freedesktop.DBus"
        return bool(self.call(bus, "/org/freedesktop/DBus", f"{bus}.NameHasOwner", "s", name)[0])


@contextmanager
def gnome(
    *monitors: Size, portals: Sequence[str] = ("ScreenCast", "RemoteDesktop")
) -> Iterator[Session]:
    """Run GNOME's compositor without a screen, and its portal."""
    with ExitStack() as cleanup:
        session = Session(cleanup, "GNOME")
        settings = session.folder / "glib-2.0" / "settings" / "keyfile"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(_SETTINGS)
        command = ["mutter", "--headless", "--wayland", "--no-x11", "--sm-disable"]
        command += [f"--virtual-monitor={width}x{height}" for width, height in monitors]
        session.start(command, socket="wayland-0", name="org.gnome.Mutter.RemoteDesktop")
        session.start_portal("gnome", portals)
        yield session


def set_scales(session: Session, *scales: float) -> None:
    """Set Mutter's monitors side by side, at the nearest scales on offer.

    Mutter then closes every share of a monitor that has changed, as its "stop sharing" does.
    """
    name, path = "org.gnome.Mutter.DisplayConfig", "/org/gnome/Mutter/DisplayConfig"
    serial, monitors, _, _ = session.call(name, path, f"{name}.GetCurrentState")
    layout, left = [], 0
    for ((connector, *_), modes, _), wanted in zip(monitors, scales, strict=True):
        mode, width, _, _, _, offered, _ = modes[0]
        _, scale = min((abs(scale - wanted), scale) for scale in offered)
        settings: dict[str, object] = {}
        layout.append((left, 0, scale, 0, left == 0, [(connector, mode, settings)]))
        left += round(width / scale)
    session.first_scale = layout[0][2]
    for_now, signature = 1, "uua(iiduba(ssa{sv}))a{sv}"
    session.call(name, path, f"{name}.ApplyMonitorsConfig", signature, serial, for_now, layout, {})


def wait_until(condition: Callable[[], object], complaint: str) -> None:
    deadline = time.monotonic() + START_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise RigError(complaint)
        time.sleep(0.02)
