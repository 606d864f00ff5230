"""Finds the bar that sits on top of the field."""

from typing import NamedTuple

import numpy as np

from calibration.geometry import Grid, Region
from calibration.google.colours import FirstGuess, could_be_header
from calibration.google.palette import Palette
from calibration.pixels import Floats, Pixels, bounds_of, brightness, length, middle, pick, to_rgb

# In tiles. The header is 1.3 to 2.4 high in the levels, and more on custom grids.
_LOWEST, _HIGHEST = 0.6, 7.0
_SHAKE = 0.17  # The opening shake moves the tiles under a header that stays put.
_MOST_BLURRED_ROWS = 0.25  # Of a bare band. Icons take up more.

# Levels by which a sample may miss the header's colour.
_SLACK_ALONG, _SLACK_BESIDE = 25, 6
_SLACK_UP, _SLACK_UP_BY_BRIGHTNESS = 7, 0.07
_SLACK_MARGIN = 14
_SHADES_APART = 5  # The two shades of a ground differ by more.

_MARGIN_OVER_HEADER = 1.17  # How much brighter a phone's margin, #578A34, is in every channel.

_LINE_SAMPLES = 48
# Shares of a line's samples that have that colour: below the icons, and anywhere in the header.
# On Easy, the open level menu takes a quarter of that line, and more in some languages.
_LEAST_BARE, _LEAST_AMONG_ICONS = 0.6, 0.2
_LEAST_LETTERING = 0.001  # The share of the header that is white.
_BELOW_ICONS = np.linspace(0.1, 0.2, 5)  # Header heights from its bottom.


def find_header(pixels: Pixels, grid: Grid, guess: FirstGuess) -> tuple[Region, Floats] | None:
    """The header's place and colour, if the picture shows one."""
    field = grid.field.clipped(bounds_of(pixels))
    bar = _bar_above(pixels, grid, field, field.top)
    if bar and bar.is_bare:
        # On a phone, a margin of a lighter green lies between the header and the field.
        upper = _bar_above(pixels, grid, field, bar.region.top)
        if upper and not upper.is_bare and _is_margin(bar.colour, upper.colour):
            bar = upper
    if bar and bar.region.height >= _LOWEST * grid.pitch and could_be_header(bar.colour, guess):
        return bar.region, bar.colour
    return None


class _Bar(NamedTuple):
    region: Region
    colour: Floats
    is_bare: bool


def _bar_above(pixels: Pixels, grid: Grid, field: Region, bottom: int) -> _Bar | None:
    """The band of one colour, as wide as the field, that ends at this height."""
    y = bottom - round(_SHAKE * grid.pitch) - 1
    if y < 0:
        return None
    xs = np.linspace(field.left + 3, field.right - 4, _LINE_SAMPLES)
    line = to_rgb(pick(pixels, xs, y))
    colour = middle(line)
    if (length(line - colour) < _SLACK_ALONG).mean() < _LEAST_BARE:
        return None
    # A dark theme's tiles are near its header in colour, but they alternate.
    odd = (xs - grid.left) // grid.pitch % 2 == 1
    if odd.any() and length(middle(line[odd]) - middle(line[~odd])) > _SHADES_APART:
        return None

    ys = np.arange(y, max(-1, y - round(_HIGHEST * grid.pitch)), -1)
    block = to_rgb(pick(pixels, xs[::2], ys[:, None]))
    slack = _SLACK_UP + _SLACK_UP_BY_BRIGHTNESS * colour.max()
    shares = (length(block - colour) < slack).mean(axis=1)
    ended = np.flatnonzero(shares < _LEAST_AMONG_ICONS)
    rows = int(ended[0] if len(ended) else len(ys))
    top = y + 1 - rows
    is_bare = np.count_nonzero(shares[:rows] < 1) <= _MOST_BLURRED_ROWS * grid.pitch
    return _Bar(Region(field.left, top, field.width, bottom - top), colour, bool(is_bare))


def _is_margin(colour: Floats, header: Floats) -> bool:
    return bool(length(colour - _MARGIN_OVER_HEADER * header) < _SLACK_MARGIN)


def has_lettering(pixels: Pixels, header: Region, palette: Palette) -> bool:
    """Whether the header has white on it. A mere border around some other game has none."""
    shown = brightness(pixels[header.slices][::2, ::2])
    plain, white = brightness(np.array([palette.header, palette.white], dtype=np.uint32))
    return bool((shown > (plain + white) / 2).mean() > _LEAST_LETTERING)


def juts_out(pixels: Pixels, header: Region, palette: Palette, pitch: float) -> bool:
    """Whether the header goes on past one side only. Then more field lies under it there."""
    ys = header.bottom - _BELOW_ICONS * header.height
    xs = np.array([header.left - 0.5 * pitch, header.right + 0.5 * pitch])
    xs = np.clip(xs, 0, pixels.shape[1] - 1)
    beyond = middle(to_rgb(pick(pixels, xs, ys[:, None])))
    outside = np.array([xs[0] < header.left - 2, xs[1] > header.right + 2])
    left, right = (length(beyond - to_rgb(palette.header)) < _SLACK_BESIDE) & outside
    return bool(left != right)
