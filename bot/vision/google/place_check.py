"""Tells at a glance whether the game is still where it was found."""

import numpy as np

from bot.vision.google.colour_table import ColourKind, colour_kinds
from calibration.geometry import Region
from calibration.google.calibrated import GoogleCalibration
from calibration.pixels import Mask, Pixels, Spots, bounds_of, length, spots, to_rgb


class PlaceCheck:
    """The parts of the game that no animation changes: the header, and where the field ends.

    A move, a scroll, a zoom, another level and the score card each disturb one of them.
    """

    def __init__(self, calibration: GoogleCalibration, pixels: Pixels) -> None:
        self._palette = calibration.palette
        field = calibration.grid.field.clipped(bounds_of(pixels))
        self._sides = _outline(field, 1 + round(calibration.grid.pitch / 25), pixels.shape)
        self._header = _header_spots(calibration, pixels.shape)
        self._header_pixels = pixels.take(self._header)
        grid = calibration.grid
        xs = [grid.centre((column, 0))[0] for column in range(grid.columns)]
        ys = [[grid.centre((0, row))[1]] for row in range(grid.rows)]
        self._centres = spots(pixels.shape, xs, ys)

    def header_holds(self, pixels: Pixels) -> bool:
        if np.array_equal(now := pixels.take(self._header), self._header_pixels):
            return True
        return bool((length(to_rgb(now) - to_rgb(self._header_pixels)) > 20).mean() < 0.02)

    def field_holds(self, pixels: Pixels) -> bool:
        """Whether grass or dirt still reaches all four sides."""
        ground = colour_kinds(pixels.take(self._sides), self._palette) >= ColourKind.MIXED_GROUND
        return bool(2 * ground.sum(axis=1).min() > ground.shape[1])

    def ground_at_centres(self, pixels: Pixels) -> Mask:
        """Whether the very pixel that a click would hit is grass or dirt. A tooltip is thin."""
        return colour_kinds(pixels.take(self._centres), self._palette) >= ColourKind.MIXED_GROUND


def _outline(region: Region, inset: int, shape: tuple[int, ...]) -> Spots:
    """Places just inside each side: [side, place]."""
    left, right = region.left + inset, region.right - 1 - inset
    top, bottom = region.top + inset, region.bottom - 1 - inset
    xs = np.linspace([left, left, left, right], [right, right, left, right], 37, axis=1)
    ys = np.linspace([top, bottom, top, top], [top, bottom, bottom, bottom], 37, axis=1)
    return spots(shape, xs, ys)


def _header_spots(calibration: GoogleCalibration, shape: tuple[int, ...]) -> Spots:
    """The level menu, and a line along the bottom. The counter and the timer keep changing."""
    header, bare = calibration.header, calibration.harmless_point
    if header is None or bare is None:
        return np.empty(0, dtype=np.intp)
    left, top, width, height = header
    menu_x = np.linspace(left + 1, left + min(1.4 * height, 0.25 * width), 31)
    menu_y = np.linspace(top + 0.1 * height, top + 0.8 * height, 13)
    line_x = np.linspace(left + 2, header.right - 3, 120)
    menu, line = spots(shape, menu_x, menu_y[:, None]), spots(shape, line_x, bare[1])
    return np.append(menu, line)
