"""Plays Google Minesweeper by looking at the screen and moving the mouse.

The names here are the whole public API; docs/api.md shows them in use.
"""

from os import PathLike
from pathlib import Path

from bot.board import Board, Position, Tile
from bot.errors import InputError
from bot.solver import Analysis, ImpossibleBoardError, analyse
from calibration.errors import BadFileError, NoBoardError

__version__ = "0.1.0"
__all__ = [
    "Analysis",
    "BadFileError",
    "Board",
    "ImpossibleBoardError",
    "InputError",
    "NoBoardError",
    "Position",
    "Tile",
    "analyse",
    "read_image",
]


def read_image(path: str | PathLike[str]) -> Board:
    """Read the largest board in a screenshot, or a part. Raises BadFileError or NoBoardError."""
    # Imported here, so that a program that only solves never loads Pillow.
    from bot.vision.saved import read_saved
    from calibration.images import load_image

    return read_saved(load_image(Path(path))).shot.board
