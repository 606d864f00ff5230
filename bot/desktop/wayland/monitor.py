"""A shared monitor: where it lies, what it shows, and how old that knowledge is."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from ctypes import CDLL
from typing import Any, TypeVar

from bot.desktop.placement import MonitorPlacement
from bot.desktop.wayland.errors import PipeWireError
from bot.desktop.wayland.pipewire import PipeWire
from bot.desktop.wayland.share import Share
from bot.desktop.wayland.stream import VideoStream
from calibration.geometry import Point, Region
from calibration.pixels import Pixels

_Result = TypeVar("_Result")

_OLDEST_SECONDS = 0.1  # Several frames. Nothing is read or clicked on the strength of an older one.
_IDLE_SECONDS = 0.01  # Reading one picture again and again takes a core from the compositor.
_MOVE_SECONDS = 2.0  # Even a busy desktop has shown a move by then.
_PATIENCE_SECONDS = 5.0
_POLL_SECONDS = 0.001


class SharedMonitor:
    """The pointer's units are the desktop's logical pixels. Pictures have all the real ones."""

    def __init__(
        self, share: Share, stream: VideoStream, node: int, facts: dict[str, Any], left: int
    ) -> None:
        """Plasma 5 does not say where a monitor lies. It is then taken to start at `left`."""
        self.node = node
        self._share, self._stream = share, stream
        self._news_due_since: float | None = None
        self._is_idle = False
        """Whether no move has followed the last grab, so that only a new picture is of use."""
        video = self._format = self._wait_for(lambda: stream.format)
        width, height = facts.get("size", (video.width, video.height))
        left, top = facts.get("position", (left, 0))
        area = Region(left, top, width, height)
        # The logical size is rounded, and only the smaller scale stays within the picture.
        self.placement = MonitorPlacement(area, min(video.width / width, video.height / height))
        self.grab(Region(0, 0, 1, 1))  # The pointer's position comes with the first picture.

    @property
    def cursor(self) -> Point | None:
        """Where the pointer last was, if on this monitor."""
        if (pixel := self._stream.cursor) is None:
            return None
        area, scale = self.placement.area, self.placement.scale
        x, y = round(pixel[0] / scale), round(pixel[1] / scale)
        if not self.placement.bounds.contains(pixel):  # Only the arrow's picture reaches in.
            return None
        return area.left + min(x, area.width - 1), area.top + min(y, area.height - 1)

    @property
    def age(self) -> float:
        """For how many seconds the picture and the pointer's position have been out of date.

        A still screen sends nothing, so the time since the last buffer tells nothing. But every
        move of the pointer brings one, so silence after a move of ours does.
        """
        if self._news_due_since is None or self._stream.heard_at > self._news_due_since:
            self._news_due_since = None
            return 0.0
        return time.monotonic() - self._news_due_since

    def expect_news(self, due: bool) -> None:
        """Say whether the pointer is about to be somewhere else than `cursor`."""
        self._is_idle = False
        if not due:
            self._news_due_since = None
        elif not self.age:
            self._news_due_since = time.monotonic()

    def wait_until_current(self) -> None:
        self._wait_for(lambda: self.age < _OLDEST_SECONDS or None)

    def wait_for_cursor_to_leave(self, place: Point | None) -> Point | None:
        """Returns where on this monitor it turns up, if it does."""
        deadline = time.monotonic() + _MOVE_SECONDS
        self._wait_for(lambda: self.cursor != place or time.monotonic() > deadline or None)
        return cursor if (cursor := self.cursor) != place else None

    def grab(self, region: Region) -> Pixels:
        self.wait_until_current()
        if self._is_idle:
            self._stream.wait_for_picture(_IDLE_SECONDS)
        self._is_idle = True
        pixels = self._wait_for(lambda: self._stream.copy(region))
        if self._stream.format != self._format:
            raise PipeWireError("the monitor's size has changed")
        return pixels

    def _wait_for(self, attempt: Callable[[], _Result | None]) -> _Result:
        """A stream also ends when the user stops sharing, so the portal gets time to say so."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            self._share.check()
            if not self._stream.failure and (result := attempt()) is not None:
                return result
            time.sleep(_POLL_SECONDS)
        raise PipeWireError(self._stream.failure or "the desktop sends no picture")


def open_monitors(share: Share, library: CDLL, cleanup: ExitStack) -> list[SharedMonitor]:
    connection = PipeWire(library, share.open_pipewire(), cleanup)
    monitors: list[SharedMonitor] = []
    for node, facts in share.streams:
        stream = VideoStream(connection, node, facts.get("pipewire-serial"), cleanup)
        right = max((monitor.placement.area.right for monitor in monitors), default=0)
        monitors.append(SharedMonitor(share, stream, node, facts, right))
    return monitors


class PortalCapture:
    """Fits `Capture`."""

    def __init__(self, monitors: list[SharedMonitor]) -> None:
        self._monitors = {monitor.placement: monitor for monitor in monitors}
        self.placements: Sequence[MonitorPlacement] = list(self._monitors)

    def grab(self, placement: MonitorPlacement, region: Region) -> Pixels:
        if not placement.holds(region):
            raise PipeWireError(f"{region} is not on the monitor")
        return self._monitors[placement].grab(region)
