"""Draws a grid over its capture, so that a person can check it at a glance."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from calibration.geometry import Grid
from calibration.pixels import Pixels, to_image

_INK = "#FF00FF"  # Nothing in the game or its themes is magenta.
_MARK, _SMALLEST_MARK = 0.36, 9  # As a share of a tile, and in pixels.


def draw_grid(pixels: Pixels, grid: Grid, marks: Sequence[str] = ()) -> Image.Image:
    """Any `marks`, one string a row, are written in the corners of their tiles."""
    image = to_image(pixels)
    draw, field = ImageDraw.Draw(image), grid.field
    width = max(1, round(grid.pitch / 30))
    for column in range(grid.columns + 1):
        x = round(grid.left + column * grid.pitch)
        draw.line((x, field.top, x, field.bottom), _INK, width)
    for row in range(grid.rows + 1):
        y = round(grid.top + row * grid.row_pitch)
        draw.line((field.left, y, field.right, y), _INK, width)
    for row, line in enumerate(marks):
        for column, mark in enumerate(line):
            corner = grid.left + column * grid.pitch + 2, grid.top + row * grid.row_pitch
            size = max(_SMALLEST_MARK, _MARK * grid.pitch)
            draw.text(
                corner, mark, "white", font_size=size, stroke_width=width, stroke_fill="black"
            )
    return image
