"""The overlay's own process: windows for the marks and the caption, which never take the focus.

It shows each picture that comes on standard input, and reports clicks on standard output. It ends
when its input closes, so it never outlives the bot, however the bot ends.
"""

import importlib
import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, QPoint, QSize, Qt, Signal
from PySide6.QtGui import (
    QBitmap,
    QCloseEvent,
    QGuiApplication,
    QImage,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QRasterWindow,
    QRegion,
    QSurfaceFormat,
)

_FLOATING = (
    Qt.WindowType.ToolTip  # On macOS, a plain tool window hides while another program is active.
    | Qt.WindowType.BypassWindowManagerHint
    | Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.NoDropShadowWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.WindowDoesNotAcceptFocus
)
_CLICK_THROUGH = _FLOATING | Qt.WindowType.WindowTransparentForInput
# AppKit's numbers.
_NO_DOCK_ICON, _ON_ALL_SPACES, _BESIDE_FULL_SCREEN, _NEVER_ACTIVATES = 1, 1, 256, 128

_Pair = tuple[int, int]


class PictureWindow(QRasterWindow):
    def __init__(self, title: str, flags: Qt.WindowType) -> None:
        super().__init__()
        self._picture = QImage()
        with_alpha = QSurfaceFormat()
        with_alpha.setAlphaBufferSize(8)
        self.setFormat(with_alpha)
        self.setFlags(flags)
        self.setTitle(title)

    def paintEvent(self, _: QPaintEvent) -> None:  # noqa: N802 - Qt's name
        with QPainter(self) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.drawImage(QPoint(), self._picture)

    def mousePressEvent(self, event: QMouseEvent) -> None:  # noqa: N802 - Qt's name
        print("click", int(event.position().x()), int(event.position().y()), flush=True)

    def closeEvent(self, _: QCloseEvent) -> None:  # noqa: N802 - Qt's name
        print("closed", flush=True)

    def present(self, contents: tuple[_Pair | None, _Pair, bytes] | None) -> None:
        if contents is None:
            self.hide()
            return
        corner, size, rgba = contents
        self._picture = QImage(rgba, *size, QImage.Format.Format_RGBA8888).copy()
        if corner:
            self.setGeometry(*corner, *size)
            # Without a compositor nothing is translucent, so the window is cut to the marks' shape.
            self.setMask(QRegion(QBitmap.fromImage(self._picture.createAlphaMask())))
            self.setVisible(True)
            self.raise_()
        else:
            self.setMinimumSize(QSize(*size))
            self.setMaximumSize(QSize(*size))
            self.resize(*size)
            self.setVisible(True)
        self.update()


class Input(QObject):
    """Hands what another thread reads to the windows, in the main one."""

    received = Signal(object)

    def __init__(self, windows: dict[str, PictureWindow]) -> None:
        super().__init__()
        self._windows = windows
        self.received.connect(self._deliver)

    def read(self) -> None:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                self.received.emit(pickle.load(sys.stdin.buffer))
        os._exit(0)  # The bot has gone. Qt's own way out can crash on its windows.

    def _deliver(self, message: tuple[str, Any]) -> None:
        name, contents = message
        self._windows[name].present(contents)


def _refuse_shadow(window: PictureWindow) -> None:
    """picom would shade the whole board, as it ignores the shape. Qt cannot say this to it."""
    from Xlib import Xatom, display

    connection = display.Display()
    ours = connection.create_resource_object("window", window.winId())
    ours.change_property(connection.intern_atom("_COMPTON_SHADOW"), Xatom.CARDINAL, 32, [0])
    connection.sync()
    connection.close()


def _join_every_space() -> None:
    """On macOS: no Dock icon, no focus on a click, and over a browser in full screen too."""
    application = importlib.import_module("AppKit").NSApplication.sharedApplication()
    application.setActivationPolicy_(_NO_DOCK_ICON)
    for native in application.windows():
        native.setCollectionBehavior_(_ON_ALL_SPACES | _BESIDE_FULL_SCREEN)
        native.setStyleMask_(native.styleMask() | _NEVER_ACTIVATES)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which then ends us.
    application = QGuiApplication([])
    application.setQuitOnLastWindowClosed(False)
    marks_title, caption_title, kind = sys.argv[1:]
    marks = PictureWindow(marks_title, _CLICK_THROUGH)
    caption = PictureWindow(caption_title, _FLOATING if kind == "placed" else Qt.WindowType.Window)
    if application.platformName() == "xcb":
        with suppress(Exception):  # A shadow that does come is noticed, and explained.
            _refuse_shadow(marks)
    elif application.platformName() == "cocoa":
        marks.create()
        caption.create()
        _join_every_space()
    pictures = Input({"marks": marks, "caption": caption})
    threading.Thread(target=pictures.read, daemon=True).start()
    print("ready", flush=True)
    application.exec()


if __name__ == "__main__":
    main()
