"""The commands on GNOME's own compositor and portal, with a browser that is native to Wayland."""

import json
import signal
import sys
from contextlib import contextmanager

import pytest

if sys.platform != "linux":
    pytest.skip("only Linux has Wayland", allow_module_level=True)

from benchmarks.browser import wayland_chromium
from benchmarks.refereed_server import RefereedServer
from benchmarks.wayland import set_scales, wait_until
from benchmarks.wayland_user import INTERACTION_SWITCH, MONITOR_TO_LOOK_AT
from bot.board import LEVELS
from tests.support.running import finish, json_lines, started
from tests.support.wayland import count_shares, gnome_with_user, processes_with

MONITOR = (1024, 768)


@pytest.fixture(scope="module")
def gnome():
    with gnome_with_user(MONITOR) as session:
        yield session


@pytest.fixture
def run(tmp_path):
    """Starts a command, which must leave neither a process nor a share behind."""

    @contextmanager
    def run(session, *arguments):
        own = {"XDG_STATE_HOME": str(tmp_path), "BROWSER": "true"}
        with started(*arguments, **session.variables | own) as process:
            # A process that is still being started shows no environment.
            wait_until(lambda: str(process.pid) in processes_with(tmp_path), "It is not listed.")
            yield process
            assert process.returncode is not None
        wait_until(lambda: not processes_with(tmp_path), "A process is left behind.")
        wait_until(lambda: not count_shares(session, "ScreenCast"), "The screen is still shared.")

    return run


@contextmanager
def game_on(session):
    with (
        RefereedServer(LEVELS["hard"], no_guess=True) as server,
        wayland_chromium(session.variables, server.url(tell=True)),
    ):
        server.referee.wait_until_ready(60)
        yield server.referee


def test_a_demo_is_won_after_saying_what_is_asked_and_what_stops_it(gnome, run):
    with run(gnome, "demo", "--level", "easy", "--games", 2, "--json") as demo:
        asked = demo.stderr.readline()
        assert "allow remote interaction" in asked and "Remember This Selection" in asked
        gnome.user.agree(INTERACTION_SWITCH)
        stops = demo.stderr.readline()
        assert all(way in stops for way in ("move the mouse", "Ctrl-C", "ending the screen share"))
        with wayland_chromium(gnome.variables, demo.stderr.readline().split()[1]):
            done = finish(demo)
    assert done.returncode == 0, done.stderr
    assert [game["result"] for game in json_lines(done)] == ["won", "won"]
    assert "in memory" not in done.stderr


@pytest.mark.parametrize(
    ("command", "answer", "cause"),
    [("demo", "decline", "declined"), ("play", "agree", "interaction was left off")],
)
def test_a_refusal_gets_its_remedy(gnome, run, command, answer, cause):
    with run(gnome, command) as asking:
        getattr(gnome.user, answer)()
        done = finish(asking)
    assert done.returncode == 4
    assert cause in done.stderr and "again, and allow remote interaction" in done.stderr


def test_ctrl_c_takes_the_dialog_away(gnome, run):
    with run(gnome, "play") as asking:
        gnome.user.wait_for_dialog()
        asking.send_signal(signal.SIGINT)
        assert finish(asking).returncode == 130
    gnome.user.wait_for_dialog(is_open=False)


@pytest.fixture(scope="class")
def referee(gnome):
    with game_on(gnome) as referee:
        yield referee


class TestInMidPlay:
    @pytest.fixture
    def playing(self, gnome, referee, run):
        with run(gnome, "play", "--games", 9) as playing:
            gnome.user.agree(INTERACTION_SWITCH)
            wanted = referee.opened.qsize() + 10
            wait_until(lambda: referee.opened.qsize() >= wanted, "The bot does not click.")
            yield playing

    def test_moving_the_mouse_stops_it(self, gnome, playing):
        gnome.user.sweep(0.5)
        done = finish(playing)
        assert done.returncode == 130 and "mouse was moved" in done.stderr

    def test_ctrl_c_stops_it(self, playing):
        playing.send_signal(signal.SIGINT)
        done = finish(playing)
        assert done.returncode == 130 and "Stopped by Ctrl-C" in done.stderr

    def test_ending_the_share_stops_it(self, gnome, playing):
        set_scales(gnome, 1.25)
        done = finish(playing)
        set_scales(gnome, 1)
        assert done.returncode == 130 and "no longer shared" in done.stderr


def test_with_no_remote_desktop_the_coach_works_and_asks_only_once(run, tmp_path):
    with gnome_with_user(MONITOR, portals=["ScreenCast"]) as session, game_on(session):
        with run(session, "play") as playing:
            done = finish(playing)
        assert done.returncode == 4
        assert "no RemoteDesktop portal" in done.stderr and "Xephyr" in done.stderr

        token = tmp_path / "minesweeper-bot" / "wayland-consent-to-look"
        token.parent.mkdir(exist_ok=True)
        token.write_text("damaged")
        with run(session, "hint", "--json") as hint:
            session.user.agree(MONITOR_TO_LOOK_AT)
            done = finish(hint)
        assert json_lines(done)[0]["board"] == ["#" * 24] * 20
        assert token.stat().st_mode & 0o777 == 0o600

        with run(session, "doctor", "--json") as doctor:  # Nobody answers a dialog.
            checks = json.loads(finish(doctor).stdout)["checks"]
    assert {check["name"]: check["status"] for check in checks} == {
        "display": "ok",
        "wayland": "ok",
        "permissions": "ok",
        "capture": "ok",
        "pointer": "failed",
        "stop key": "warning",
        "board": "ok",
    }
