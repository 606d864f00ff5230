"""Remembers which window has the keyboard, to give it back later."""

from typing import Any

from bot.desktop.libraries import load
from bot.desktop.x11.connection import while_connected

_ASKED_BY_THE_USER = 2  # A window manager may refuse a request that comes from a mere program.


class RememberedFocus:
    def __init__(self, display: Any) -> None:
        self._display, self._root = display, display.screen().root
        self._x = load("Xlib.X")
        self._active_window = display.intern_atom("_NET_ACTIVE_WINDOW")
        active = self._root.get_full_property(self._active_window, self._x.AnyPropertyType)
        self._window: int = active.value[0] if active and len(active.value) else 0

    def restore(self) -> None:
        """With no window manager there is nothing to do, as our clicks move no focus."""
        if not self._window:
            return
        request = load("Xlib.protocol.event").ClientMessage(
            window=self._window,
            client_type=self._active_window,
            data=(32, [_ASKED_BY_THE_USER, self._x.CurrentTime, 0, 0, 0]),
        )
        to_the_manager = self._x.SubstructureRedirectMask | self._x.SubstructureNotifyMask
        with while_connected():
            self._root.send_event(request, event_mask=to_the_manager)
            self._display.flush()
