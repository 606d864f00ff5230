"""Draws shapes with smooth rims, and puts the results into arrays of pixels.

Pillow takes a colour's lowest byte first, as the arrays do. So the images here are blue, green,
red, whatever their mode says, and pass to and from the arrays with no conversion.
"""

import math
from functools import lru_cache
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.errors import InputError
from bot.practice.paint.art import PIECES
from bot.practice.paint.shapes import Box, Polygon, Shape, Text
from calibration.geometry import Point, Region
from calibration.pixels import Pixels

FONTS = Path(__file__).parents[1] / "fonts"
OVERSAMPLING = 4
OPAQUE = 0xFF000000


@lru_cache(maxsize=256)
def sprite(
    shapes: tuple[Shape, ...], size: tuple[int, int], scale: float, font: Path | None = None
) -> Image.Image:
    """The shapes, enlarged by scale, on a clear ground of that many pixels."""
    width, height = size
    image = Image.new("RGBA", (width * OVERSAMPLING, height * OVERSAMPLING))
    pen = ImageDraw.Draw(image)
    for shape in shapes:
        _draw(pen, shape, scale * OVERSAMPLING, font)
    return image.reduce(OVERSAMPLING)


def _draw(pen: ImageDraw.ImageDraw, shape: Shape, scale: float, font: Path | None) -> None:
    ink = shape.colour | OPAQUE
    match shape:
        case Box(_, x, y, width, height, radius):
            # Pillow includes the far sides.
            sides = x * scale, y * scale, (x + width) * scale - 1, (y + height) * scale - 1
            pen.rounded_rectangle([round(side) for side in sides], round(radius * scale), ink)
        case Polygon(_, points):
            pen.polygon([(x * scale, y * scale) for x, y in points], ink)
        case Text(_, x, y, size, text, weight, align):
            face = _face(font or FONTS / f"Roboto-{weight}.ttf", size * scale)
            pen.text((x * scale, y * scale), text, ink, face, "ls" if align == "left" else "ms")


@lru_cache(maxsize=32)
def _face(path: Path, size: float) -> ImageFont.FreeTypeFont:
    try:
        # FreeType cannot open a path with letters outside Windows' code page.
        return ImageFont.truetype(BytesIO(path.read_bytes()), size)
    except OSError as error:
        raise InputError(f"{path} is not a font ({error}). Give a TrueType file.") from error


@lru_cache(maxsize=8192)
def stencil(piece: str, size: int, degrees: int) -> Image.Image:
    """The mask of a piece that is so many pixels wide, turned about the mask's middle."""
    turn = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    side = 2 * math.ceil(size * (abs(turn.real) + abs(turn.imag)) / 2)
    mask = Image.new("L", (side * OVERSAMPLING, side * OVERSAMPLING))
    for outline in PIECES[piece]:
        corners = [complex(x - 0.5, y - 0.5) * turn * size * OVERSAMPLING for x, y in outline]
        middle = (mask.width - 1) / 2
        ImageDraw.Draw(mask).polygon([(middle + z.real, middle + z.imag) for z in corners], 255)
    return mask.reduce(OVERSAMPLING)


def as_image(pixels: Pixels) -> Image.Image:
    """An image that shares the array's memory, so that drawing on it changes the array."""
    height, width = pixels.shape
    image = Image.frombuffer("RGBX", (width, height), pixels, "raw", "RGBX", 0, 1)
    image.readonly = 0
    return image


def stamp(pixels: Pixels, image: Image.Image, corner: Point, opacity: float = 1) -> None:
    """Lay a sprite over the pixels."""
    mask = image if opacity == 1 else image.getchannel("A").point(lambda a: round(a * opacity))
    as_image(pixels).paste(image, corner, mask)


def paste(pixels: Pixels, patch: Pixels, corner: Point) -> None:
    """Copy in as much of the patch as fits."""
    (x, y), (height, width) = corner, patch.shape
    target = Region(x, y, width, height).clipped(Region(0, 0, pixels.shape[1], pixels.shape[0]))
    if target.width and target.height:
        pixels[target.slices] = patch[relative(target, corner).slices]


def relative(region: Region, corner: Point) -> Region:
    """The region, measured from that corner."""
    return Region(region.left - corner[0], region.top - corner[1], region.width, region.height)


def stretched(pixels: Pixels, width: int, height: int) -> Pixels:
    image = as_image(pixels).resize((width, height), Image.Resampling.BILINEAR)
    return np.frombuffer(image.tobytes(), dtype=np.uint32).reshape(height, width)
