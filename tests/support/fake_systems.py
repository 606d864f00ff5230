"""A pretend Windows and macOS. The real pyautogui and mss.MSS run on top; pynput is replaced."""

import ctypes
import platform
import sys
import tempfile
import threading
import time
from collections import Counter, deque
from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

import mss.base
import numpy as np
from mss.screenshot import Size

from bot.board import Button
from calibration.geometry import Region

# What each layout types on the keys that are R, P, O, E and A on a US keyboard.
PLACES = "rpoea"
LAYOUTS = {"us": "rpoea", "fr": "rpoeq", "dvorak": "plr.a", "ru": "\u043a\u0437\u0449\u0443\u0444"}


def colour_at(monitor, x, y):
    """Every pixel of a fake monitor has a colour of its own."""
    return monitor << 28 | y << 14 | x


class Machine:
    """Monitors, as {area: pixels to a unit}, a pointer, and a log of what windows receive.

    Keys are named by their place on a US keyboard. Events name them as a web page would.
    """

    def __init__(self, monitors):
        self.scales = monitors
        self.pointer = (300, 300)
        self.held = False
        self.confined_to = None
        self.layout = "us"
        self.keys_down = set()
        self.active_window = "terminal"
        self.events = []
        self.windows = {1: Region(-9000, -9000, 18000, 18000)}
        """Areas by number, from back to front."""
        self.see_through = set()
        """The numbers of those that let clicks through."""
        self.after_next_move = lambda: None

    @contextmanager
    def installed(self, folder):
        with (
            mock.patch.dict(sys.modules, self.modules()),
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
        if area := self.confined_to:
            x, y = position
            x, y = max(x, area.left), max(y, area.top)
            position = min(x, area.right - 1), min(y, area.bottom - 1)
        self.pointer = position
        interruption, self.after_next_move = self.after_next_move, lambda: None
        interruption()

    def type(self, *places):
        for place in places:
            self.set_key(place, down=True)
            self.set_key(place, down=False)

    def text_of(self, place):
        return LAYOUTS[self.layout][PLACES.index(place)] if place in set(PLACES) else place

    def page_name_of(self, place):
        text = self.text_of(place)
        return (text if text.isascii() else place).upper()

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
                xs, ys = (
                    np.arange(round(start * scale), round((start + size) * scale), dtype="<u4")
                    for start, size in ((left - area.left, width), (top - area.top, height))
                )
                return bytearray(colour_at(number, xs, ys[:, None])), Size(len(xs), len(ys))
        raise mss.ScreenShotError("The monitor is unplugged.")

    def close(self):
        pass


class Hook:
    """One of pynput's listeners."""

    def __init__(self, win32_event_filter, broken):
        self.hear, self._broken = win32_event_filter, broken
        self._ready = False
        self._ended = threading.Event()

    def run(self):
        if self._broken:
            raise OSError("no hook")
        self._thread = threading.current_thread()
        self._ready = True
        self._ended.wait()

    def stop(self):
        self._ended.set()
        self._thread.join()


UNASSIGNED_KEY = 0xE8
METRICS = {0: 1920, 1: 1080, 76: -2560, 77: -360, 78: 4480, 79: 1440}


class FakeWindows(Machine):
    """A main monitor, and a denser one to its left and above."""

    name, sys_platform = "Windows", "win32"

    def __init__(self):
        super().__init__({Region(0, 0, 1920, 1080): 1, Region(-2560, -360, 2560, 1440): 1})
        self.awareness = None
        self.swapped = self.keyboard_broken = self.hook_refused = False
        self.mutex_handles = 0
        self.hooks = {}
        self.ntdll = object()  # Wine's has more functions.
        self.shcore = SimpleNamespace(SetProcessDpiAwareness=self._become_aware)
        self.user32 = SimpleNamespace(
            SetProcessDPIAware=lambda: self._become_aware(1),
            GetSystemMetrics=lambda index: (METRICS | {23: self.swapped})[index],
            SendInput=self._send_input,
            WindowFromPoint=self._child_at,
            GetAncestor=lambda child, _: -child,
            GetWindow=self._next_in_front,
            GetWindowRect=self._get_rectangle,
            GetWindowLongW=lambda number, _: 0x80020 if number in self.see_through else 0x80000,
            IsWindowVisible=lambda number: number in self.windows,
            GetCursorPos=self._get_cursor,
            SetCursorPos=lambda x, y: self._set_cursor((x, y)),
            GetAsyncKeyState=lambda key: -0x8000 if self._is_down(key) else 1,
            GetForegroundWindow=lambda: self.active_window,
            SetForegroundWindow=lambda window: setattr(self, "active_window", window),
            VkKeyScanA=lambda letter: -1 if self.layout == "ru" else ord(letter.value.upper()),
            MapVirtualKeyW=lambda *_: 0x13,
            mouse_event=self._mouse_event,
            keybd_event=self._keybd_event,
        )
        self.cloaked = set()
        self.dwmapi = SimpleNamespace(DwmGetWindowAttribute=self._get_cloaked)
        self.kernel32 = SimpleNamespace(
            CreateMutexW=lambda *_: self._count_handles(+1),
            CloseHandle=lambda _: self._count_handles(-1),
            WaitForSingleObject=lambda *_: 0 if self.mutex_handles == 1 else 0x102,
        )
        self.pinned_at = None
        """Where the user's hand holds the pointer, against every move."""

    def modules(self):
        def library(device):
            def listener(win32_event_filter):
                self.hooks[device] = Hook(win32_event_filter, self.keyboard_broken)
                return self.hooks[device]

            return SimpleNamespace(Listener=listener)

        devices = {f"pynput.{device}": library(device) for device in ("keyboard", "mouse")}
        return {"pygetwindow": None, **devices}

    def set_key(self, place, *, down):
        (self.keys_down.add if down else self.keys_down.discard)(place)
        self._hear_key(self._virtual_key(place), 0x19 if place == "p" else 0, down)

    def turn_wheel(self):
        self.hooks["mouse"].hear(0x20A, None)

    def _virtual_key(self, place):
        return {"esc": 0x1B, "shift": 0x10, "ctrl": 0x11, "alt": 0x12}.get(place) or ord(
            self.page_name_of(place)
        )

    def _hear_key(self, key, scan_code, down):
        event = SimpleNamespace(vkCode=key, scanCode=scan_code)
        self.hooks["keyboard"].hear(0x100 if down else 0x101, event)

    def _keybd_event(self, key, scan_code, up, _):
        if key != UNASSIGNED_KEY:
            self.events.append(("key", chr(key), not up))
        if not self.hook_refused:
            self._hear_key(key, scan_code, not up)

    def _is_down(self, key):
        return self.held if key == 1 else key in map(self._virtual_key, self.keys_down)

    def _become_aware(self, kind):
        self.awareness = self.awareness or kind

    def _count_handles(self, change):
        self.mutex_handles += change

    def _get_cursor(self, reference):
        reference._obj.x, reference._obj.y = self.pointer

    def _set_cursor(self, position):
        self.put_pointer(self.pinned_at or position)

    def _child_at(self, point):
        taking = (it for it in reversed(self.windows) if it not in self.see_through | self.cloaked)
        return -next(it for it in taking if self.windows[it].contains((point.x, point.y)))

    def _next_in_front(self, number, _):
        upward = [*self.windows, 0]
        return upward[upward.index(number) + 1]

    def _get_rectangle(self, number, reference):
        area, box = self.windows[number], reference._obj
        box.left, box.top, box.right, box.bottom = area.left, area.top, area.right, area.bottom
        return 1

    def _get_cloaked(self, number, _, reference, _size):
        reference._obj.value = number in self.cloaked

    def _send_input(self, count, inputs, size):
        """The events of one call follow each other with nothing in between."""
        assert (count, size) == (len(inputs), 40 if sys.maxsize > 2**32 else 28)
        left, top, width, height = (METRICS[index] for index in range(76, 80))
        for event in (it.mouse for it in inputs):
            assert event.flags & 0xC001 == 0xC001
            self.put_pointer((left + (event.x * width >> 16), top + (event.y * height >> 16)))
            self._mouse_event(event.flags)
        self.pointer = self.pinned_at or self.pointer

    def _mouse_event(self, flags, *_):
        """Without the flag for a move, the coordinates count for nothing. Buttons are physical."""
        buttons = ["right", "left"] if self.swapped else ["left", "right"]
        changes = [(what, button) for button in [*buttons, "middle"] for what in ("down", "up")]
        for bit, (what, button) in enumerate(changes, start=1):
            if flags & 1 << bit:
                self.active_window = "browser"
                self.events.append((what, button, self.pointer))


MAC_KEYS = {15: "r", 35: "p", 31: "o", 14: "e", 0: "a", 53: "esc", 59: "ctrl"}
MAC_BUTTONS = {"left": Button.DIG, "right": Button.FLAG}
BOUNDS_KEYS = ("X", "Y", "Width", "Height")
MAC_MODIFIERS = {"shift": 1 << 17, "ctrl": 1 << 18, "alt": 1 << 19, "cmd": 1 << 20}


class MacMouseEvent:
    def __init__(self, source, what, place, button):
        self.source, self.clicks, self.facts = source, 0, (what, button, place)


class FakeMac(Machine):
    """A Retina display captured in full, and a plain one to its left and above."""

    name, sys_platform = "Darwin", "darwin"

    def __init__(self):
        super().__init__({Region(0, 0, 1440, 900): 2, Region(-1920, -180, 1920, 1080): 1})
        self.denied, self.asked_for, self.opened = set(), set(), []
        self.rotated = set()
        self.layout_asked_off_the_main_thread = False
        """The real system kills the process for this."""
        self.lag = 0
        """How many of our moves can be still unreported."""
        self.browser = None
        """A `PracticeDesktop` that fills the first monitor, and behaves as in Chromium."""
        self.window_facts = {}
        """By number, where a window's entry in the list is not that of an ordinary one."""
        self.muting_events = 0
        """Those posted with no source that lets the user's own input through, or no click count."""
        self._unreported = deque()
        self._counts = Counter()
        self._looks = self._asked_since_posting = 0

    def modules(self):
        quartz = SimpleNamespace(
            kCGHIDEventTap=0,
            kCGEventSourceStateHIDSystemState=1,
            kCGEventMouseMoved="move",
            kCGEventKeyDown="key",
            kCGEventScrollWheel="wheel",
            kCGEventFlagMaskShift=MAC_MODIFIERS["shift"],
            kCGEventFlagMaskControl=MAC_MODIFIERS["ctrl"],
            kCGEventFlagMaskAlternate=MAC_MODIFIERS["alt"],
            kCGEventFlagMaskCommand=MAC_MODIFIERS["cmd"],
            CGMainDisplayID=lambda: next(iter(self.scales)),
            CGDisplayPixelsWide=lambda _: 1440,
            CGDisplayPixelsHigh=lambda _: 900,
            CGGetActiveDisplayList=lambda *_: (0, tuple(self.scales), len(self.scales)),
            CGDisplayBounds=lambda area: SimpleNamespace(
                origin=SimpleNamespace(x=float(area.left), y=float(area.top)),
                size=SimpleNamespace(width=float(area.width), height=float(area.height)),
            ),
            CGEventSourceButtonState=lambda _, button: self.held and button == 0,
            CGEventSourceFlagsState=lambda _: sum(MAC_MODIFIERS.get(k, 0) for k in self.keys_down),
            CGEventSourceKeyState=self._key_state,
            CGEventSourceCounterForEventType=lambda _, kind: self._counts[kind],
            CGEventSourceCreate=lambda _: SimpleNamespace(muting=0.25),
            CGEventSourceSetLocalEventsSuppressionInterval=lambda it, s: setattr(it, "muting", s),
            CGEventCreate=lambda _: None,
            CGEventGetLocation=self._location_from_the_top,
            CGEventCreateMouseEvent=MacMouseEvent,
            kCGMouseEventClickState="clicks",
            CGEventSetIntegerValueField=setattr,
            kCGWindowListOptionOnScreenOnly=1,
            kCGWindowListOptionOnScreenAboveWindow=2,
            CGWindowListCopyWindowInfo=self._window_list,
            CGEventCreateKeyboardEvent=lambda _, key, down: ("key", MAC_KEYS.get(key, "?"), down),
            CGEventKeyboardGetUnicodeString=self._text_of_event,
            CGEventPost=self._post,
        )
        names = vars(quartz)
        for event, button in [("Left", "Left"), ("Right", "Right"), ("Other", "Center")]:
            names[f"kCGEvent{event}MouseDown"], names[f"kCGEvent{event}MouseUp"] = "down", "up"
            names[f"kCGMouseButton{button}"] = button.lower().replace("center", "middle")
        for access in ("ScreenCapture", "PostEvent", "ListenEvent"):
            names[f"CGPreflight{access}Access"] = lambda access=access: access not in self.denied
            names[f"CGRequest{access}Access"] = lambda access=access: self.asked_for.add(access)
        workspace = SimpleNamespace(
            frontmostApplication=self._frontmost, openURL_=self.opened.append
        )
        app_kit = SimpleNamespace(
            NSEvent=SimpleNamespace(mouseLocation=self._location),
            NSWorkspace=SimpleNamespace(sharedWorkspace=lambda: workspace),
            NSURL=SimpleNamespace(URLWithString_=str),
            NSApplicationActivateIgnoringOtherApps=2,
        )
        pynput = SimpleNamespace(Listener=self._pynput_listener, Key=SimpleNamespace(esc="esc"))
        return {"Quartz": quartz, "AppKit": app_kit, "pynput.keyboard": pynput}

    def set_key(self, place, *, down):
        """Lasts as long as a finger does: until the key's state has been asked a few times."""
        (self.keys_down.add if down else self.keys_down.discard)(place)
        self._counts["key"] += down
        enough, deadline = self._looks + 8, time.monotonic() + 2
        while self._looks < enough and time.monotonic() < deadline:
            time.sleep(0.001)

    def turn_wheel(self):
        self._counts["wheel"] += 1

    def monitors(self):
        """mss turns a rotated monitor, whose bounds are turned already, back again."""
        return [
            area | {"width": area["height"], "height": area["width"]}
            if Region(**area) in self.rotated
            else area
            for area in super().monitors()
        ]

    def grab(self, wanted):
        if self.browser is None:
            return super().grab(wanted)
        self.browser.sleep(0.02)
        return bytearray(self.browser.capture(Region(**wanted)).tobytes())

    def _key_state(self, _, code):
        self._looks += 1
        return MAC_KEYS.get(code) in self.keys_down

    def _text_of_event(self, event, *_):
        off_main = threading.current_thread() is not threading.main_thread()
        self.layout_asked_off_the_main_thread |= off_main
        return 1, self.text_of(event[1])

    def _pynput_listener(self, **_):
        self.layout_asked_off_the_main_thread = True
        return Hook(None, broken=False)

    def _frontmost(self):
        def activate(_, window=self.active_window):
            self.active_window = window

        return SimpleNamespace(activateWithOptions_=activate)

    def _location(self):
        """Fractional, and from the bottom of the main display. A late move arrives in the end."""
        x, y = self.pointer
        if self._unreported and self._asked_since_posting > 3:
            self.put_pointer(self._unreported.popleft())
        self._asked_since_posting += 1
        return SimpleNamespace(x=x + 0.25, y=900 - y - 0.25)

    def _location_from_the_top(self, _):
        place = self._location()
        return SimpleNamespace(x=place.x, y=900 - place.y)

    def _window_list(self, option, number):
        upward = list(self.windows)
        return [
            {
                "kCGWindowNumber": it,
                "kCGWindowBounds": dict(
                    zip(BOUNDS_KEYS, map(float, self.windows[it]), strict=True)
                ),
                "kCGWindowLayer": 0,
                "kCGWindowAlpha": 0.0 if it in self.see_through else 1.0,
            }
            | self.window_facts.get(it, {})
            for it in reversed(upward[upward.index(number) + 1 :] if option == 2 else upward)
        ]

    def _post(self, _tap, event):
        if isinstance(event, MacMouseEvent):
            lacks_count = event.facts[0] != "move" and event.clicks != 1
            self.muting_events += bool(not event.source or event.source.muting or lacks_count)
            event = event.facts
        what, which, place = event
        self._asked_since_posting = 0
        if what == "key":
            self._counts["key"] += place
            self.events.append((what, self.page_name_of(which), place))
            return
        if self.browser and self.active_window == "browser":
            self._tell_browser(what, which, place)
        if what != "move":
            self.active_window = "browser"
            self.events.append(event)
            return
        self._unreported.append(place)
        while len(self._unreported) > self.lag:
            self.put_pointer(self._unreported.popleft())

    def _tell_browser(self, what, button, place):
        """Only while it is active. The click that makes it so does nothing else."""
        if what == "move":
            self.browser.hover(place)
        elif what == "down":
            self.browser.button_down(place, MAC_BUTTONS[button])
