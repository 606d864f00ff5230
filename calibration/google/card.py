"""Finds the score card that ends a game: a patch of sky over a button, on a dim field."""

from dataclasses import dataclass

import numpy as np

from calibration.geometry import Grid, Point, Region
from calibration.google.levels import HEADER_HEIGHT, TILE_SIZES
from calibration.pixels import Floats, Mask, Pixels, pick, to_rgb

# In CSS pixels. The card and its button make a square, centred on the header and the field.
_SIDE = 300

_STEP = 8


@dataclass(frozen=True)
class Card:
    """The score card, with the button below it."""

    region: Region
    won: bool

    @property
    def button(self) -> Point:
        """The middle of "Play again" or "Try again"."""
        left, top, side, _ = self.region
        return left + side // 2, top + round(0.89 * side)

    def lies_over(self, grid: Grid) -> bool:
        x, y = self.region.left + self.region.width / 2, self.region.top
        field = grid.field
        return (
            abs(x - field.left - field.width / 2) < grid.pitch
            and -self.region.height < y - field.top < field.height
        )

    def likely_grids(self) -> list[Grid]:
        """Where the field of each of Google's levels would be."""
        left, top, side, _ = self.region
        scale = side / _SIDE
        x, y = left + side / 2, top + side / 2 + scale * HEADER_HEIGHT / 2
        return [
            Grid(x - columns * size * scale / 2, y - rows * size * scale / 2, size * scale, *shape)
            for shape, size in TILE_SIZES.items()
            for columns, rows in [shape]
        ]


def find_card(pixels: Pixels) -> Card | None:
    """Return the widest score card in the picture."""
    sky = np.zeros((-(-len(pixels) // _STEP), -(-pixels.shape[1] // _STEP) + 2), dtype=bool)
    sky[:, 1:-1] = _is_sky(pixels[::_STEP, ::_STEP])
    rows, ends = np.divmod(np.flatnonzero(sky[:, 1:] != sky[:, :-1]), sky.shape[1] - 1)
    y, left, right = rows[::2] * _STEP, ends[::2] * _STEP, (ends[1::2] - 1) * _STEP
    side = right - left
    # A run of sky along the top of the card has dim field at both ends, and a button below.
    likely = (side > 0.4 * _SIDE) & (y + 0.8 * side < len(pixels))
    for x in (left - 1.5 * _STEP, right + 1.5 * _STEP):
        likely &= to_rgb(pick(pixels, x, y)).max(axis=-1, initial=0) < 125
    for x in (left + 0.1 * side, right - 0.1 * side):
        likely &= _is_button(to_rgb(pick(pixels, x, y + 0.88 * side)))
    for run in sorted(np.flatnonzero(likely), key=lambda run: -side[run])[:8]:
        if card := _outline(pixels, int(left[run] + 0.08 * side[run]), int(y[run])):
            return card
    return None


def _outline(pixels: Pixels, x: int, y: int) -> Card | None:
    """Measure the card from a pixel of its sky, near the top left."""
    top, _ = _run_around(_is_sky(pixels[:, x]), y)
    left, right = _run_around(_is_sky(pixels[min(y + _STEP // 2, len(pixels) - 1)]), x)
    side = right - left
    xs = left + np.linspace(0.05, 0.95, 40) * side
    strip, gap, button = (to_rgb(pick(pixels, xs, top + at * side)) for at in (0.72, 0.767, 0.82))
    is_gap = gap.max(axis=1) < 125
    if side < 0.4 * _SIDE or _is_button(button).mean() < 0.9 or is_gap.mean() < 0.8:
        return None
    # A dark button is like any dark page, but for its label.
    label = pick(pixels, left + np.arange(side // 4, 3 * side // 4), top + 0.89 * side)
    if _is_green(button).mean() < 0.9 and to_rgb(label).min(axis=1).max() < 140:
        return None
    if strip.max(axis=1).mean() < 140:
        return None
    # The card stands on grass after a win, and on dirt and mines after a loss.
    return Card(Region(left, top, side, side), won=bool(_is_green(strip).mean() > 0.8))


def _run_around(mask: Mask, index: int) -> tuple[int, int]:
    breaks = np.flatnonzero(~mask)
    start = breaks[breaks < index].max(initial=-1) + 1
    return int(start), int(breaks[breaks >= index].min(initial=len(mask)))


def _is_sky(pixels: Pixels) -> Mask:
    packed = pixels.astype(np.int32)
    red, green, blue = packed >> 16 & 255, packed >> 8 & 255, packed & 255
    sky: Mask = (green > red + 40) & (blue > red + 30) & (green > 130)
    return sky


def _is_button(colours: Floats) -> Mask:
    """It has the header's colour: green, or in a dark theme nearly black."""
    return np.asarray(_is_green(colours) | (colours.max(axis=-1, initial=0) < 70))


def _is_green(colours: Floats) -> Mask:
    red, green, blue = colours.T
    is_green: Mask = (green > 0.95 * red) & (green > blue + 30) & (green > 80)
    return is_green
