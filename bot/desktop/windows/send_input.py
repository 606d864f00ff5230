"""Moves and clicks by SendInput. Each event carries its own place, so no hand can deflect it."""

import ctypes
from typing import Any

from bot.board import Button
from bot.desktop.system import strokes
from calibration.geometry import Point

_MOVE_ON_THE_WHOLE_DESKTOP = 0x0001 | 0x8000 | 0x4000  # MOVE, ABSOLUTE and VIRTUALDESK.
_LEFT, _RIGHT = {True: 0x02, False: 0x04}, {True: 0x08, False: 0x10}  # Down, and up.
_STEPS = 65536  # Into which each side of the desktop is divided.

# Questions to GetSystemMetrics.
_BUTTONS_ARE_SWAPPED = 23
_DESKTOP_AREA = range(76, 80)  # Left, top, width and height.


class _MouseInput(ctypes.Structure):
    _fields_ = (
        ("x", ctypes.c_int32),
        ("y", ctypes.c_int32),
        ("wheel", ctypes.c_uint32),
        ("flags", ctypes.c_uint32),
        ("time", ctypes.c_uint32),
        ("extra", ctypes.c_size_t),
    )


class _Input(ctypes.Structure):
    """Kind 0 is the mouse. Its part is the largest of the union, so it gives the right size."""

    _fields_ = (("kind", ctypes.c_uint32), ("mouse", _MouseInput))


def send_input(user32: Any, target: Point, button: Button | None) -> None:
    """Move, and click if given a button. No input of the user's comes between these events."""
    left, top, width, height = map(user32.GetSystemMetrics, _DESKTOP_AREA)
    x, y = _steps(target[0] - left, width), _steps(target[1] - top, height)
    left_button = Button.FLAG if user32.GetSystemMetrics(_BUTTONS_ARE_SWAPPED) else Button.DIG
    flags = [
        (_LEFT if which is left_button else _RIGHT)[goes_down]
        for which, goes_down in (strokes(button) if button else ())
    ]
    events = [
        _Input(0, _MouseInput(x, y, 0, _MOVE_ON_THE_WHOLE_DESKTOP | it)) for it in flags or [0]
    ]
    user32.SendInput(len(events), (_Input * len(events))(*events), ctypes.sizeof(_Input))


def _steps(pixel: int, side: int) -> int:
    """Windows rounds down on the way back, so aim a little into the pixel."""
    return int((pixel + 0.25) * _STEPS / side)
