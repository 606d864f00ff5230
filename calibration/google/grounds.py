"""Samples the bare ground of each tile, and names it."""

from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from calibration.geometry import Grid
from calibration.google.palette import Palette, mean_shade
from calibration.pixels import (
    Floats,
    Mask,
    Pixels,
    Spots,
    brightness,
    length,
    off_blend,
    spots,
    to_rgb,
)

# Places in a tile, as shares of its side, that are clear of both its digit and its edge:
# a left and a right one at each of three heights, and one more to break ties.
_RIM_X = np.array([0.16, 0.84, 0.16, 0.84, 0.16, 0.84, 0.5], dtype=np.float32)
_RIM_Y = np.array([0.16, 0.16, 0.5, 0.5, 0.84, 0.84, 0.13], dtype=np.float32)

_SLACK, _SLACK_BY_BRIGHTNESS = 15, 0.15  # Levels, and a share of the grass's brightest channel.
_FLASH_WHITE = 0.5  # The most white in the grass after a win, as a share.


class Ground(IntEnum):
    """What a tile is made of."""

    OTHER = 0
    GRASS = 1
    DIRT = 2
    WATER = 3
    BEHIND_CARD = 4


def rim_samples(pixels: Pixels, grid: Grid) -> Pixels:
    """A few pixels of each tile's bare ground: [row, column, sample]."""
    return pixels.take(_rim_spots(grid, pixels.shape))


@lru_cache(maxsize=2)
def _rim_spots(grid: Grid, shape: tuple[int, ...]) -> Spots:
    x = grid.left + (np.arange(grid.columns)[:, None] + _RIM_X) * grid.pitch
    y = grid.top + (np.arange(grid.rows)[:, None, None] + _RIM_Y) * grid.pitch
    return spots(shape, x, y)


@lru_cache(maxsize=2)
def odd_tiles(shape: tuple[int, ...]) -> Mask:
    """Where column + row is odd, in a grid of this (rows, columns)."""
    return np.asarray(np.indices(shape).sum(axis=0) % 2 == 1)


def ground_colours(samples: Pixels) -> Floats:
    """For each tile, the colour of the sample whose brightness is the middle one."""
    keyed = brightness(samples).astype(np.uint64) << np.uint64(32) | samples
    keyed.sort(axis=-1)
    return to_rgb(keyed[..., samples.shape[-1] // 2].astype(np.uint32))


def classify(colours: Floats, palette: Palette, *, flooded: bool = True) -> NDArray[np.intp]:
    """Name each colour's `Ground`, by which one is nearest.

    This serves to fit a palette, so it must be generous and cheap for each of many first guesses.
    Tiles are read by a colour table, which needs the fitted palette and accepts only proof.
    """
    grass, dirt, water = map(mean_shade, (palette.grass, palette.dirt, palette.water))
    flashing = palette.lit(grass, _FLASH_WHITE)
    slack = np.full(
        colours.shape[:-1], _SLACK + _SLACK_BY_BRIGHTNESS * grass.max(), dtype=np.float32
    )
    misses = [slack, off_blend(colours, grass, flashing), length(colours - dirt)]
    if flooded:
        misses.append(off_blend(colours, (2 * dirt + water) / 3, water))
    kinds: NDArray[np.intp] = np.argmin(misses, axis=0)
    return kinds
