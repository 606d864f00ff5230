"""A pretend Windows and macOS. The real pyautogui and mss.MSS run on top; pynput is replaced."""

import ctypes
import platform
import sys
import tempfile
import threading
from collections import deque
from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

import mss.base
import numpy as np
from mss.screenshot import Size

from calibration.geometry import Region


def colour_at(monitor, x, y):
    """Every pixel of a fake monitor has a colour of its own."""
    return monitor << 28 | y << 14 | x


def pynput_of(machine):
    class Listener:
        def __init__(self, on_press, on_release):
            self.on_press, self.on_release = on_press, on_release
            self._ready = False
            self._ended = threading.Event()
            machine.listener = self

        def run(self):
            if machine.keyboard_broken:
                raise OSError("no hook")
            self.thread = threading.current_thread()
            self._ready = True
            self._ended.wait()

        def stop(self):
            self._ended.set()
            self.thread.join()

    return SimpleNamespace(Listener=Listener, Key=SimpleNamespace(esc="esc"))


class Machine:
    """Monitors, as {area: pixels to a unit}, a pointer, and a log of what windows receive."""

    def __init__(self, monitors):
        self.scales = monitors
        self.pointer = (300, 300)
        self.held = False
        self.keyboard_broken = False
        self.events = []
        self.after_next_move = lambda: None

    @contextmanager
    def installed(self, folder):
        with (
            mock.patch.dict(sys.modules, self.modules() | {"pynput.keyboard": pynput_of(self)}),
            mock.patch.object(sys, "platform", self.sys_platform),
            mock.patch.object(platform, "system", lambda: self.name),
            mock.patch.object(tempfile, "tempdir", str(folder)),
            mock.patch.object(ctypes, "windll", self, create=True),
            mock.patch.object(mss.base, "_choose_impl", lambda **_: self),
        ):
            for name in [name for name in sys.modules if name.startswith("pyautogui")]:
                del sys.modules[name]
            yield self

    def put_pointer(self, position):
        self.pointer = position
        interruption, self.after_next_move = self.after_next_move, lambda: None
        interruption()

    def type(self, character):
        self.listener.on_press(SimpleNamespace(char=character))
        self.listener.on_release(SimpleNamespace(char=character))

    @property
    def presses(self):
        return [(button, place) for what, button, place in self.events if what == "down"]

    # What mss asks of a platform.
    with_cursor = False

    def monitors(self):
        return [area._asdict() for area in [Region(-9000, -9000, 18000, 18000), *self.scales]]

    def grab(self, wanted):
        left, top, width, height = Region(**wanted)
        for number, (area, scale) in enumerate(self.scales.items()):
            if area.contains((left, top)):
                y, x = np.indices((height * scale, width * scale), dtype="<u4")
                x, y = x + (left - area.left) * scale, y + (top - area.top) * scale
                return bytearray(colour_at(number, x, y)), Size(width * scale, height * scale)
        raise mss.ScreenShotError("The monitor is unplugged.")

    def close(self):
        pass


class FakeWindows(Machine):
    """A main monitor, and a denser one to its left and above."""

    name, sys_platform = "Windows", "win32"

    def __init__(self):
        super().__init__({Region(0, 0, 1920, 1080): 1, Region(-2560, -360, 2560, 1440): 1})
        self.awareness = None
        self.swapped = False
        self.mutex_handles = 0
        self.shcore = SimpleNamespace(SetProcessDpiAwareness=self._become_aware)
        self.user32 = SimpleNamespace(
            SetProcessDPIAware=lambda: self._become_aware(1),
            GetSystemMetrics=lambda index: {0: 1920, 1: 1080, 23: self.swapped}[index],
            GetCursorPos=self._get_cursor,
            SetCursorPos=lambda x, y: self._set_cursor((x, y)),
            GetAsyncKeyState=lambda key: -0x8000 if self.held and key == 1 else 1,
            VkKeyScanA=lambda character: ord(character.value.upper()),
            mouse_event=self._mouse_event,
            keybd_event=lambda key, _, up, __: self.events.append(("key", chr(key), not up)),
        )
        self.kernel32 = SimpleNamespace(
            CreateMutexW=lambda *_: self._count_handles(+1),
            CloseHandle=lambda _: self._count_handles(-1),
            WaitForSingleObject=lambda *_: 0 if self.mutex_handles == 1 else 0x102,
        )
        self.pinned_at = None
        """Where the user's hand holds the pointer, against every move."""

    def modules(self):
        return {"pygetwindow": None}

    def _become_aware(self, kind):
        self.awareness = self.awareness or kind

    def _count_handles(self, change):
        self.mutex_handles += change

    def _get_cursor(self, reference):
        reference._obj.x, reference._obj.y = self.pointer

    def _set_cursor(self, position):
        self.put_pointer(self.pinned_at or position)

    def _mouse_event(self, flags, *_):
        """Without the flag for a move, the coordinates count for nothing. Buttons are physical."""
        buttons = ["right", "left"] if self.swapped else ["left", "right"]
        changes = [(what, button) for button in [*buttons, "middle"] for what in ("down", "up")]
        for bit, (what, button) in enumerate(changes, start=1):
            if flags & 1 << bit:
                self.events.append((what, button, self.pointer))


class FakeMac(Machine):
    """A Retina display captured in full, and a plain one to its left and above."""

    name, sys_platform = "Darwin", "darwin"

    def __init__(self):
        super().__init__({Region(0, 0, 1440, 900): 2, Region(-1920, -180, 1920, 1080): 1})
        self.denied = set()
        self.lag = 0
        """How many of our moves can be still unreported."""
        self._unreported = deque()

    def modules(self):
        quartz = SimpleNamespace(
            kCGHIDEventTap=0,
            kCGEventSourceStateHIDSystemState=1,
            kCGEventMouseMoved="move",
            CGMainDisplayID=lambda: 1,
            CGDisplayPixelsWide=lambda _: 1440,
            CGDisplayPixelsHigh=lambda _: 900,
            CGEventSourceButtonState=lambda _, button: self.held and button == 0,
            CGEventCreateMouseEvent=lambda _, what, place, button: (what, button, place),
            CGEventCreateKeyboardEvent=lambda _, key, down: ("key", {0x0F: "R"}[key], down),
            CGEventPost=self._post,
        )
        names = vars(quartz)
        for event, button in [("Left", "Left"), ("Right", "Right"), ("Other", "Center")]:
            names[f"kCGEvent{event}MouseDown"], names[f"kCGEvent{event}MouseUp"] = "down", "up"
            names[f"kCGMouseButton{button}"] = button.lower().replace("center", "middle")
        for access in ("ScreenCapture", "PostEvent", "ListenEvent"):
            names[f"CGPreflight{access}Access"] = lambda access=access: access not in self.denied
            names[f"CGRequest{access}Access"] = lambda: False
        app_kit = SimpleNamespace(NSEvent=SimpleNamespace(mouseLocation=self._location))
        return {"Quartz": quartz, "AppKit": app_kit}

    def _location(self):
        """Fractional, and from the bottom of the main display."""
        x, y = self.pointer
        return SimpleNamespace(x=x + 0.25, y=900 - y - 0.25)

    def _post(self, _tap, event):
        what, _, place = event
        if what != "move":
            self.events.append(event)
            return
        self._unreported.append(place)
        while len(self._unreported) > self.lag:
            self.put_pointer(self._unreported.popleft())
