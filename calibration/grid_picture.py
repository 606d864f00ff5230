"""Draws a grid over its capture, so that a person can check it at a glance."""

from PIL import Image, ImageDraw

from calibration.geometry import Grid
from calibration.pixels import Pixels, to_image

_INK = "#FF00FF"  # Nothing in the game or its themes is magenta.


def draw_grid(pixels: Pixels, grid: Grid) -> Image.Image:
    image = to_image(pixels)
    draw, field = ImageDraw.Draw(image), grid.field
    width = max(1, round(grid.pitch / 30))
    for column in range(grid.columns + 1):
        x = round(grid.left + column * grid.pitch)
        draw.line((x, field.top, x, field.bottom), _INK, width)
    for row in range(grid.rows + 1):
        y = round(grid.top + row * grid.pitch)
        draw.line((field.left, y, field.right, y), _INK, width)
    return image
