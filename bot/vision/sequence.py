"""Follows screenshots that may show one game in motion, or different games."""

from dataclasses import replace

import numpy as np

from bot.board import Board, State, Tile
from bot.vision.saved import read_saved
from bot.vision.screenshot import Screenshot
from bot.vision.tracker import Tracker
from calibration.errors import NoBoardError
from calibration.pixels import Pixels


class Sequence:
    """`board` and `state` are what is known so far, and None until a board has been seen."""

    def __init__(self) -> None:
        self.board: Board | None = None
        self.state: State | None = None
        self._first: Screenshot | None = None
        self._tracker: Tracker | None = None
        self._shape: tuple[int, ...] = ()

    def see(self, pixels: Pixels) -> bool:
        """Take in a picture, and say whether it shows a board. One without changes nothing."""
        try:
            reading = read_saved(pixels)
        except NoBoardError:
            return False
        shot, pixels = reading.shot, reading.pixels
        if self._first is None or self._tracker is None or not self._goes_on(shot, pixels):
            self._first, self._tracker = shot, Tracker(shot.calibration, pixels.shape)
            self.board, self._shape = shot.board, pixels.shape
        elif self._first.calibration.palette.guessed:
            # Keep the place, which was found before the shake, and take the better colours.
            calibration = replace(self._first.calibration, palette=shot.calibration.palette)
            self._first = replace(shot, calibration=calibration)
            self._tracker = Tracker(calibration, pixels.shape)
        self.state = shot.state
        if shot.state is State.PLAYING and not shot.board.cut_edges:
            self._tracker.adopt(shot.board)
            # A glimpse of a few pixels proves little in a picture that was compressed.
            if shot.calibration.palette.exact and not shot.obscured:
                self._tracker.see(np.ascontiguousarray(pixels))
            self.board = replace(_surer(self.board, shot.board), lines=self._tracker.board().lines)
        elif shot.state is State.LOST and self.board:
            self.board = _with_mines(self.board, shot.board)
        return True

    def _goes_on(self, shot: Screenshot, pixels: Pixels) -> bool:
        """Whether this can be a later picture of the game so far."""
        assert self._first and self.board and self.state
        was, now = self._first.calibration.grid, shot.calibration.grid
        moved = max(abs(a - b) for a, b in zip(was.field, now.field, strict=True))
        if pixels.shape != self._shape or moved > 0.25 * was.pitch:
            return False
        if (was.columns, was.rows) != (now.columns, now.rows):
            return False
        if self.board.cut_edges or shot.board.cut_edges:
            return False  # Two crops of one size may show different places.
        if self.state.is_over or shot.state is State.FRESH:
            return shot.state is self.state and shot.state.is_over
        read = [
            (tile, shot.board[at]) for at, tile in self.board.tiles() if tile.number is not None
        ]
        changed = any(new.number is not None and new is not old for old, new in read)
        grown_over = sum(new in (Tile.COVERED, Tile.FLAG) for _, new in read) > 0.5 * len(read)
        return shot.state is State.WON or not (changed or grown_over)


def _surer(known: Board | None, shown: Board) -> Board:
    """The board whose total is better founded. Flying tiles can hide flags for a moment."""
    if known is None or (shown.total and shown.total.is_certain):
        return shown
    is_certain = known.total is not None and known.total.is_certain
    return known if is_certain or known.custom else shown


def _with_mines(known: Board, shown: Board) -> Board:
    return replace(
        known,
        lines=tuple(
            "".join(new if new == Tile.MINE.value else old for old, new in zip(*rows, strict=True))
            for rows in zip(known.lines, shown.lines, strict=True)
        ),
    )
