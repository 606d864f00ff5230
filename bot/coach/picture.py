"""Advice drawn over a board. Shapes and lightness carry the meaning, never red against green."""

from dataclasses import replace
from functools import cache
from io import BytesIO
from math import ceil
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.board import Board, Position, Tile
from bot.coach.advice import Advice
from bot.coach.phrases import percent
from bot.errors import InputError
from calibration.files import write_whole
from calibration.geometry import Grid

BLUE, BLACK, WHITE, YELLOW = "#0046C8", "#000000", "#FFFFFF", "#FFE100"

_SMALLEST_PITCH = 20
"""Smaller tiles are enlarged, so that a percentage can be read."""

_PLAIN_PITCH = 36
_PLAIN_MARGIN = 8
_THIN_FRAME, _THICK_FRAME = 0.04, 0.13
_COVERED, _OPENED = "#A9B4C0", "#F4F1EA"


def plain_board(board: Board) -> tuple[Image.Image, Grid]:
    """A picture of a text board, with its coordinates, and where its tiles are."""
    grid = Grid(_PLAIN_PITCH, _PLAIN_PITCH, _PLAIN_PITCH, board.columns, board.rows)
    image = Image.new(
        "RGB", (grid.field.right + _PLAIN_MARGIN, grid.field.bottom + _PLAIN_MARGIN), WHITE
    )
    pen = _Pen(image, grid)
    for column in range(board.columns):
        pen.write((column, -1), str(column), 0.4, BLACK)
    for row in range(board.rows):
        pen.write((-1, row), str(row), 0.4, BLACK)
    for position, tile in board.tiles():
        pen.draw.rectangle(pen.box(position, 0.02), _COVERED if tile.number is None else _OPENED)
        if tile not in (Tile.COVERED, Tile.BLANK):
            pen.write(position, tile.value, 0.6, BLACK)
    return image, grid


def illustrate(advice: Advice, background: Image.Image, grid: Grid) -> Image.Image:
    """A copy of the background with the advice on its tiles."""
    image, grid = _legible(background, grid)
    pen, analysis, flags = _Pen(image, grid), advice.analysis, advice.flags
    for step in advice.steps:
        for number in step.numbers:
            pen.frame(number, _THIN_FRAME)
    for step in advice.first_move:
        for number in step.numbers:
            pen.frame(number, _THICK_FRAME)
    for tile in () if advice.state.is_over else advice.board.find(Tile.COVERED, Tile.FLAG):
        if tile in analysis.safe:
            pen.safe(tile)
        elif tile in analysis.mines:
            pen.mine(tile)
        else:
            pen.odds(tile, advice.risk(tile), best=tile == analysis.guess)
    for tile in flags & (analysis.safe | analysis.mines):
        pen.pennant(tile)
    return image


def save_picture(image: Image.Image, path: Path) -> None:
    image.save(encoded := BytesIO(), "PNG")
    try:
        write_whole(path, encoded.getvalue())
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Name a file in a folder that you can write to."
        ) from error


def _legible(image: Image.Image, grid: Grid) -> tuple[Image.Image, Grid]:
    zoom = ceil(_SMALLEST_PITCH / grid.pitch)
    return (
        image.resize((image.width * zoom, image.height * zoom), Image.Resampling.BICUBIC),
        replace(grid, left=grid.left * zoom, top=grid.top * zoom, pitch=grid.pitch * zoom),
    )


class _Pen:
    """Draws on tiles. Every length is a share of a tile's side."""

    def __init__(self, image: Image.Image, grid: Grid) -> None:
        self.draw = ImageDraw.Draw(image)
        self._grid = grid
        self._font = cache(lambda size: ImageFont.load_default(size * grid.pitch))

    def safe(self, tile: Position) -> None:
        """A blue tick on a white disc."""
        self.draw.ellipse(self.box(tile, 0.08), WHITE, BLUE, self._width(0.05))
        self._stroke(tile, BLUE, (0.28, 0.52), (0.44, 0.68), (0.72, 0.34))

    def mine(self, tile: Position) -> None:
        """A white cross on a black square."""
        self.draw.rectangle(self.box(tile, 0.12), BLACK, WHITE, self._width(0.03))
        self._stroke(tile, WHITE, (0.32, 0.32), (0.68, 0.68))
        self._stroke(tile, WHITE, (0.32, 0.68), (0.68, 0.32))

    def pennant(self, tile: Position) -> None:
        """A small flag in the corner, because the tick or cross hides the player's own."""
        corners = [self._point(tile, *at) for at in ((0.02, 0.02), (0.45, 0.19), (0.02, 0.36))]
        self.draw.polygon(corners, YELLOW, BLACK)

    def odds(self, tile: Position, risk: float, *, best: bool) -> None:
        """The chance of a mine in percent. The best guess fills its tile, and has a frame."""
        if best:
            self.draw.rectangle(self.box(tile, 0), YELLOW, BLACK, self._width(0.1))
        text = percent(risk)
        # Only a single digit keeps its % sign, so that it is not taken for a tile's number.
        self.write(tile, text[:-1] if len(text) > 2 else text, 0.48, BLACK, halo=WHITE)

    def frame(self, tile: Position, thickness: float) -> None:
        """A frame with a white lining, to show on dark themes too."""
        self.draw.rectangle(self.box(tile, 0.02), None, WHITE, self._width(thickness) + 1)
        self.draw.rectangle(self.box(tile, 0.02), None, BLUE, self._width(thickness))

    def write(
        self, tile: Position, text: str, size: float, colour: str, halo: str | None = None
    ) -> None:
        rim = self._width(0.04) if halo else 0
        centre, font = self._grid.centre(tile), self._font(size)
        self.draw.text(centre, text, colour, font, "mm", stroke_width=rim, stroke_fill=halo)

    def box(self, tile: Position, inset: float) -> tuple[float, float, float, float]:
        right, bottom = self._point(tile, 1 - inset, 1 - inset)
        return *self._point(tile, inset, inset), right - 1, bottom - 1

    def _stroke(self, tile: Position, colour: str, *points: tuple[float, float]) -> None:
        line = [self._point(tile, *point) for point in points]
        self.draw.line(line, colour, self._width(0.11), joint="curve")

    def _point(self, tile: Position, across: float, down: float) -> tuple[int, int]:
        (column, row), grid = tile, self._grid
        x, y = grid.left + (column + across) * grid.pitch, grid.top + (row + down) * grid.pitch
        return round(x), round(y)

    def _width(self, share: float) -> int:
        return max(1, round(share * self._grid.pitch))
