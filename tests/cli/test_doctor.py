import json
import sys

import pytest
import typer
from typer.testing import CliRunner

from bot.board import Level
from bot.cli.doctor import doctor
from bot.practice.desktop import PracticeDesktop
from calibration.geometry import Region
from tests.support.fake_systems import FakeMac


def consult(*arguments):
    app = typer.Typer()
    app.command()(doctor)
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def findings():
    result = consult("--json")
    return result.exit_code, {check["name"]: check for check in json.loads(result.stdout)["checks"]}


@pytest.fixture
def mac(tmp_path):
    machine = FakeMac()
    machine.scales = {Region(0, 0, 320, 200): 2}
    with machine.installed(tmp_path):
        yield machine


@pytest.fixture
def bare_linux(monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)


def test_a_sound_machine_passes_without_a_board_and_is_not_touched(mac):
    status, checks = findings()
    assert status == 0
    assert {name: check["status"] for name, check in checks.items()} == {
        "display": "ok",
        "wayland": "ok",
        "permissions": "ok",
        "capture": "ok",
        "pointer": "ok",
        "stop key": "ok",
        "board": "warning",
    }
    assert "Open https://www.google.com/fbx?fbx=minesweeper" in checks["board"]["remedy"]
    assert (mac.events, mac.pointer) == ([], (300, 300))


@pytest.mark.parametrize(
    ("width", "status", "detail"), [(700, "ok", "10 x 8 tiles"), (330, "warning", "cut off")]
)
def test_a_board_in_view_is_reported(mac, width, status, detail):
    game = PracticeDesktop(Level.parse("easy"), size=(700, 500))
    mac.scales = {Region(0, 0, width, 500): 1}
    mac.grab = lambda wanted: bytearray(game.capture(Region(**wanted)).tobytes())
    board = findings()[1]["board"]
    assert board["status"] == status
    assert detail in board["detail"]


@pytest.mark.parametrize(
    ("access", "name", "permission", "expected"),
    [
        ("ScreenCapture", "capture", "Screen Recording", 4),
        ("PostEvent", "pointer", "Accessibility", 4),
        ("ListenEvent", "stop key", "Input Monitoring", 0),
    ],
)
def test_each_permission_has_its_remedy(mac, access, name, permission, expected):
    mac.denied = {access}
    status, checks = findings()
    assert status == expected
    assert permission in checks[name]["remedy"]
    assert checks["permissions"]["detail"] == f"Not granted: {permission}."


def test_no_display_fails_with_the_next_step(bare_linux):
    result = consult()
    assert result.exit_code == 4
    assert result.stdout.startswith("failed   display      There is no display")
    assert "--headless" in result.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the D-Bus library")
def test_wayland_without_a_portal_fails_with_a_route(bare_linux, monkeypatch, tmp_path):
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={tmp_path}/no-bus")
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    status, checks = findings()
    assert (status, checks["wayland"]["status"]) == (4, "failed")
    assert "Xephyr" in checks["wayland"]["remedy"]
