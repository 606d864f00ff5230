"""Paints a scene's field. The tiles are kept from frame to frame; only what changed is redone."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import ImageDraw

from bot.practice.paint import art, brush, looks, motion
from bot.practice.paint.looks import BLACK, Colour, mix
from bot.practice.paint.scene import Scene, TileLook
from bot.practice.paint.shapes import Shape, Text, placed
from calibration.geometry import Region
from calibration.pixels import Pixels

BAND_ROWS = 64
"""The shake is worked out in bands that fit the processor's cache."""

TURN_STEP = 4
"""Pieces turn by so many degrees at a time, so that their stencils can be used again."""


class Canvas:
    """The field of one scene, at `density` pixels to a CSS pixel."""

    def __init__(self, scene: Scene, density: float, font: Path | None) -> None:
        self._scene, self._density, self._font = scene, density, font
        level, tile = scene.level, looks.tile_size(scene.level)
        self._pitch = tile * density
        self._edge_width = max(1, round(round(looks.EDGE_WIDTH * tile) * density))
        self._columns, self._rows = self._spans(level.columns), self._spans(level.rows)
        self.bounds = Region(0, 0, self._columns[-1].stop, self._rows[-1].stop)
        self._tiles = np.empty((self.bounds.height, self.bounds.width), np.uint32)
        self._unpainted = [(x, y) for y in range(level.rows) for x in range(level.columns)]

    def advance(self, time: float) -> None:
        """Bring the scene and its tiles up to that time."""
        edge = self._scene.theme.edge, self._edge_width
        for column, row in self._unpainted + self._scene.advance(time):
            target = self._tiles[self._rows[row], self._columns[column]]
            look = self._scene.look((column, row), time)
            target[:] = _tile(look, target.shape, self._pitch, edge, self._font)
        self._unpainted = []

    def paint(self, view: Region, time: float) -> Pixels:
        """A new picture of that part of the field."""
        pixels = self._tiles[view.slices].copy()
        x, y = (offset * self._density for offset in self._scene.shake(time))
        if x or y:
            self._shake(pixels, view.left - x, view.top - y)
        self._paint_pieces(pixels, view.left - x, view.top - y, time)
        return pixels

    def _spans(self, count: int) -> list[slice]:
        borders = [round(index * self._pitch) for index in range(count + 1)]
        return [slice(start, stop) for start, stop in pairwise(borders)]

    def _shake(self, pixels: Pixels, left: float, top: float) -> None:
        """Fill the pixels with the field, shifted to the nearest quarter of a pixel."""
        (x, x_quarters), (y, y_quarters) = divmod(round(left * 4), 4), divmod(round(top * 4), 4)
        height, width = pixels.shape
        for band in range(0, height, BAND_ROWS):
            source = Region(x, y + band, width + 1, BAND_ROWS + 1).clipped(self.bounds)
            blurred = _blurred(self._tiles[source.slices], x_quarters, y_quarters)
            brush.paste(pixels, blurred, (source.left - x, source.top - y))

    def _paint_pieces(self, pixels: Pixels, left: float, top: float, time: float) -> None:
        # Pillow's public `bitmap` spends longer on checks than on drawing so small a mask.
        draw_mask = ImageDraw.Draw(brush.as_image(pixels)).draw.draw_bitmap
        density = self._density
        for piece in self._scene.pieces.alive(time):
            outline, colour, born, x, y, size, growth, full_size, side, up, spin, gravity = piece
            age = time - born
            width = round(min(full_size, size + growth * age) * self._pitch)
            if width < 1:
                continue
            if gravity:
                colour = mix(colour, BLACK, motion.DARKENING * int(age * 10) / 10)
            mask = brush.stencil(outline, width, int(spin * age / TURN_STEP) * TURN_STEP).im
            radius = mask.size[0] // 2
            x = (x + side * age) * density - left
            y = (y + (gravity * age / 2 - up) * age) * density - top
            draw_mask((round(x) - radius, round(y) - radius), mask, colour)


def _blurred(pixels: Pixels, x_quarters: int, y_quarters: int) -> Pixels:
    """Mix so many quarters of the next pixel to the right, then below, into each pixel."""
    flat = pixels.flatten()
    for step, quarters in ((1, x_quarters), (pixels.shape[1], y_quarters)):
        if quarters:
            # All three channels in one sum. A difference may wrap around, but the sum undoes it.
            quarter = (flat >> 2) & 0x3F3F3F
            flat[:-step] += (quarter[step:] - quarter[:-step]) * quarters
    return flat.reshape(pixels.shape)[:-1, :-1]


@lru_cache(maxsize=4096)
def _tile(
    look: TileLook,
    shape: tuple[int, int],
    pitch: float,
    edge: tuple[Colour, int],
    font: Path | None,
) -> Pixels:
    pixels = np.full(shape, look.ground, np.uint32)
    edge_colour, edge_width = edge
    sides = {-1: slice(edge_width), 0: slice(None), 1: slice(-edge_width, None)}
    for x, y in look.edges:
        pixels[sides[y], sides[x]] = edge_colour
    if look.mark:
        brush.stamp(pixels, brush.sprite(_mark(look), shape[::-1], pitch, font), (0, 0))
    return pixels


def _mark(look: TileLook) -> tuple[Shape, ...]:
    """What stands on a tile, in a unit square."""
    match look.mark:
        case "flag":
            x, y = art.FLAG_FOOT
            return placed(art.FLAG, x * (1 - look.growth), y * (1 - look.growth), look.growth)
        case "cross":
            return art.CROSS
        case "mine":
            return (replace(art.MINE, colour=look.ink),)
    baseline, size = looks.DIGIT_BASELINE, looks.DIGIT_SIZE
    return (Text(look.ink, 0.5, baseline, size, look.mark, "Bold", "center"),)
