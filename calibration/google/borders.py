"""What shows just outside a grid, and what its header says of the game's true size."""

from enum import Enum
from typing import NamedTuple

import numpy as np

from calibration.geometry import Grid
from calibration.google.calibrated import GoogleCalibration
from calibration.google.grounds import Ground, classify
from calibration.google.levels import HEADER_HEIGHT, TILE_SIZES
from calibration.pixels import Floats, Pixels, length, middle, pick, to_rgb

_SAME_SIZE = 0.08  # The share by which the header may misjudge a tile. The levels' are 20% apart.
_SAME_SIZE_IN_SHAKE = 0.13  # The shake moves the field by up to a fifteenth of the header.
_THINNEST_STRIP = 0.9  # Pixels.
_DEPTH = 0.2  # How far outside the grid to look, in tiles: past the dark edge of the grass.
_PLAIN = 4  # Levels by which the samples of one flat colour differ. Two shades differ by more.
_LETTERING = 60  # Levels by which an icon or a letter differs from the header.
_EDGE_SLACK = 20  # Levels by which a sample may miss the colour of the grass's edge.
_LEAST_PLAIN = 0.9  # The share of a strip's samples that agree, if it is of one colour.
_MOST_LETTERED = 0.7  # The share of a row of the header that icons may fill.
_ABOVE_SHAKE = 0.9  # The share of the header's rows that the shake never moves tiles into.

# CSS pixels from the header's bottom left corner.
_BEFORE_MENU, _ACROSS_MENU, _UP_MENU = np.arange(4, 11), np.arange(20, 68), np.arange(18, 42)
_LEAST_WHITE = 0.5  # The share of the menu's button that its word leaves white. The clock has less.
_MOST_OFF_WHITE = 0.35  # As a share of the way to the header's colour.


class Outside(Enum):
    """What lies along one side of a grid."""

    NOTHING = "nothing"
    """The picture ends there, or so soon that it does not tell."""
    FIELD = "field"
    """Parts of further tiles."""
    PAGE = "page"
    """One flat colour that is none of the field's."""
    MARGIN = "margin"
    """The green that lies around the field on a phone."""
    OTHER = "other"
    HEADER = "header"


class Borders(NamedTuple):
    """What lies along each side."""

    left: Outside
    top: Outside
    right: Outside
    bottom: Outside


def look_around(pixels: Pixels, found: GoogleCalibration) -> Borders:
    grid, (height, width) = found.grid, pixels.shape
    right, bottom = grid.left + grid.columns * grid.pitch, grid.top + grid.rows * grid.pitch
    xs = grid.left + np.arange(0.25, grid.columns, 0.5) * grid.pitch
    ys = grid.top + np.arange(0.25, grid.rows, 0.5) * grid.pitch
    deepest = _DEPTH * grid.pitch + 1
    rooms = np.minimum([grid.left, grid.top, width - right, height - bottom], deepest)
    depths = rooms - 0.5
    strips = (
        pick(pixels, grid.left - depths[0], ys),
        pick(pixels, xs, grid.top - depths[1]),
        pick(pixels, right + depths[2], ys),
        pick(pixels, xs, bottom + depths[3]),
    )
    margin = middle(to_rgb(strips[1])) if found.has_margin else None
    borders = Borders._make(
        _classify_strip(to_rgb(strip), found, margin, is_wide=room >= deepest)
        if room >= _THINNEST_STRIP
        else Outside.NOTHING
        for strip, room in zip(strips, rooms, strict=True)
    )
    # In a dark theme, a cropped row of tiles can pass for a header. It has their very colour.
    palette = found.palette
    apart = length(to_rgb(palette.grass + palette.dirt) - to_rgb(palette.header)).min()
    has_header = found.header is not None and (borders.top is not Outside.FIELD or apart > _PLAIN)
    return borders._replace(top=Outside.HEADER) if has_header else borders


def is_near_the_border(pixels: Pixels, grid: Grid) -> bool:
    """Whether the picture ends less than a tile past the left, the right or the bottom."""
    height, width = pixels.shape
    return min(grid.left, width - grid.field.right, height - grid.field.bottom) < grid.pitch


def _classify_strip(
    strip: Floats, found: GoogleCalibration, margin: Floats | None, *, is_wide: bool
) -> Outside:
    if margin is not None and (length(strip - margin) < _EDGE_SLACK).mean() > _LEAST_PLAIN:
        return Outside.MARGIN
    palette = found.palette
    is_ground = classify(strip, palette, flooded=False) != Ground.OTHER
    is_ground |= length(strip - to_rgb(palette.edge)) < _EDGE_SLACK * palette.contrast
    is_plain = (length(strip - middle(strip)) < _PLAIN).mean() > _LEAST_PLAIN
    if is_ground.mean() > 0.5:
        # A dark page has the colour of a dark theme's dirt, and wallpaper may be green.
        return Outside.OTHER if is_plain and is_wide else Outside.FIELD
    if not is_wide:
        return Outside.NOTHING
    return Outside.PAGE if is_plain else Outside.OTHER


def tile_size_by_header(pixels: Pixels, found: GoogleCalibration) -> float | None:
    """A tile's side in CSS pixels, if enough of the header shows to give the scale.

    The header's top may be cropped, but its icons are always halfway up.
    """
    if found.header is None:
        return None
    colours = to_rgb(pixels[found.header.slices][:, 3:-3:2])
    lettered = length(colours - to_rgb(found.palette.header)) > _LETTERING
    shares = lettered.mean(axis=1)
    rows = np.flatnonzero((shares > 0) & (shares < _MOST_LETTERED))
    rows = rows[rows < _ABOVE_SHAKE * len(shares)]
    if len(rows) and rows[0] > 0:
        height = 2 * len(shares) - int(rows[0] + rows[-1] + 1)
    elif found.header.top > 0:
        height = found.header.height
    else:
        return None
    return found.grid.pitch * HEADER_HEIGHT / height


def has_own_tile_size(grid: Grid, tile_size: float) -> bool:
    """Whether the grid is a level's, and its tiles are as large as that level draws them."""
    own = TILE_SIZES.get((grid.columns, grid.rows))
    return own is not None and abs(tile_size / own - 1) < _SAME_SIZE_IN_SHAKE


def level_size_by(tile_size: float) -> tuple[int, int] | None:
    """The columns and rows of the level that has tiles of this size."""
    fitting = (shape for shape, own in TILE_SIZES.items() if abs(tile_size / own - 1) < _SAME_SIZE)
    return next(fitting, None)


def fits_in_a_larger_level(grid: Grid, tile_size: float) -> bool:
    """Whether a level with tiles of this size has more of them."""
    columns, rows = level_size_by(tile_size) or (0, 0)
    is_within = grid.columns <= columns and grid.rows <= rows
    return is_within and not has_own_tile_size(grid, tile_size)


def starts_under_the_menu(pixels: Pixels, found: GoogleCalibration, tile_size: float) -> bool:
    """Whether the level menu is as far from the grid's left side as it is from the game's."""
    grid, scale = found.grid, found.grid.pitch / tile_size
    header, white = to_rgb([found.palette.header, found.palette.white])
    before, button = (
        to_rgb(pick(pixels, grid.left + scale * x, grid.top - scale * _UP_MENU[:, None]))
        for x in (_BEFORE_MENU, _ACROSS_MENU)
    )
    is_white = length(button - white) < _MOST_OFF_WHITE * length(header - white)
    return bool(is_white.mean() > _LEAST_WHITE and (length(before - header) < _LETTERING).all())
