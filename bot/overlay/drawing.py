"""The overlay's marks, as a picture to lay over the tiles.

A mark keeps off whatever tells one tile from another: a digit, a flag, a bevel. So the board reads
the same with it, to the user and in a screenshot. Every pixel is opaque or clear.
"""

from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.board import Board, Edge, Position, Tile
from bot.coach.marks import Marks
from bot.coach.pen import BLACK, BLUE, WHITE
from calibration.geometry import Grid, Region

# Neither is more red than anything else, or it would pass for a flag.
MAGENTA, YELLOW = "#D200D2", "#FFFF00"

_THINNEST_LINED = 3  # Pixels.

_Span = tuple[float, float]
"""From where to where, as shares of a tile's side."""


class _Shape(NamedTuple):
    """Bars that run beside the sides of a tile."""

    depth: _Span
    """How far they are from their side."""
    stretches: tuple[_Span, ...]


class _Style(NamedTuple):
    dig: _Shape
    mine: _Shape
    number: _Shape
    covered_outline: _Shape
    opened_outline: _Shape


_RIM, _THIN_RIM, _FACE = (0.0, 0.15), (0.0, 0.085), (0.15, 0.31)
_ON_THE_RIM = _Style(
    dig=_Shape(_RIM, ((0.0, 0.38), (0.62, 1.0))),
    mine=_Shape(_RIM, ((0.25, 0.75),)),
    number=_Shape(_THIN_RIM, ((0.0, 1.0),)),
    covered_outline=_Shape(_RIM, ((0.15, 0.85),)),
    opened_outline=_Shape(_RIM, ((0.15, 0.85),)),
)
_OFF_THE_BEVEL = _Style(
    dig=_Shape(_FACE, ((0.15, 0.45), (0.55, 0.85))),
    mine=_Shape((0.3, 0.5), ((0.3, 0.7),)),
    number=_Shape(_THIN_RIM, ((0.0, 1.0),)),
    covered_outline=_Shape(_FACE, ((0.15, 0.85),)),
    opened_outline=_Shape(_THIN_RIM, ((0.0, 0.28), (0.72, 1.0))),
)


def draw_marks(marks: Marks, board: Board, grid: Grid, *, has_bevels: bool) -> Image.Image:
    """A picture that reaches from the origin to the grid's far corner."""
    picture = Image.new("RGBA", (grid.field.right, grid.field.bottom))
    bars, style = _Bars(picture, grid), _OFF_THE_BEVEL if has_bevels else _ON_THE_RIM
    for tile, side in marks.area.outline() if marks.area else ():
        shape = style.covered_outline if board[tile].number is None else style.opened_outline
        bars.draw(tile, shape, BLUE, WHITE, side)
    for tile in marks.numbers:
        bars.draw(tile, style.number, BLACK, WHITE, *Edge)
    for tile in marks.mines.difference(board.find(Tile.FLAG)):
        bars.draw(tile, style.mine, MAGENTA, WHITE, *Edge)
    for tile in marks.safe:
        bars.draw(tile, style.dig, BLUE, WHITE, *Edge)
    if marks.guess:
        bars.draw(marks.guess, style.dig, YELLOW, BLACK, *Edge)
    return picture


def tile_region(grid: Grid, tile: Position) -> Region:
    column, row = tile
    left, right = (round(grid.left + it * grid.pitch) for it in (column, column + 1))
    top, bottom = (round(grid.top + it * grid.pitch) for it in (row, row + 1))
    return Region(left, top, right - left, bottom - top)


class _Bars:
    def __init__(self, picture: Image.Image, grid: Grid) -> None:
        self._draw, self._grid = ImageDraw.Draw(picture), grid

    def draw(self, tile: Position, shape: _Shape, colour: str, lining: str, *sides: Edge) -> None:
        """The lining makes a bar show in any theme."""
        region, pitch = tile_region(self._grid, tile), self._grid.pitch
        near, far = shape.depth
        inset, depth = round(near * pitch), max(1, int((far - near) * pitch))
        lined = max(1, depth // 4) if depth >= _THINNEST_LINED else 0
        for ink, thickness in (lining, depth), (colour, depth - lined):
            for side in sides:
                for stretch in shape.stretches:
                    bar = _bar(region, side, stretch, inset, thickness)
                    self._draw.rectangle((bar.left, bar.top, bar.right - 1, bar.bottom - 1), ink)


def _bar(tile: Region, side: Edge, stretch: _Span, inset: int, thickness: int) -> Region:
    if side in (Edge.TOP, Edge.BOTTOM):
        start, end = (tile.left + round(share * tile.width) for share in stretch)
        top = tile.top + inset if side is Edge.TOP else tile.bottom - inset - thickness
        return Region(start, top, end - start, thickness)
    start, end = (tile.top + round(share * tile.height) for share in stretch)
    left = tile.left + inset if side is Edge.LEFT else tile.right - inset - thickness
    return Region(left, start, thickness, end - start)
