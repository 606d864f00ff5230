"""Finds the score card that ends a game: a patch of sky over a button, on a dim field."""

from dataclasses import dataclass

import numpy as np

from calibration.geometry import Grid, Point, Region
from calibration.google.levels import HEADER_HEIGHT, TILE_SIZES
from calibration.pixels import Floats, Mask, Pixels, pick, to_rgb

_SIDE = 300  # CSS pixels. The card and its button make a square, centred on header and field.
_SMALLEST_SIDE = 120  # Pixels, at the smallest zoom that can be read.
_STEP = 8  # Pixels between samples.
_MOST_TRIES = 8

# Places on that square, as shares of its side. From the top: the sky, the ground that the card
# stands on, a gap that shows the dim field, and the button with its label.
_GROUND_Y, _GAP_Y, _BUTTON_TOP_Y, _BUTTON_Y, _LABEL_Y = 0.72, 0.767, 0.82, 0.88, 0.89
_LEAST_SHOWN = 0.8
_SKY_X, _BUTTON_X = 0.08, 0.1
_ACROSS = np.linspace(0.05, 0.95, 40)

# Levels of a channel.
_BRIGHTEST_DIM, _DARKEST_LIT, _BRIGHTEST_DARK_BUTTON = 125, 140, 70
_SKY_GREEN_OVER_RED, _SKY_BLUE_OVER_RED, _SKY_LEAST_GREEN = 40, 30, 130
_GREEN_OVER_BLUE, _LEAST_GREEN = 30, 80
_GREEN_TO_RED = 0.95  # The least ratio. Night light makes green nearly yellow.

_MOST_OF_A_LINE, _NEARLY_ALL_OF_A_LINE = 0.8, 0.9  # Shares of its samples.


@dataclass(frozen=True)
class Card:
    """The score card, with the button below it."""

    region: Region
    won: bool

    @property
    def button(self) -> Point:
        """The middle of "Play again" or "Try again"."""
        left, top, side, _ = self.region
        return left + side // 2, top + round(_LABEL_Y * side)

    @property
    def _middle_of_field(self) -> tuple[float, float]:
        left, top, side, _ = self.region
        return left + side / 2, top + side / 2 + side / _SIDE * HEADER_HEIGHT / 2

    def lies_over(self, grid: Grid) -> bool:
        """Whether it is centred on this grid, as it is on a whole board."""
        (x, y), field = self._middle_of_field, grid.field
        misses = x - field.left - field.width / 2, y - field.top - field.height / 2
        return max(map(abs, misses)) < grid.pitch

    def likely_grids(self) -> list[Grid]:
        """Where the field of each of Google's levels would be."""
        (x, y), scale = self._middle_of_field, self.region.width / _SIDE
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
    likely = (side > _SMALLEST_SIDE) & (y + _LEAST_SHOWN * side < len(pixels))
    for x in (left - 1.5 * _STEP, right + 1.5 * _STEP):
        likely &= to_rgb(pick(pixels, x, y)).max(axis=-1, initial=0) < _BRIGHTEST_DIM
    for x in (left + _BUTTON_X * side, right - _BUTTON_X * side):
        likely &= _is_button(to_rgb(pick(pixels, x, y + _BUTTON_Y * side)))
    for run in sorted(np.flatnonzero(likely), key=lambda run: -side[run])[:_MOST_TRIES]:
        if card := _outline(pixels, int(left[run] + _SKY_X * side[run]), int(y[run])):
            return card
    return None


def _outline(pixels: Pixels, x: int, y: int) -> Card | None:
    """Measure the card from a pixel of its sky, near the top left."""
    top, _ = _run_around(_is_sky(pixels[:, x]), y)
    left, right = _run_around(_is_sky(pixels[min(y + _STEP // 2, len(pixels) - 1)]), x)
    side = right - left
    ground, gap, button = (
        to_rgb(pick(pixels, left + _ACROSS * side, top + down * side))
        for down in (_GROUND_Y, _GAP_Y, _BUTTON_TOP_Y)
    )
    has_gap = (gap.max(axis=1) < _BRIGHTEST_DIM).mean() >= _MOST_OF_A_LINE
    has_button = _is_button(button).mean() >= _NEARLY_ALL_OF_A_LINE
    has_ground = ground.max(axis=1).mean() >= _DARKEST_LIT
    if side < _SMALLEST_SIDE or not (has_gap and has_button and has_ground):
        return None
    # Only its white label tells a dark button from any dark page.
    label = pick(pixels, left + np.arange(side // 4, 3 * side // 4), top + _LABEL_Y * side)
    has_label = to_rgb(label).min(axis=1).max() >= _DARKEST_LIT
    if _is_green(button).mean() < _NEARLY_ALL_OF_A_LINE and not has_label:
        return None
    # The card stands on grass after a win, and on dirt and mines after a loss.
    return Card(Region(left, top, side, side), won=bool(_is_green(ground).mean() > _MOST_OF_A_LINE))


def _run_around(mask: Mask, index: int) -> tuple[int, int]:
    breaks = np.flatnonzero(~mask)
    start = breaks[breaks < index].max(initial=-1) + 1
    return int(start), int(breaks[breaks >= index].min(initial=len(mask)))


def _is_sky(pixels: Pixels) -> Mask:
    packed = pixels.astype(np.int32)
    red, green, blue = packed >> 16 & 255, packed >> 8 & 255, packed & 255
    is_cyan = (green > red + _SKY_GREEN_OVER_RED) & (blue > red + _SKY_BLUE_OVER_RED)
    return np.asarray(is_cyan & (green > _SKY_LEAST_GREEN))


def _is_button(colours: Floats) -> Mask:
    """The button has the header's colour: green, or in a dark theme nearly black."""
    return np.asarray(
        _is_green(colours) | (colours.max(axis=-1, initial=0) < _BRIGHTEST_DARK_BUTTON)
    )


def _is_green(colours: Floats) -> Mask:
    red, green, blue = colours.T
    is_greenest = (green > _GREEN_TO_RED * red) & (green > blue + _GREEN_OVER_BLUE)
    return np.asarray(is_greenest & (green > _LEAST_GREEN))
