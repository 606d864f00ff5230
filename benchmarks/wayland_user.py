"""Plays the person at a private GNOME desktop: their eyes, their mouse and their keyboard.

It goes through Mutter's own interfaces, which ask no consent. The bot itself never does.
"""

import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from jeepney import MatchRule, message_bus

from benchmarks.screen import START_SECONDS
from benchmarks.wayland import Session, wait_until
from bot.desktop.wayland.pipewire import PipeWire, load_library
from bot.desktop.wayland.stream import VideoStream
from calibration.geometry import Point, Region
from calibration.pixels import Pixels

_REMOTE, _CAST = "org.gnome.Mutter.RemoteDesktop", "org.gnome.Mutter.ScreenCast"
_SHIFT, _RIGHT, _SUPER, _LEFT_BUTTON = 42, 106, 125, 0x110  # Linux's own codes.
_FAR = 10_000
_REPORT_SECONDS = 0.008
_WHOLE = Region(0, 0, _FAR, _FAR)

# Places in the dialogs of this version of GNOME, from their centre.
GNOME_VERSION = 43
INTERACTION_SWITCH, MONITOR_TO_LOOK_AT = (190, 72), (0, 26)
SECOND_MONITOR, SWITCH_BELOW_TWO_MONITORS = (0, 41), (190, 127)
_SHARE, _CANCEL, _TITLE_BAR = (212, -127), (-210, -127), (-130, -140)
_TITLE_BAR_COLOUR = 0xEBEBEB


class User:
    def __init__(self, session: Session) -> None:
        self._session = session
        (self._hands,) = session.call(_REMOTE, _path(_REMOTE), f"{_REMOTE}.CreateSession")
        self._do("Start")
        # Mutter plugs in each device at its first event.
        self.nudge(1, 1)
        self.press(_SHIFT)

    def nudge(self, right: float, down: float) -> None:
        self._do("NotifyPointerMotionRelative", "dd", right, down)

    def sweep(self, seconds: float) -> None:
        """Move as a hand does: in small steps, at a plain mouse's rate."""
        for _ in range(round(seconds / _REPORT_SECONDS)):
            self.nudge(3, 1)
            time.sleep(_REPORT_SECONDS)

    def point_at(self, place: Point) -> None:
        self.nudge(-_FAR, -_FAR)
        self.nudge(-10, 0)  # A long move ends at the edge of the monitor that it began on.
        self.nudge(-_FAR, -_FAR)
        self.nudge(*place)

    def click(self, place: Point) -> None:
        self.point_at(place)
        time.sleep(0.1)
        for pressed in (True, False):
            self._do("NotifyPointerButton", "ib", _LEFT_BUTTON, pressed)

    def press(self, *keys: int) -> None:
        for pressed in (True, False):
            for key in keys:
                self._do("NotifyKeyboardKeycode", "ub", key, pressed)

    def move_window_to_next_monitor(self) -> None:
        self.press(_SUPER, _SHIFT, _RIGHT)

    def wait_for_dialog(self, *, is_open: bool = True) -> Point:
        """Returns its centre. It opens on the pointer's monitor, which must be the first."""
        with self.looking() as video:
            height, width = _picture(video).shape
            scale = self._session.first_scale
            x, y = round(width / scale / 2), round(height / scale / 2)
            left, top = round((x + _TITLE_BAR[0]) * scale), round((y + _TITLE_BAR[1]) * scale)

            def shows_dialog() -> bool:
                colour = _picture(video, Region(left, top, 1, 1))[0, 0] & 0xFFFFFF
                return bool(colour == _TITLE_BAR_COLOUR)

            complaint = "No dialog has opened." if is_open else "The dialog stays open."
            wait_until(lambda: shows_dialog() == is_open, complaint)
        return x, y

    def agree(self, *controls: Point) -> None:
        """Click these controls of the portal's dialog, and then its Share button."""
        x, y = self.wait_for_dialog()
        for right, down in (*controls, _SHARE):
            self.click((x + right, y + down))

    def decline(self) -> None:
        x, y = self.wait_for_dialog()
        self.click((x + _CANCEL[0], y + _CANCEL[1]))

    @contextmanager
    def looking(self, monitor: int = 0) -> Iterator[VideoStream]:
        """A stream costs the compositor time, so the eyes are open only meanwhile."""
        session = self._session
        (eyes,) = session.call(_CAST, _path(_CAST), f"{_CAST}.CreateSession", "a{sv}", {})
        record = f"{_CAST}.Session.RecordMonitor"
        with_cursor = {"cursor-mode": ("u", 2)}
        (stream,) = session.call(_CAST, eyes, record, "sa{sv}", f"Meta-{monitor}", with_cursor)
        added = MatchRule(type="signal", path=stream, member="PipeWireStreamAdded")
        session.bus.send_and_get_reply(message_bus.AddMatch(added))
        with ExitStack() as cleanup:
            signals = cleanup.enter_context(session.bus.filter(added))
            session.call(_CAST, eyes, f"{_CAST}.Session.Start")
            cleanup.callback(session.call, _CAST, eyes, f"{_CAST}.Session.Stop")
            (node,) = session.bus.recv_until_filtered(signals, timeout=START_SECONDS).body
            line = socket.socket(socket.AF_UNIX)
            line.connect(str(session.folder / "pipewire-0"))
            video = VideoStream(
                PipeWire(load_library(), line.detach(), cleanup), node, None, cleanup
            )
            yield video

    def screenshot(self, monitor: int = 0) -> Pixels:
        with self.looking(monitor) as video:
            return _picture(video)

    def _do(self, method: str, signature: str = "", *arguments: object) -> Any:
        method = f"{_REMOTE}.Session.{method}"
        return self._session.call(_REMOTE, self._hands, method, signature, *arguments)


def _path(name: str) -> str:
    return "/" + name.replace(".", "/")


def _picture(video: VideoStream, region: Region = _WHOLE) -> Pixels:
    wait_until(lambda: video.copy(region) is not None, "Mutter sends no picture.")
    pixels = video.copy(region)
    assert pixels is not None
    return pixels
