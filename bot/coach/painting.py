"""Paints a drawing, and the words that go with it, with Pillow."""

import re
from collections.abc import Iterable
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from bot.coach.shapes import Disc, Frame, Label, Line, Polygon, Shape, Spot
from calibration.geometry import Grid
from calibration.inks import TINTS

PAPER, TEXT = "#FFFFFF", "#1A1A1A"
LINE_HEIGHT = 1.5  # Times the size of the font.

_HALO = 0.1  # Times the size of the font.
_TINT = "|".join(TINTS)
TINTED_NAME = re.compile(rf"\w \(({_TINT})\)|({_TINT}) \d")
"""As in "A (cyan)" or "cyan 2", a name stays together, and is written on its colour."""
_WORD = re.compile(rf"(?:{TINTED_NAME.pattern})\S*|\S+|\n")


def paint(
    shapes: Iterable[Shape], grid: Grid, size: tuple[int, int], *, smooth: bool = True
) -> Image.Image:
    """The shapes on a clear picture. Unless `smooth`, every pixel has just its shape's colour."""
    picture = Image.new("RGBA", size)
    pen, pitch = ImageDraw.Draw(picture), min(grid.pitch, grid.row_pitch)
    pen.fontmode = "L" if smooth else "1"

    def pixel(spot: Spot) -> Spot:
        x, y = grid.left + spot[0] * grid.pitch, grid.top + spot[1] * grid.row_pitch
        return round(x - 0.5), round(y - 0.5)

    for shape in shapes:
        match shape:
            case Polygon(points, colour, opacity):
                pen.polygon([*map(pixel, points)], f"{colour}{round(255 * opacity):02X}")
            case Line(points, colour, width):
                pen.line([*map(pixel, points)], colour, max(1, round(width * pitch)), "curve")
            case Frame((left, top), (right, bottom), colour, width):
                half = 0.5 / pitch  # To the middle of the outermost pixels.
                corners = pixel((left + half, top + half)), pixel((right - half, bottom - half))
                pen.rectangle(corners, None, colour, max(1, round(width * pitch)))
            case Disc(centre, radius, colour):
                (x, y), reach = pixel(centre), round(radius * pitch - 0.5)
                pen.ellipse((x - reach, y - reach, x + reach, y + reach), colour)
            case Label(centre, text, height, colour, halo):
                (x, y), letters = pixel(centre), font(round(height * pitch))
                rim = max(1, round(_HALO * height * pitch)) if halo else 0
                pen.text(
                    (x + 1, y), text, colour, letters, "mm", stroke_width=rim, stroke_fill=halo
                )
    return picture


def paragraph(text: str, width: int, size: int) -> Image.Image:
    """The text, wrapped, on a picture that is as high as it takes."""
    letters, line = font(size), round(LINE_HEIGHT * size)
    x, y, placed = 0.0, 0, []
    for word in _WORD.finditer(text):
        if word[0] == "\n":
            x, y = 0, y + line
            continue
        length = letters.getlength(word[0])
        if x and x + length > width:
            x, y = 0, y + line
        placed.append((word, x, y, length))
        x += length + letters.getlength(" ") + 1
    picture = Image.new("RGB", (width, y + line if placed else 0), PAPER)
    pen = ImageDraw.Draw(picture)
    for word, x, y, length in placed:
        if tint := word[1] or word[2]:
            pen.rounded_rectangle(
                (x - 2, y + 1, x + length + 1, y + line - 2), 3, TINTS[tint], "silver"
            )
        pen.text((x, y + line / 2), word[0], TEXT, letters, "lm")
    return picture


def stacked(pictures: Iterable[Image.Image], gap: int) -> Image.Image:
    """One below the other, with that gap between and around them."""
    parts = [picture for picture in pictures if picture.height]
    width, height = max(it.width for it in parts), sum(it.height + gap for it in parts)
    whole, top = Image.new("RGB", (width + 2 * gap, height + gap), PAPER), gap
    for part in parts:
        whole.paste(part, (gap, top))
        top += part.height + gap
    return whole


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
