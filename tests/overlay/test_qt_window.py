import sys
from unittest.mock import MagicMock

import pytest


def test_on_macos_it_has_no_dock_icon_and_joins_a_full_screen_space(monkeypatch):
    qt_window = pytest.importorskip("bot.overlay.qt_window", exc_type=ImportError)
    monkeypatch.setitem(sys.modules, "AppKit", app_kit := MagicMock())
    application = app_kit.NSApplication.sharedApplication()
    application.windows.return_value = [native := MagicMock()]
    qt_window._join_every_space()
    application.setActivationPolicy_.assert_called_once_with(1)  # Accessory.
    native.setCollectionBehavior_.assert_called_once_with(257)  # All spaces, full-screen auxiliary.
