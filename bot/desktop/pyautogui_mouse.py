"""Moves and clicks by pyautogui's public functions, for `--mouse pyautogui`."""

import sys
from collections.abc import Mapping
from typing import Any

from bot.board import Button
from bot.desktop.libraries import load
from bot.desktop.system import strokes
from calibration.geometry import Point

_BY_THE_USERS_SETTINGS = {Button.DIG: "primary", Button.FLAG: "secondary"}
_INSTALL = "Start the bot with run.py, or run `pip install '.[pyautogui]'` in its checkout."


class PyAutoGuiMouse:
    """`names` gives pyautogui's name for the button that digs, and for the one that flags."""

    def __init__(self, names: Mapping[Button, str] = _BY_THE_USERS_SETTINGS) -> None:
        # We use none of these. They are slow to load, and mouseinfo exits if tkinter is missing.
        for extra in ("mouseinfo", "pymsgbox", "pyscreeze"):
            sys.modules.setdefault(extra, None)  # type: ignore[arg-type]
        self._names = names
        pyautogui: Any = load("pyautogui", _INSTALL)
        pyautogui.PAUSE = pyautogui.DARWIN_CATCH_UP_TIME = 0
        # Its stop in a corner misses fast jumps, and could raise with a button down. `Guard` has
        # a surer one.
        pyautogui.FAILSAFE = False
        self._pyautogui = pyautogui

    def send(self, target: Point, button: Button | None) -> None:
        """Move, and click if given a button."""
        if button is None:
            self._pyautogui.moveTo(*target)
            return
        for which, goes_down in strokes(button):
            stroke = self._pyautogui.mouseDown if goes_down else self._pyautogui.mouseUp
            stroke(*target, button=self._names[which])
