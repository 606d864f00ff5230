"""What can go wrong in calibration. Each message names the cause, then the next step."""

import sys
from collections.abc import Iterable

from calibration.geometry import Grid
from calibration.program import PROGRAM

_ZOOM_KEY = "Cmd" if sys.platform == "darwin" else "Ctrl"
_GOOGLE = "Google's is at https://www.google.com/fbx?fbx=minesweeper"
_AS_TEXT = "`hint` also takes a board that is typed as text."
NO_BOARD = (
    f"No Minesweeper board is in view. {_GOOGLE} and can be read from 12 pixels a tile; the "
    f"classic one, and most others, from 16. Show the whole game, and try again. {_AS_TEXT}"
)


class NoBoardError(Exception):
    """There is no whole board to read or to play."""

    @property
    def saw_nothing(self) -> bool:
        """Any other refusal has seen something, and names a cause."""
        return str(self) == NO_BOARD

    def bare(self) -> "NoBoardError":
        """A copy to keep. The traceback would keep large pictures alive."""
        return type(self)(*self.args)


class HiddenBoardError(NoBoardError):
    """A board is there, but part of it is cut off or covered."""


class BadFileError(ValueError):
    """An image or a profile cannot be read or written."""


def most_useful(refusals: Iterable[NoBoardError]) -> NoBoardError:
    """That of a look which saw part of a board, or else of the first that saw anything."""
    return max(
        refusals,
        key=lambda it: (isinstance(it, HiddenBoardError), not it.saw_nothing),
        default=NoBoardError(NO_BOARD),
    )


def unproved(
    grid: Grid, reason: str, advice: str = "Show the whole game, sharp and with nothing over it"
) -> NoBoardError:
    return NoBoardError(
        f"No Minesweeper board is in view, unless it is the grid of {grid.columns} x {grid.rows} "
        f"tiles. There, {reason}. {advice}. {_AS_TEXT} {_GOOGLE}"
    )


def cut_off(grid: Grid) -> HiddenBoardError:
    return HiddenBoardError(
        f"The board is partly cut off or covered: only {grid.columns} x {grid.rows} tiles show. "
        f"Zoom out with {_ZOOM_KEY} and minus, scroll, or move windows until all of it is in view."
    )


def may_be_cut_off(
    grid: Grid, remedy: str = f"run `{PROGRAM} calibrate --manual` before `play`"
) -> HiddenBoardError:
    return HiddenBoardError(f"{cut_off(grid)} If that is all of it, {remedy}.")
