"""Paints a scene as a screen shows it: the page, the header, the field and what lies over them."""

from functools import lru_cache

import numpy as np

from bot.board import Level
from bot.errors import InputError
from bot.practice.paint import art, brush, looks, motion
from bot.practice.paint.canvas import Canvas
from bot.practice.paint.looks import Style
from bot.practice.paint.scene import Scene
from bot.practice.paint.shapes import Picture
from calibration.geometry import Grid, Point, Region
from calibration.pixels import Pixels

SCALES = (0.25, 8.0)


def grid_at(level: Level, scale: float, origin: Point = (0, 0)) -> Grid:
    """Where the tiles are when the header's corner is at the origin."""
    if not SCALES[0] <= scale <= SCALES[1]:
        raise InputError(f"{scale} is too extreme a scale. Give {SCALES[0]} to {SCALES[1]}.")
    top = origin[1] + round(looks.HEADER_HEIGHT * scale)
    return Grid(origin[0], top, looks.tile_size(level) * scale, level.columns, level.rows)


class Painter:
    """Paints one scene in one style. Places are screen pixels from the header's corner."""

    def __init__(self, scene: Scene, style: Style) -> None:
        self.scene, self.style = scene, style
        self._field = grid_at(scene.level, style.scale).field
        self._layout = art.layout(scene.level, style.theme)
        self._canvas = Canvas(scene, style.scale if style.sharp else 1, style.font)

    def paint(self, view: Region, time: float) -> Pixels:
        """A new picture of the view. Time must not go back."""
        scene, layout = self.scene, self._layout
        self._canvas.advance(time)
        pixels = self._paint_page(view, time)
        timer = f"{scene.seconds(time):03}"
        if view.top < self._field.top:
            header = _header(scene.level, self.style, str(scene.counter), timer)
            brush.paste(pixels, header, (-view.left, -view.top))
        if (faded := (time - scene.first_press) / motion.TUTORIAL_FADE_SECONDS) < 1:
            _overlay(pixels, view, layout.tutorial, self.style.scale, min(1, 1 - faded))
        if scene.menu_opened <= time < scene.menu_closed:
            for item in layout.menu.values():
                _overlay(pixels, view, item, self.style.scale)
        if time >= scene.card_due:
            self._paint_card(pixels, view, timer)
        return pixels

    def _paint_page(self, view: Region, time: float) -> Pixels:
        seen = view.clipped(self._field)
        if seen == view:
            return self._paint_field(seen, time)
        pixels = np.full((view.height, view.width), self.style.theme.page, np.uint32)
        if seen.width and seen.height:
            corner = seen.left - view.left, seen.top - view.top
            brush.paste(pixels, self._paint_field(seen, time), corner)
        return pixels

    def _paint_field(self, seen: Region, time: float) -> Pixels:
        part = brush.relative(seen, (self._field.left, self._field.top))
        if self.style.sharp:
            return self._canvas.paint(part, time)
        whole = self._canvas.paint(self._canvas.bounds, time)
        return brush.stretched(whole, self._field.width, self._field.height)[part.slices].copy()

    def _paint_card(self, pixels: Pixels, view: Region, timer: str) -> None:
        channels = pixels.view(np.uint8)
        channels[:] = channels * np.float32(1 - looks.CARD_SHADE_BLACK)
        layout, won = self._layout, self.scene.won < self.scene.lost
        card = layout.won_card.filled(timer=timer) if won else layout.lost_card
        for picture in (card, layout.won_button if won else layout.lost_button):
            _overlay(pixels, view, picture, self.style.scale)


def _overlay(
    pixels: Pixels, view: Region, picture: Picture, scale: float, opacity: float = 1
) -> None:
    left, top = round(picture.x * scale), round(picture.y * scale)
    right = round((picture.x + picture.width) * scale)
    bottom = round((picture.y + picture.height) * scale)
    if right > left and bottom > top:
        image = brush.sprite(picture.shapes, (right - left, bottom - top), scale)
        brush.stamp(pixels, image, (left - view.left, top - view.top), opacity)


@lru_cache(maxsize=16)
def _header(level: Level, style: Style, counter: str, timer: str) -> Pixels:
    field, layout = grid_at(level, style.scale).field, art.layout(level, style.theme)
    view = Region(0, 0, field.width, field.top)
    pixels = np.full((view.height, view.width), style.theme.header, np.uint32)
    for picture in (layout.header, layout.menu_button, layout.counter, layout.timer):
        _overlay(pixels, view, picture.filled(counter=counter, timer=timer), style.scale)
    return pixels
