"""Reads a red seven-segment display."""

import math

import numpy as np

from bot.solver.totals import MineCounter
from calibration.classic.tiles import luma, redness
from calibration.geometry import Region
from calibration.pixels import Floats, Pixels, to_rgb

# The segments are the top, upper left, upper right, middle, lower left, lower right and bottom.
_SIGNS = {
    "1110111": "0",
    "0010010": "1",
    "1011101": "2",
    "1011011": "3",
    "0111010": "4",
    "1101011": "5",
    "1101111": "6",
    "0101111": "6",
    "1010010": "7",
    "1110010": "7",
    "1111111": "8",
    "1111011": "9",
    "1111010": "9",
    "0001000": "-",
    "0000000": " ",
}
_SMALLEST = 7  # Pixels.
_LEAST_RED = 0.4  # As a share of the red channel. The frame around a display is grey.
_NARROWEST_DIGIT, _WIDEST_DIGIT = 0.43, 0.72  # As shares of the display's height.
# Where to look for each segment, in shares of a digit's cell: along it, and across it.
_MIDDLE, _UPPER, _LOWER = (0.42, 0.58), (0.24, 0.36), (0.64, 0.76)
_TOP, _CENTRE, _BOTTOM, _LEFT, _RIGHT = (0, 0.25), (0.4, 0.6), (0.75, 1), (0.03, 0.4), (0.6, 0.97)
_LEAST_LIT, _MOST_UNLIT = 0.74, 0.64  # As shares of the brightest segment.


def read_counter(pixels: Pixels, display: Region | None) -> MineCounter | None:
    """The number, which may be negative. None if any segment is in doubt."""
    if display is None or min(display.width, display.height) < _SMALLEST:
        return None
    colours = to_rgb(pixels[display.slices])
    # Compression keeps the brightness of a thin segment far better than its colour.
    red = luma(colours) * (redness(colours) > _LEAST_RED * colours[..., 0])
    shape = display.width / display.height
    counts = range(math.ceil(shape / _WIDEST_DIGIT), math.floor(shape / _NARROWEST_DIGIT) + 1)
    readings = [reading for count in counts if (reading := _read_digits(red, count))]
    return readings[0] if len({reading.value for reading in readings}) == 1 else None


def _read_digits(red: Floats, count: int) -> MineCounter | None:
    borders = np.linspace(0, red.shape[1], count + 1).round().astype(int)
    segments = np.array([_segments(cell) for cell in np.split(red, borders[1:-1], axis=1)])
    levels = segments / max(segments.max(), 1)
    if ((levels > _MOST_UNLIT) & (levels < _LEAST_LIT)).any():
        return None
    patterns = ("".join(str(int(level > _MOST_UNLIT)) for level in cell) for cell in levels)
    # Some games put the sign just before the last digit that they need.
    text = "".join(_SIGNS.get(pattern, "?") for pattern in patterns).replace("0-", " -")
    try:
        return MineCounter(int(text), count)
    except ValueError:
        return None


def _segments(cell: Floats) -> list[float]:
    def brightest(lines: Floats, along: tuple[float, float], across: tuple[float, float]) -> float:
        patch = lines[_part(len(lines), along), _part(lines.shape[1], across)]
        return float(patch.mean(axis=0).max())

    return [
        brightest(cell.T, _MIDDLE, _TOP),
        brightest(cell, _UPPER, _LEFT),
        brightest(cell, _UPPER, _RIGHT),
        brightest(cell.T, _MIDDLE, _CENTRE),
        brightest(cell, _LOWER, _LEFT),
        brightest(cell, _LOWER, _RIGHT),
        brightest(cell.T, _MIDDLE, _BOTTOM),
    ]


def _part(size: int, shares: tuple[float, float]) -> slice:
    start = min(size - 1, round(shares[0] * size))
    return slice(start, max(start + 1, round(shares[1] * size)))
