"""The overlay's own process: a window that stays on top, and takes no click and no focus.

It shows each picture that comes on standard input, and ends when that closes. So it never
outlives the bot, however the bot ends.
"""

import importlib
import pickle
import signal
import sys
import threading
from contextlib import suppress

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QBitmap,
    QGuiApplication,
    QImage,
    QPainter,
    QPaintEvent,
    QRasterWindow,
    QRegion,
    QSurfaceFormat,
)

_FLAGS = (
    Qt.WindowType.ToolTip  # On macOS, a plain tool window hides while another program is active.
    | Qt.WindowType.BypassWindowManagerHint
    | Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.NoDropShadowWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.WindowTransparentForInput
    | Qt.WindowType.WindowDoesNotAcceptFocus
)
_NO_DOCK_ICON, _ON_ALL_SPACES, _BESIDE_FULL_SCREEN = 1, 1, 256  # AppKit's numbers.


class MarksWindow(QRasterWindow):
    received = Signal(object)
    input_closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._picture = QImage()
        with_alpha = QSurfaceFormat()
        with_alpha.setAlphaBufferSize(8)
        self.setFormat(with_alpha)
        self.setFlags(_FLAGS)
        self.setTitle("minesweeper-bot overlay")
        self.received.connect(self._show)

    def read_input(self) -> None:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                self.received.emit(pickle.load(sys.stdin.buffer))
        self.input_closed.emit()

    def paintEvent(self, _: QPaintEvent) -> None:  # noqa: N802 - Qt's name
        with QPainter(self) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.drawImage(QPoint(), self._picture)

    def _show(self, message: tuple[tuple[int, int, int, int], bytes] | None) -> None:
        if message is None:
            self.hide()
            return
        (left, top, width, height), rgba = message
        self._picture = QImage(rgba, width, height, QImage.Format.Format_RGBA8888).copy()
        self.setGeometry(QRect(left, top, width, height))
        # Without a compositor nothing is translucent, so the window is cut to the marks' shape.
        self.setMask(QRegion(QBitmap.fromImage(self._picture.createAlphaMask())))
        self.setVisible(True)
        self.raise_()
        self.update()


def _refuse_shadow(window: MarksWindow) -> None:
    """picom would shade the whole board, as it ignores the shape. Qt cannot say this to it."""
    from Xlib import Xatom, display

    connection = display.Display()
    ours = connection.create_resource_object("window", window.winId())
    ours.change_property(connection.intern_atom("_COMPTON_SHADOW"), Xatom.CARDINAL, 32, [0])
    connection.sync()
    connection.close()


def _join_every_space() -> None:
    """On macOS: no Dock icon, and over a browser in full screen too, which Qt cannot ask for."""
    application = importlib.import_module("AppKit").NSApplication.sharedApplication()
    application.setActivationPolicy_(_NO_DOCK_ICON)
    for native in application.windows():
        native.setCollectionBehavior_(_ON_ALL_SPACES | _BESIDE_FULL_SCREEN)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which then ends us.
    application = QGuiApplication([])
    application.setQuitOnLastWindowClosed(False)
    window = MarksWindow()
    if application.platformName() == "xcb":
        with suppress(Exception):  # A shadow that does come is noticed, and explained.
            _refuse_shadow(window)
    elif application.platformName() == "cocoa":
        window.create()
        _join_every_space()
    window.input_closed.connect(application.quit)
    threading.Thread(target=window.read_input, daemon=True).start()
    print("ready", flush=True)
    application.exec()


if __name__ == "__main__":
    main()
