"""Panels as one picture: the board with the first, and below it a close-up for each of the rest."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from PIL import Image, ImageDraw

from bot.board import Board, Tile
from bot.coach.drawing import draw
from bot.coach.marks import Marks
from bot.coach.painting import LINE_HEIGHT, PAPER, TEXT, font, paint, paragraph, stacked
from bot.coach.panels import Panel
from bot.coach.shapes import Label, Polygon, Shape
from calibration.geometry import Grid

_SMALLEST_PITCH = 32
"""Smaller tiles are enlarged, so that a letter or a percentage on them can be read."""

_PLAIN_PITCH = 44
_COVERED, _OPENED, _SEAM = "#8E9AA8", "#EDE7DA", 0.04

# In pixels.
_LABELS, _WORDS, _GAP, _NARROWEST_WORDS = 13, 17, 10, 420

_MOST_CLOSE_UPS = 6


def plain_board(board: Board, pitch: int = _PLAIN_PITCH) -> tuple[Image.Image, Grid]:
    """A picture of a text board, and where its tiles are."""
    grid = Grid(0, 0, pitch, board.columns, board.rows)
    shapes: list[Shape] = []
    for (column, row), tile in board.tiles():
        left, top, right, bottom = column + _SEAM, row + _SEAM, column + 1 - _SEAM, row + 1 - _SEAM
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        shapes.append(Polygon(corners, _COVERED if tile.number is None else _OPENED))
        if tile not in (Tile.COVERED, Tile.BLANK):
            shapes.append(Label((column + 0.5, row + 0.5), tile.value, 0.62, TEXT))
    return _painted(
        Image.new("RGB", (grid.field.width, grid.field.height), PAPER), shapes, grid
    ), grid


def illustrate(
    panels: Sequence[Panel], board: Board, background: Image.Image, grid: Grid
) -> Image.Image:
    background, grid = _legible(background, grid)
    first, *others = panels
    whole = _labelled(marked(first.marks, board, background, grid), grid)
    width = max(whole.width, _NARROWEST_WORDS)
    parts = [whole, paragraph(first.text, width, _WORDS)]
    for panel in others[:_MOST_CLOSE_UPS]:
        parts.append(close_up(marked(panel.marks, board, background, grid), panel.marks, grid))
        parts.append(paragraph(panel.text, width, _WORDS))
    return stacked(parts, _GAP)


def marked(marks: Marks, board: Board, background: Image.Image, grid: Grid) -> Image.Image:
    return _painted(background, draw(marks, board), grid)


def close_up(picture: Image.Image, marks: Marks, grid: Grid) -> Image.Image:
    """The tiles of the argument, and one more all round. With no such tiles, the whole board."""
    if not marks.tiles():
        return picture
    columns, rows = zip(*marks.tiles(), strict=True)
    left, right = max(0, min(columns) - 1), min(grid.columns, max(columns) + 2)
    top, bottom = max(0, min(rows) - 1), min(grid.rows, max(rows) + 2)
    first, past = grid.region_of((left, top)), grid.region_of((right, bottom))
    return picture.crop((first.left, first.top, past.left, past.top))


def _painted(background: Image.Image, shapes: list[Shape], grid: Grid) -> Image.Image:
    picture, layer = background.copy(), paint(shapes, grid, background.size)
    picture.paste(layer, mask=layer)
    return picture


def _legible(image: Image.Image, grid: Grid) -> tuple[Image.Image, Grid]:
    zoom = ceil(_SMALLEST_PITCH / grid.pitch)
    return (
        image.resize((image.width * zoom, image.height * zoom), Image.Resampling.BICUBIC),
        replace(grid, left=grid.left * zoom, top=grid.top * zoom, pitch=grid.pitch * zoom),
    )


def _labelled(image: Image.Image, grid: Grid) -> Image.Image:
    """With the columns numbered above it, and the rows on its left."""
    strip = round(LINE_HEIGHT * _LABELS)
    labelled = Image.new("RGB", (image.width + strip, image.height + strip), PAPER)
    labelled.paste(image, (strip, strip))
    pen, letters = ImageDraw.Draw(labelled), font(_LABELS)
    for column in range(grid.columns):
        pen.text((strip + grid.centre((column, 0))[0], strip / 2), str(column), TEXT, letters, "mm")
    for row in range(grid.rows):
        pen.text((strip / 2, strip + grid.centre((0, row))[1]), str(row), TEXT, letters, "mm")
    return labelled
