"""Tells from a few pixels whether the game is still where it was found."""

import numpy as np

from bot.vision.google.colour_table import ColourKind, colour_kinds
from calibration.geometry import Region
from calibration.google.calibrated import GoogleCalibration
from calibration.pixels import Mask, Pixels, Spots, bounds_of, length, spots, to_rgb

SAME_COLOUR = 20  # Levels by which a sample of the header may change.
_MOST_CHANGED = 0.02  # The share of those samples that may change by more.
_PITCH_PER_INSET = 25  # The field's sides are sampled one pixel further in for each so many.
_SIDE_SAMPLES, _LINE_SAMPLES, _MENU_COLUMNS, _MENU_ROWS = 37, 120, 31, 13
_MENU_RIGHT, _MENU_TOP, _MENU_BOTTOM = 1.4, 0.1, 0.8  # In header heights.
_WIDEST_MENU = 0.25  # As a share of the header's width.


class PlaceCheck:
    """The parts of the game that no animation changes: the header, and where the field ends.

    A move, a scroll, a zoom, another level and the score card each disturb one of them.
    """

    def __init__(self, calibration: GoogleCalibration, pixels: Pixels) -> None:
        self._palette = calibration.palette
        field = calibration.grid.field.clipped(bounds_of(pixels))
        self._sides = _outline(
            field, 1 + round(calibration.grid.pitch / _PITCH_PER_INSET), pixels.shape
        )
        self._header = _header_spots(calibration, pixels.shape)
        self._header_pixels = pixels.take(self._header)
        grid = calibration.grid
        xs = [grid.centre((column, 0))[0] for column in range(grid.columns)]
        ys = [[grid.centre((0, row))[1]] for row in range(grid.rows)]
        self._centres = spots(pixels.shape, xs, ys)

    def has_header(self, pixels: Pixels) -> bool:
        if np.array_equal(now := pixels.take(self._header), self._header_pixels):
            return True
        changed = length(to_rgb(now) - to_rgb(self._header_pixels)) > SAME_COLOUR
        return bool(changed.mean() < _MOST_CHANGED)

    def has_field(self, pixels: Pixels) -> bool:
        """Whether grass or dirt still reaches all four sides."""
        ground = colour_kinds(pixels.take(self._sides), self._palette) >= ColourKind.MIXED_GROUND
        return bool(2 * ground.sum(axis=1).min() > ground.shape[1])

    def ground_at_centres(self, pixels: Pixels) -> Mask:
        """Whether the pixel that a click would hit is ground. A tooltip can miss a tile's rim."""
        return colour_kinds(pixels.take(self._centres), self._palette) >= ColourKind.MIXED_GROUND


def _outline(region: Region, inset: int, shape: tuple[int, ...]) -> Spots:
    """Places just inside each side: [side, place]."""
    left, right = region.left + inset, region.right - 1 - inset
    top, bottom = region.top + inset, region.bottom - 1 - inset
    xs = np.linspace([left, left, left, right], [right, right, left, right], _SIDE_SAMPLES, axis=1)
    ys = np.linspace([top, bottom, top, top], [top, bottom, bottom, bottom], _SIDE_SAMPLES, axis=1)
    return spots(shape, xs, ys)


def _header_spots(calibration: GoogleCalibration, shape: tuple[int, ...]) -> Spots:
    """The level menu, and a line along the bottom. The counter and the timer keep changing."""
    header, bare = calibration.header, calibration.harmless_point
    if header is None or bare is None:
        return np.empty(0, dtype=np.intp)
    left, top, width, height = header
    menu_x = np.linspace(
        left + 1, left + min(_MENU_RIGHT * height, _WIDEST_MENU * width), _MENU_COLUMNS
    )
    menu_y = np.linspace(top + _MENU_TOP * height, top + _MENU_BOTTOM * height, _MENU_ROWS)
    line_x = np.linspace(left + 2, header.right - 3, _LINE_SAMPLES)
    menu, line = spots(shape, menu_x, menu_y[:, None]), spots(shape, line_x, bare[1])
    return np.append(menu, line)
