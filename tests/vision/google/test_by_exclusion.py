"""Slivers of digits, as they first show from under a flying tile."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import bot.practice
from bot.vision.google.by_colour import read_by_colour
from bot.vision.google.by_exclusion import read_by_exclusion
from bot.vision.google.sampler import Sampler
from bot.vision.tile_masks import UNREAD
from calibration.geometry import Grid
from calibration.google.palette import STANDARD, WIDE_GAMUT, as_wide_gamut, pack
from calibration.pixels import to_rgb

SIDE, COUNT = 25, 600
FONT = Path(bot.practice.__file__).with_name("fonts") / "Roboto-Bold.ttf"


def coverage(digit, fringes):
    """[y, x, channel]. With fringes, each channel has its own third of a pixel, as in ClearType."""
    image = Image.new("L", (3 * SIDE, 3 * SIDE))
    font = ImageFont.truetype(FONT, 62)
    ImageDraw.Draw(image).text((37, 38), str(digit), 255, font, anchor="mm")
    thirds = np.asarray(image, dtype=float).reshape(SIDE, 3, -1).mean(axis=1) / 255
    smooth = (thirds + np.roll(thirds, 1, 1) + np.roll(thirds, -1, 1)).reshape(SIDE, SIDE, 3) / 3
    return smooth if fringes else smooth[..., [1, 1, 1]]


def sliver(ink, covers, dice):
    """A tile of which a flying one hides all but one side, and that the shake has blurred."""
    dirt = STANDARD.lit(to_rgb(dice.choice(STANDARD.dirt)), dice.choice([0, 0, 0.25]))
    tile = dirt + covers * (to_rgb(ink) - dirt)
    y, x = np.indices((SIDE, SIDE)) - SIDE // 2
    angle = dice.uniform(0, 2 * np.pi)
    hidden = np.clip(dice.uniform(3, 8) - x * np.cos(angle) - y * np.sin(angle), 0, 1)[..., None]
    tile += hidden * (to_rgb(dice.choice(STANDARD.grass)) * dice.uniform(0.9, 1) - tile)
    for axis in (0, 1):
        tile += dice.uniform(0, 0.5) * (np.roll(tile, 1, axis) - tile)
    return tile


def readings(tiles, palette, most):
    """By exclusion, and by colour alone."""
    rgb = np.hstack(tiles).astype(np.float32)
    rgb = as_wide_gamut(rgb) if palette is WIDE_GAMUT else rgb
    pixels = np.array(pack(rgb.reshape(-1, 3)), dtype=np.uint32).reshape(SIDE, -1)
    sampler, all_tiles = Sampler(Grid(0, 0, SIDE, COUNT, 1), pixels.shape), np.arange(COUNT)
    by_exclusion = read_by_exclusion(sampler.windows(pixels, all_tiles), most, palette)
    return by_exclusion, read_by_colour(pixels, all_tiles, sampler, palette).numbers


@pytest.mark.parametrize("palette", [STANDARD, WIDE_GAMUT], ids=["sRGB", "wide gamut"])
@pytest.mark.parametrize("fringes", [False, True], ids=["grey smoothing", "coloured smoothing"])
def test_no_sliver_is_misread_and_many_are_read_that_colour_alone_leaves(fringes, palette):
    dice, covers = np.random.default_rng(0), {n: coverage(n, fringes) for n in range(1, 9)}
    digits = dice.choice([1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 7, 8], COUNT)
    tiles = [sliver(STANDARD.digits[n - 1], covers[n], dice) for n in digits]
    read, by_colour = readings(tiles, palette, np.maximum(digits, dice.integers(1, 9, COUNT)))
    assert ((read == digits) | (read == UNREAD)).all()
    assert ((read == digits) & (by_colour == UNREAD)).sum() > COUNT / 30


@pytest.mark.parametrize("thing", [STANDARD.flag[0], STANDARD.water[0], 0], ids=hex)
def test_a_flag_water_or_a_shadow_is_no_digit(thing):
    dice, shape = np.random.default_rng(0), coverage(8, fringes=False)
    tiles = [sliver(thing, shape * dice.uniform(), dice) for _ in range(COUNT)]
    assert (readings(tiles, STANDARD, dice.integers(1, 9, COUNT))[0] == UNREAD).all()
