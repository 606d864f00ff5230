"""The overlay's marks, as a picture to lay over the tiles.

A mark keeps to the rim of its tile, and leaves a part of each side free. So the digit, the flag and
the bevel still show, to the user and to the bot. Every pixel is opaque or clear.
"""

from PIL import Image, ImageDraw

from bot.board import Position
from bot.coach.marks import Marks
from bot.coach.pen import BLACK, BLUE, RED, WHITE, YELLOW
from calibration.geometry import Grid, Region

# Shares of a tile's side.
_DEPTH = 0.13
_CORNERS = (0.0, 0.38), (0.62, 1.0)
_MIDDLE = ((0.28, 0.72),)
_UNDERLINE = ((0.15, 0.85),)

_Stretches = tuple[tuple[float, float], ...]
_LEFT, _TOP, _RIGHT, _BOTTOM = _ALL_SIDES = range(4)


def draw_marks(marks: Marks, grid: Grid, size: tuple[int, int]) -> Image.Image:
    picture = Image.new("RGBA", size)
    rims = _Rims(picture, grid)
    if area := marks.area:
        for column in area.columns:
            rims.mark((column, area.rows[0]), _UNDERLINE, BLUE, WHITE, _TOP)
            rims.mark((column, area.rows[-1]), _UNDERLINE, BLUE, WHITE, _BOTTOM)
        for row in area.rows:
            rims.mark((area.columns[0], row), _UNDERLINE, BLUE, WHITE, _LEFT)
            rims.mark((area.columns[-1], row), _UNDERLINE, BLUE, WHITE, _RIGHT)
    for tile in marks.numbers:
        rims.mark(tile, _UNDERLINE, BLACK, WHITE, _BOTTOM)
    for tile in marks.mines:
        rims.mark(tile, _MIDDLE, RED, WHITE, *_ALL_SIDES)
    for tile in marks.safe:
        rims.mark(tile, _CORNERS, BLUE, WHITE, *_ALL_SIDES)
    if marks.guess:
        rims.mark(marks.guess, _CORNERS, BLACK, YELLOW, *_ALL_SIDES)
    return picture


def tile_region(grid: Grid, tile: Position) -> Region:
    column, row = tile
    left, right = (round(grid.left + it * grid.pitch) for it in (column, column + 1))
    top, bottom = (round(grid.top + it * grid.pitch) for it in (row, row + 1))
    return Region(left, top, right - left, bottom - top)


class _Rims:
    def __init__(self, picture: Image.Image, grid: Grid) -> None:
        self._draw, self._grid = ImageDraw.Draw(picture), grid
        self._depth = max(2, int(_DEPTH * grid.pitch))

    def mark(
        self, tile: Position, stretches: _Stretches, colour: str, lining: str, *sides: int
    ) -> None:
        """Bars along some sides of a tile. Their lining makes them show in any theme."""
        region = tile_region(self._grid, tile)
        for ink, depth in (lining, self._depth), (colour, self._depth - max(1, self._depth // 4)):
            for side in sides:
                for stretch in stretches:
                    bar = _bar(region, side, stretch, depth)
                    self._draw.rectangle((bar.left, bar.top, bar.right - 1, bar.bottom - 1), ink)


def _bar(tile: Region, side: int, stretch: tuple[float, float], depth: int) -> Region:
    if side in (_TOP, _BOTTOM):
        start, end = (tile.left + round(share * tile.width) for share in stretch)
        return Region(start, tile.top if side == _TOP else tile.bottom - depth, end - start, depth)
    start, end = (tile.top + round(share * tile.height) for share in stretch)
    return Region(tile.left if side == _LEFT else tile.right - depth, start, depth, end - start)
