"""What can go wrong in calibration. Each message names the cause, then the next step."""

import sys

from calibration.geometry import Grid
from calibration.program import PROGRAM

_ZOOM_KEY = "Cmd" if sys.platform == "darwin" else "Ctrl"
NO_BOARD = (
    "No Minesweeper board is in view. Google's is at https://www.google.com/fbx?fbx=minesweeper "
    "and can be read from 12 pixels a tile; the classic one, with grey, bevelled tiles, from 16. "
    "Show the whole game, and try again."
)


class NoBoardError(Exception):
    """There is no whole board to read or to play."""


class HiddenBoardError(NoBoardError):
    """A board is there, but part of it is cut off or covered."""


class BadFileError(ValueError):
    """An image or a profile cannot be read or written."""


def cut_off(grid: Grid) -> HiddenBoardError:
    return HiddenBoardError(
        f"The board is partly cut off or covered: only {grid.columns} x {grid.rows} tiles show. "
        f"Zoom out with {_ZOOM_KEY} and minus, scroll, or move windows until all of it is in view."
    )


def may_be_cut_off(
    grid: Grid, remedy: str = f"run `{PROGRAM} calibrate --manual` before `play`"
) -> HiddenBoardError:
    return HiddenBoardError(f"{cut_off(grid)} If that is all of it, {remedy}.")
