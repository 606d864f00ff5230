"""The windows of an X screen: the root's children, which are frames under a window manager."""

import struct
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Any

from bot.desktop.libraries import load
from bot.desktop.ports import DesktopWindow
from bot.desktop.x11.connection import connect_bare, while_connected
from bot.desktop.x11.wire import Wire
from calibration.geometry import Point, Region

_TRANSLATE_COORDINATES = 40
_QUESTION = struct.Struct("=BxHIIhh")  # Its number and length, two windows, and a place.
_CHILD_AT_THE_PLACE = struct.Struct("=8xI")


class X11Stack:
    """Fits `WindowStack`. What Xlib tells, slowly, is kept until the server reports a change."""

    def __init__(self, display: Any, cleanup: ExitStack) -> None:
        self._x, self._window_gone = load("Xlib.X"), load("Xlib.error").XError
        self._display, self._root = display, display.screen().root
        listening = connect_bare(cleanup)
        load("Xlib.protocol.request").ChangeWindowAttributes(
            display=listening,
            window=self._root.id,
            attrs={"event_mask": self._x.SubstructureNotifyMask},
        )
        self._wire = Wire(listening)
        self._windows: dict[int, DesktopWindow | None] = {}
        self._in_front: dict[int, list[DesktopWindow]] = {}

    def at(self, place: Point) -> DesktopWindow | None:
        return self._shown(self._child_at(place) or self._root.id)

    def before(self, number: int) -> Sequence[DesktopWindow]:
        self._child_at((0, 0))  # Any reply comes after the reports of all changes before it.
        if number not in self._in_front:
            with while_connected():
                upward = [child.id for child in self._root.query_tree().children]
            above = upward[upward.index(number) + 1 :] if number in upward else upward
            self._in_front[number] = [it for it in map(self._shown, above) if it]
        return self._in_front[number]

    def _child_at(self, place: Point) -> int:
        """The server goes by the shape in which a window takes input, as it does for a click."""
        root, events = self._root.id, self._wire.events
        question = _QUESTION.pack(_TRANSLATE_COORDINATES, _QUESTION.size // 4, root, root, *place)
        child: int = _CHILD_AT_THE_PLACE.unpack_from(self._wire.ask(question))[0]
        if self._wire.events != events:
            self._windows, self._in_front = {}, {}
        return child

    def _shown(self, number: int) -> DesktopWindow | None:
        if number not in self._windows:
            self._windows[number] = None
            window = self._display.create_resource_object("window", number)
            with while_connected(), suppress(self._window_gone):
                if window.get_attributes().map_state == self._x.IsViewable:
                    box = window.get_geometry()
                    size = (side + 2 * box.border_width for side in (box.width, box.height))
                    self._windows[number] = DesktopWindow(number, Region(box.x, box.y, *size))
        return self._windows[number]
