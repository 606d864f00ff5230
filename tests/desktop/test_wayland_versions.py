"""Fakes of other portals and compositors, as their documents and source describe them."""

import random
import sys
from collections import deque
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from bot.board import Button
from bot.desktop.errors import MachineError
from bot.desktop.guard import Guard
from bot.desktop.reach import ProvedReach
from bot.desktop.system import Heard
from bot.desktop.wayland import monitor, system
from bot.desktop.wayland.consent import RememberedConsent
from bot.desktop.wayland.monitor import SharedMonitor
from bot.desktop.wayland.pods import VideoFormat
from bot.desktop.wayland.pointer import PortalPointer
from bot.desktop.wayland.share import Offer, Share
from bot.desktop.wayland.stop_key import PortalStopKey
from bot.errors import StoppedError

PIXELS = (1920, 1080)


class FakePortal:
    """Agrees to everything, and keeps the options of each request."""

    def __init__(self, token="next"):
        self.options, self.token = {}, token

    def new_token(self):
        return "s", "name"

    def request(self, method, *_, options, seconds):
        self.options[method.split(".")[1]] = {name: it for name, (_, it) in options.items()}
        granted = {"session_handle": "/session", "streams": [(7, {})], "devices": 3}
        return 0, granted | {"restore_token": self.token}


def asked_of(screen_cast, remote_desktop, *, control, token="next"):
    portal = FakePortal(token)
    offer = Offer({"ScreenCast": screen_cast, "RemoteDesktop": remote_desktop}, 7, True)
    Share(portal, offer, control=control)
    return portal.options


@pytest.fixture(autouse=True)
def private_state(monkeypatch, tmp_path):
    monkeypatch.setattr("bot.desktop.wayland.consent.user_state_path", lambda *_, **__: tmp_path)


def test_consent_to_click_is_remembered_by_remote_desktop_alone():
    asked_of(5, 2, control=True, token="to click")
    asked_of(5, 2, control=False, token="to look")
    asked = asked_of(5, 2, control=True)
    assert asked["SelectDevices"] == {"types": 3, "persist_mode": 2, "restore_token": "to click"}
    assert asked["SelectSources"] == {"types": 1, "multiple": True, "cursor_mode": 4}


def test_looking_asks_for_no_device():
    assert asked_of(5, 2, control=False).keys() == {"CreateSession", "SelectSources", "Start"}


@pytest.mark.parametrize("control", [True, False])
def test_a_portal_that_cannot_remember_is_not_asked_to(control):
    asked_of(5, 2, control=control)
    names = {name for options in asked_of(3, 1, control=control).values() for name in options}
    assert not names & {"persist_mode", "restore_token"}


def test_nothing_is_clicked_where_the_users_mouse_cannot_be_seen(monkeypatch):
    numbers = {"version": 2, "AvailableDeviceTypes": 7, "AvailableCursorModes": 3}
    portal = SimpleNamespace(number=lambda _, name: numbers[name])
    monkeypatch.setattr(system, "Portal", lambda _: portal)
    monkeypatch.setattr(system, "load_library", lambda: None)
    with pytest.raises(MachineError, match=r"(?s)could not stop the bot.*Xephyr"):
        system.Wayland(ExitStack()).require_clicking()


class FakeCompositor:
    """Stands for a share and its stream. It reports every place of the pointer, but late."""

    format, failure, heard_at = VideoFormat(*PIXELS, red_first=False), "", float("inf")

    def __init__(self, desktop, scale):
        self.desktop, self.scale = desktop, scale
        self.size = PIXELS if desktop == "Plasma 5" else tuple(round(it / scale) for it in PIXELS)
        self.clicks, self.random = [], random.Random(0)
        self.pixel = self.cursor = (50, 60)
        self.unreported = deque()
        self.monitor = SharedMonitor(self, self, 7, {"size": self.size}, 0)

    def check(self):
        if self.unreported and self.random.random() < 0.8:
            self.cursor = self.unreported.popleft()

    def copy(self, _):
        return "picture"

    def notify(self, event, _, *arguments):
        if event == "PointerMotionAbsolute":
            _, x, y = arguments
            assert 0 <= x < self.size[0] and 0 <= y < self.size[1], "the portal refuses this"
            unit = 1 if self.desktop == "GNOME" else self.scale
            self.put(x * unit, y * unit)
        elif event == "PointerMotion":
            right, down = arguments
            self.put(self.pixel[0] + right * self.scale, self.pixel[1] + down * self.scale)
        elif arguments[1]:
            self.clicks.append(self.pixel)

    def put(self, x, y):
        self.pixel = x, y
        if self.desktop == "Plasma 5":  # It knows the pointer only in whole logical pixels.
            x, y = (round(it / self.scale) * self.scale for it in (x, y))
        self.unreported.append((int(x), int(y)))


