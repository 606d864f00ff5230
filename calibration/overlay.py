"""Draws a grid over its capture, so that a person can check it at a glance."""

from io import BytesIO
from pathlib import Path

from PIL import ImageDraw

from calibration.errors import BadFileError
from calibration.files import write_whole
from calibration.geometry import Grid
from calibration.pixels import Pixels, to_image

_INK = "#FF00FF"  # Nothing in the game or its themes is magenta.


def save_overlay(pixels: Pixels, grid: Grid, path: Path) -> None:
    image = to_image(pixels)
    draw, field = ImageDraw.Draw(image), grid.field
    width = max(1, round(grid.pitch / 30))
    for column in range(grid.columns + 1):
        x = round(grid.left + column * grid.pitch)
        draw.line((x, field.top, x, field.bottom), _INK, width)
    for row in range(grid.rows + 1):
        y = round(grid.top + row * grid.pitch)
        draw.line((field.left, y, field.right, y), _INK, width)
    image.save(encoded := BytesIO(), "PNG")
    try:
        write_whole(path, encoded.getvalue())
    except OSError as error:
        raise BadFileError(
            f"The picture {path} cannot be written ({error.strerror}). Give another --profile."
        ) from error
