"""The marks of a picture. Shapes and lightness carry the meaning, never red against green."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from bot.board import Position
from bot.coach.area import Area
from bot.coach.phrases import percent
from calibration.geometry import Grid

BLUE, BLACK, WHITE, YELLOW, RED = "#0046C8", "#000000", "#FFFFFF", "#FFE100", "#C80000"

Box = tuple[int, int, int, int]
"""The left, top, right and bottom pixels."""


class Pen:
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

    def fatal(self, tile: Position) -> None:
        """A white exclamation mark on red, in a black frame."""
        self.draw.rectangle(self.box(tile, 0), RED, BLACK, self._width(0.1))
        self._stroke(tile, WHITE, (0.5, 0.2), (0.5, 0.58))
        self._stroke(tile, WHITE, (0.5, 0.68), (0.5, 0.78))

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
        self._frame(self.box(tile, 0.02), thickness)

    def outline(self, area: Area, thickness: float) -> None:
        left, top, _, _ = self.box((area.columns[0], area.rows[0]), 0)
        _, _, right, bottom = self.box((area.columns[-1], area.rows[-1]), 0)
        self._frame((left, top, right, bottom), thickness)

    def write(
        self, tile: Position, text: str, size: float, colour: str, halo: str | None = None
    ) -> None:
        rim = self._width(0.04) if halo else 0
        centre, font = self._grid.centre(tile), self._font(size)
        self.draw.text(centre, text, colour, font, "mm", stroke_width=rim, stroke_fill=halo)

    def box(self, tile: Position, inset: float) -> Box:
        right, bottom = self._point(tile, 1 - inset, 1 - inset)
        return *self._point(tile, inset, inset), right - 1, bottom - 1

    def _frame(self, box: Box, thickness: float) -> None:
        """It has a white lining, to show on dark themes too."""
        self.draw.rectangle(box, None, WHITE, self._width(thickness) + 1)
        self.draw.rectangle(box, None, BLUE, self._width(thickness))

    def _stroke(self, tile: Position, colour: str, *points: tuple[float, float]) -> None:
        line = [self._point(tile, *point) for point in points]
        self.draw.line(line, colour, self._width(0.11), joint="curve")

    def _point(self, tile: Position, across: float, down: float) -> tuple[int, int]:
        (column, row), grid = tile, self._grid
        x, y = grid.left + (column + across) * grid.pitch, grid.top + (row + down) * grid.pitch
        return round(x), round(y)

    def _width(self, share: float) -> int:
        return max(1, round(share * self._grid.pitch))
