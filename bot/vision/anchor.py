"""Tells at a glance whether the game is still where it was found."""

import numpy as np

from bot.vision.swatches import Swatch, look_up
from calibration.geometry import Point, Region
from calibration.locate import Calibration
from calibration.pixels import Pixels, bounds_of, length, pick, to_rgb


class Anchor:
    """The parts of the game that no animation changes: the header, and where the field ends.

    A move, a scroll, a zoom, another level and the score card each disturb one of them.
    """

    def __init__(self, calibration: Calibration, pixels: Pixels) -> None:
        self._palette = calibration.palette
        field = calibration.grid.field.clipped(bounds_of(pixels))
        inset = 1 + round(calibration.grid.pitch / 25)
        self._sides = _outline(field, inset)
        self._header = _header_samples(calibration.header) if calibration.header else None
        self._header_colours = self._header and to_rgb(pick(pixels, *self._header))

    def header_holds(self, pixels: Pixels) -> bool:
        if self._header is None or self._header_colours is None:
            return True
        changed = length(to_rgb(pick(pixels, *self._header)) - self._header_colours) > 20
        return bool(changed.mean() < 0.02)

    def field_holds(self, pixels: Pixels) -> bool:
        """Whether grass or dirt still reaches all four sides."""
        ground = look_up(pick(pixels, *self._sides), self._palette) >= Swatch.MIXED_GROUND
        return bool(ground.mean(axis=1).min() > 0.5)

    def is_ground(self, pixels: Pixels, point: Point) -> bool:
        x, y = point
        return bool(look_up(pixels[y, x : x + 1], self._palette)[0] >= Swatch.MIXED_GROUND)


def neutral_point(calibration: Calibration) -> Point:
    """Where a click gives the game the focus and does nothing else, short of digging."""
    if header := calibration.header:
        return header.left + header.width // 2, header.bottom - max(2, header.height // 12)
    return calibration.grid.centre((0, 0))


def _outline(region: Region, inset: int) -> tuple[np.ndarray, np.ndarray]:
    """The x and the y of samples just inside each side: [side, sample]."""
    left, right = region.left + inset, region.right - 1 - inset
    top, bottom = region.top + inset, region.bottom - 1 - inset
    xs = np.linspace([left, left, left, right], [right, right, left, right], 37, axis=1)
    ys = np.linspace([top, bottom, top, top], [top, bottom, bottom, bottom], 37, axis=1)
    return xs, ys


def _header_samples(header: Region) -> tuple[np.ndarray, np.ndarray]:
    """The level menu, and a line along the bottom. The counter and the timer keep changing."""
    left, top, width, height = header
    menu_x = np.linspace(left + 1, left + min(1.4 * height, 0.25 * width), 31)
    menu_y = np.linspace(top + 0.1 * height, top + 0.8 * height, 13)
    xs, ys = np.meshgrid(menu_x, menu_y)
    line_x = np.linspace(left + 2, header.right - 3, 120)
    line_y = np.full_like(line_x, header.bottom - max(2, height // 12))
    return np.append(xs, line_x), np.append(ys, line_y)
