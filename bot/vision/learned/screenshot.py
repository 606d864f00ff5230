"""Reads one picture, and refuses it unless the numbers prove that it shows Minesweeper."""

from dataclasses import replace

from bot.board import Edge, Position, State, Tile
from bot.solver.totals import with_total
from bot.vision.learned.grounds import SAME_LOOK
from bot.vision.learned.marks import Marks
from bot.vision.learned.memory import kinds_learned
from bot.vision.learned.naming import Naming, name_tiles
from bot.vision.screenshot import Extent, SeenBoard, notes_on_reading
from bot.vision.tile_masks import count_around, positions
from calibration.errors import (
    HiddenBoardError,
    NoBoardError,
    may_be_cut_off,
    most_useful,
    unproved,
)
from calibration.learned.calibrated import LearnedCalibration
from calibration.learned.locate import find_fields
from calibration.pixels import Pixels, length, middle
from calibration.unmarking import unmarked

_MOST_UNKNOWN = 0.1  # The share of the tiles.
_FEWEST_AROUND_A_BLANK = 3  # Digits, as around a blank in a corner.
_FEWEST_WITHOUT_A_BLANK = 10  # Digits that touch two others.


def read_boards(pixels: Pixels, extent: Extent) -> list[SeenBoard]:
    """The largest first. Raises NoBoardError for none, with the most useful reason."""
    shots, refusals = [], []
    for grid, doubted in find_fields(pixels):
        cut = frozenset(edge for edge, is_cut in zip(Edge, doubted, strict=True) if is_cut)
        try:
            shot = read_board(
                pixels,
                LearnedCalibration(grid),
                frozenset() if extent is Extent.KNOWN_WHOLE else cut,
            )
            if cut and extent is Extent.AS_ON_SCREEN:
                raise may_be_cut_off(grid)
            shots.append(shot)
        except NoBoardError as error:
            refusals.append(error.bare())
    if not shots:
        raise most_useful(refusals).bare()
    return shots


def read_board(
    pixels: Pixels, calibration: LearnedCalibration, cut: frozenset[Edge] = frozenset()
) -> SeenBoard:
    """The reading's calibration has what this picture has taught. Raises NoBoardError."""
    naming = _proved_naming(unmarked(pixels, calibration.grid), calibration, cut)
    state, fatal = _state(naming), _fatal_mine(naming)
    if state is None:
        raise HiddenBoardError(
            "Mines show, so the game is over, but the picture does not prove how it ended. "
            "Start a new game."
        )
    board = naming.marks.board
    return SeenBoard(
        replace(calibration, kinds=kinds_learned(naming, calibration.kinds)),
        with_total(board, state, None, hidden=len(board.find(Tile.UNKNOWN))),
        state,
        notes=notes_on_reading(board, state, ()),
        noisy=True,  # A part of a tile proves nothing.
        fatal=fatal,
    )


def _proved_naming(pixels: Pixels, calibration: LearnedCalibration, cut: frozenset[Edge]) -> Naming:
    naming = name_tiles(pixels, calibration, cut)
    marks = naming.marks
    unknown = marks.where(Tile.UNKNOWN)
    sides = unknown[0], unknown[-1], unknown[:, 0], unknown[:, -1]
    is_named = unknown.mean() <= _MOST_UNKNOWN and all(side.mean() < 0.5 for side in sides)
    has_unopened = marks.where(Tile.COVERED, Tile.FLAG, Tile.MINE).any()
    if is_named and has_unopened and (calibration.kinds or _is_minesweeper(marks)):
        return naming
    if marks.digits.sum() < _FEWEST_AROUND_A_BLANK or (is_named and has_unopened):
        advice = "If it is, open one tile yourself, or more until a patch opens"
        raise unproved(calibration.grid, "too few numbers show that it is Minesweeper", advice)
    raise unproved(calibration.grid, "too many tiles could mean more than one thing")


def _is_minesweeper(marks: Marks) -> bool:
    """A few scattered numbers fit some layout by chance. A wall of them does not."""
    digits = marks.digits
    if marks.where(Tile.UNKNOWN).sum() > digits.sum() / 2:
        return False
    if marks.where(Tile.BLANK).any():
        return bool(digits.sum() >= _FEWEST_AROUND_A_BLANK)
    return bool((digits & (count_around(digits) > 2)).sum() >= _FEWEST_WITHOUT_A_BLANK)


def _state(naming: Naming) -> State | None:
    """None if mines show, but nothing proves a win or a loss."""
    marks = naming.marks
    if marks.where(Tile.MINE).any():
        return State.LOST if marks.where(Tile.COVERED).any() or _fatal_mine(naming) else None
    if marks.where(Tile.COVERED, Tile.FLAG).all():
        return State.FRESH
    is_cleared = (marks.opened | naming.mines & ~marks.where(Tile.UNKNOWN)).all()
    return State.WON if is_cleared and not marks.cut else State.PLAYING


def _fatal_mine(naming: Naming) -> Position | None:
    """The one mine that is on another ground than the rest."""
    mines, grounds = naming.marks.where(Tile.MINE), naming.grounds.of_tiles
    if not mines.any():
        return None
    odd = positions(mines & (length(grounds - middle(grounds[mines])) > 3 * SAME_LOOK))
    return odd[0] if len(odd) == 1 else None