def clicker(compositor):
    guard, reach = Guard(PortalPointer(compositor, [compositor.monitor]), None), ProvedReach()
    assert guard.take()
    to_pointer = compositor.monitor.placement.to_pointer
    return guard, lambda pixel: guard.send(to_pointer(pixel), Button.DIG, reach)


@pytest.mark.parametrize("scale", [1, 1.25, 1.5, 1.75, 2, 3])
@pytest.mark.parametrize("desktop", ["GNOME", "Plasma 5", "Plasma 6"])
def test_clicks_land_in_any_units_and_only_the_user_stops_them(desktop, scale):
    compositor = FakeCompositor(desktop, scale)
    guard, click = clicker(compositor)
    pixels = [(x, y) for x in range(20, 1900, 94) for y in range(20, 1060, 104)]
    random.Random(1).shuffle(pixels)
    for pixel in pixels:
        click(pixel)
        guard.check()
        while len(compositor.unreported) > 40:
            guard.check()
    for (x, y), landed in zip(pixels, compositor.clicks, strict=True):
        assert landed == pytest.approx((x, y), abs=scale + 1)
    compositor.put(compositor.pixel[0] + 12, compositor.pixel[1])
    with pytest.raises(StoppedError, match="mouse was moved"):
        for _ in range(100):
            guard.check()


def test_a_pointer_that_goes_to_another_monitor_does_not_click(monkeypatch):
    monkeypatch.setattr(monitor, "_MOVE_SECONDS", 0.01)
    compositor = FakeCompositor("Plasma 5", 1)
    compositor.put = lambda *_: compositor.unreported.append(None)
    with pytest.raises(MachineError, match="another monitor"):
        clicker(compositor)[1]((500, 500))
    assert not compositor.clicks


def test_nothing_is_read_or_clicked_once_the_pictures_have_stopped(monkeypatch):
    compositor = FakeCompositor("GNOME", 1)
    _, click = clicker(compositor)
    click((100, 100))
    click((500, 500))
    compositor.heard_at = -1
    click((300, 300))
    monkeypatch.setattr(monitor, "_OLDEST_SECONDS", 0)
    monkeypatch.setattr(monitor, "_PATIENCE_SECONDS", 0.01)
    with pytest.raises(MachineError, match="no picture"):
        click((200, 200))
    with pytest.raises(MachineError, match="no picture"):
        compositor.monitor.grab(compositor.monitor.placement.bounds)
    assert len(compositor.clicks) == 3


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_only_the_user_can_read_a_kept_token():
    consent = RememberedConsent(control=True)
    consent.keep("token")
    assert consent.path.stat().st_mode & 0o777 == 0o600
    assert (consent.take(), consent.take()) == ("token", "")


class ShortcutsPortal(FakePortal):
    def __init__(self, version=1, trigger="Escape"):
        self.version, self.trigger, self.signals = version, trigger, []

    def number(self, interface, name):
        return self.version

    def subscribe(self, interface, signal):
        assert (interface, signal) == ("GlobalShortcuts", "Activated")
        return self.signals

    def received(self, signals):
        return [signals.pop() for _ in list(signals)]

    def request(self, method, signature, *arguments, options, seconds=0):
        jeepney = pytest.importorskip("jeepney")
        address = jeepney.DBusAddress("/portal", "a.b", "c.d")
        # This fails unless the arguments fit their signature.
        jeepney.new_method_call(
            address, "M", f"{signature}a{{sv}}", (*arguments, options)
        ).serialise(1)
        if method == "GlobalShortcuts.CreateSession":
            return 0, {"session_handle": "/session"}
        bound = [("stop", {"trigger_description": ("s", self.trigger)})]
        return (1, {}) if self.trigger is None else (0, {"shortcuts": bound})


def test_the_stop_key_is_heard_through_the_shortcuts_portal():
    listener = PortalStopKey(portal := ShortcutsPortal(trigger="F9"))
    portal.signals.append(("/another", "stop", 0, {}))
    assert (listener.key, listener.poll()) == ("F9", [])
    portal.signals.append(("/session", "stop", 0, {}))
    assert listener.poll() == [Heard.ESCAPE]


@pytest.mark.parametrize("facts", [{"version": 0}, {"trigger": None}, {"trigger": ""}])
def test_with_no_portal_or_no_key_set_none_is_promised(facts):
    with pytest.raises(MachineError, match="Besides the mouse"):
        PortalStopKey(ShortcutsPortal(**facts))
