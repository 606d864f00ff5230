"""A private GNOME desktop for tests. Only Linux can import this."""

import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.wayland import PROGRAMS, gnome, wait_until
from benchmarks.wayland_user import GNOME_VERSION, User
from tests.support.live import give_up, require


@contextmanager
def gnome_with_user(*monitors, **options):
    require("chromium", *PROGRAMS)
    version = subprocess.check_output(["mutter", "--version"], text=True).split()[1]
    if not version.startswith(f"{GNOME_VERSION}."):
        give_up(f"the tests know the dialogs of GNOME {GNOME_VERSION}, not {version}")
    with gnome(*monitors, **options) as session:
        session.user = User(session)
        session.user.point_at((5, 5))
        yield session
    wait_until(lambda: not processes_with(session.folder), "A process is left behind.")


def processes_with(folder):
    """The processes that have this folder in their environment."""
    found = []
    for environment in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            if bytes(folder) in environment.read_bytes():
                found.append(environment.parent.name)
    return found


def count_shares(session, kind):
    """How many "ScreenCast" or "RemoteDesktop" sessions Mutter has. One is the user's hands."""
    name, path = f"org.gnome.Mutter.{kind}", f"/org/gnome/Mutter/{kind}/Session"
    (listing,) = session.call(name, path, "org.freedesktop.DBus.Introspectable.Introspect")
    return listing.count("<node name=")
