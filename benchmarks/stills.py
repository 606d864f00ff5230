"""What the practice game shows of a board at rest."""

import random
from typing import NamedTuple

from bot.board import Board, Level, Tile
from bot.errors import InputError
from bot.practice.paint.looks import Style
from bot.practice.paint.painter import Painter, grid_at
from bot.practice.paint.scene import Scene
from calibration.geometry import Grid, Region
from calibration.pixels import Pixels


class PaintedBoard(NamedTuple):
    pixels: Pixels
    grid: Grid


def screenshot(board: Board, level: Level, style: Style, margin: int = 0) -> PaintedBoard:
    """The board at rest, under its header, with a margin of page all round."""
    if (board.columns, board.rows) != (level.columns, level.rows):
        raise InputError(f"The board does not fit {level}. Give a level of its size.")
    if board.find(Tile.UNKNOWN):
        raise InputError("An unknown tile has no look. Give a board with no '?' in it.")
    long_ago = -60.0
    scene = Scene(level, style.theme, random.Random(0), long_ago)
    scene.first_press = long_ago
    scene.show(dict(board.tiles()), long_ago)
    grid = grid_at(level, style.scale, (margin, margin))
    view = Region(-margin, -margin, grid.field.right + margin, grid.field.bottom + margin)
    return PaintedBoard(Painter(scene, style).paint(view, 0), grid)
