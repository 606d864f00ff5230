"""Finds the mine counter and the face in the panel above a board."""

import numpy as np

from calibration.classic.skin import Skin
from calibration.classic.tiles import luma, redness
from calibration.geometry import Grid, Point, Region
from calibration.pixels import Floats, Mask, Pixels, bounds_of, to_rgb

# All in tiles.
_PANEL_HEIGHT, _PANEL_OVERHANG = 4.2, 0.6
_LOWEST_COUNTER = 0.5
_SMALLEST_FACE, _LARGEST_FACE = 0.4, 2.2

_DARKEST_LIT = 50  # Levels of `redness` in a lit segment.
_LIT_SHARE = 0.6  # Of the reddest pixel.
_BLACK_SHARE = 0.45  # Of the face's green, below which a pixel belongs to the display.
_LEAST_BLACK = 0.8  # The share of such pixels in a row or column of the display.
_NARROWEST_COUNTER, _WIDEST_COUNTER = 0.9, 3.2  # Width over height.
_LEAST_YELLOW = 0.5  # Red and green over blue, as a share of the brighter of the two.
_FAINTEST_ICON = 0.4  # As a share of the bevel.


def find_counter(pixels: Pixels, grid: Grid, skin: Skin) -> Region | None:
    """The left one of the red-on-black displays. The right one is the clock."""
    panel = _panel(pixels, grid)
    colours = to_rgb(pixels[panel.slices])
    red = redness(colours)
    is_black = colours[..., 1] < _BLACK_SHARE * max(skin.face[1], red.max(initial=0) / 2)
    lit = is_black & (red > max(_DARKEST_LIT, _LIT_SHARE * red.max(initial=0)))
    lit[:, lit.shape[1] // 2 :] = lit[:, : max(0, grid.field.left - panel.left)] = False
    if not lit.any():
        return None
    # The lowest lit pixel, since a page's own red things lie further from the board.
    y = np.flatnonzero(lit.any(axis=1))[-1]
    x = np.flatnonzero(lit[y])[0]
    top, bottom = _run_around(is_black[:, x], y)
    left, right = _run_around(is_black[top:bottom].mean(axis=0) > _LEAST_BLACK, x)
    top, bottom = _run_around(is_black[:, left:right].mean(axis=1) > _LEAST_BLACK, y)
    width, height = right - left, bottom - top
    has_shape = _NARROWEST_COUNTER * height < width < _WIDEST_COUNTER * height
    if not has_shape or height < _LOWEST_COUNTER * grid.pitch:
        return None
    return Region(panel.left + left, panel.top + top, width, height)


def find_face(pixels: Pixels, grid: Grid, skin: Skin, counter: Region | None) -> Point | None:
    """The button that restarts the game: a yellow disc, or else whatever icon is in the middle."""
    panel = _panel(pixels, grid)
    if counter:
        panel = panel._replace(top=counter.top, height=counter.height)
    colours = to_rgb(pixels[panel.slices])
    centre = grid.field.left + grid.field.width // 2 - panel.left
    disc = _yellow_disc(colours, grid.pitch)
    if disc and (counter or abs(disc[0] - centre) < grid.pitch):
        return panel.left + disc[0], panel.top + disc[1]
    reach = round(grid.pitch / 2)
    middle_half = slice(panel.height // 4, -panel.height // 4)
    icon = luma(colours[middle_half, max(0, centre - reach) : centre + reach])
    if counter and icon.size and np.ptp(icon) > _FAINTEST_ICON * skin.bevel:
        return panel.left + centre, panel.top + panel.height // 2
    return None


def _panel(pixels: Pixels, grid: Grid) -> Region:
    field, height = grid.field, round(_PANEL_HEIGHT * grid.pitch)
    overhang = round(_PANEL_OVERHANG * grid.pitch)
    panel = Region(field.left - overhang, field.top - height, field.width + 2 * overhang, height)
    return panel.clipped(bounds_of(pixels))


def _yellow_disc(colours: Floats, pitch: float) -> Point | None:
    red, green, blue = np.moveaxis(colours, -1, 0)
    brighter = np.maximum(red, green).clip(_DARKEST_LIT)
    y, x = np.nonzero(np.minimum(red, green) - blue > _LEAST_YELLOW * brighter)
    if not (len(x) and all(_SMALLEST_FACE < np.ptp(at) / pitch < _LARGEST_FACE for at in (x, y))):
        return None
    return int(x.min() + x.max()) // 2, int(y.min() + y.max()) // 2


def _run_around(is_set: Mask, place: np.intp) -> tuple[int, int]:
    """The start and the end of the unbroken run that holds this place."""
    gaps = np.flatnonzero(~is_set)
    before, after = gaps[gaps < place], gaps[gaps > place]
    return int(before.max(initial=-1)) + 1, int(after.min(initial=len(is_set)))
