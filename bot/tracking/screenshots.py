"""Follows screenshots that may show one game in motion, or different games."""

from dataclasses import replace

import numpy as np

from bot.board import Board, Position, State, Tile
from bot.looks import LOOKS
from bot.looks.asking import look_and_reading
from bot.looks.look import AnyLook
from bot.solver.totals import with_surer_total
from bot.tracking.same_game import KnownGame, continuity
from bot.vision.observation import Reader, View
from bot.vision.screenshot import Extent, SeenBoard
from calibration.errors import NoBoardError
from calibration.geometry import Grid
from calibration.pixels import Frame, Pixels

_MOST_SHIFT = 0.25  # Tiles by which an animation may move the field.


class ScreenshotSequence:
    """`board` and `state` are what is known so far, and None until a board has been seen."""

    def __init__(self, looks: tuple[AnyLook, ...] = LOOKS) -> None:
        self.board: Board | None = None
        self.state: State | None = None
        self._looks = looks
        self._grid: Grid | None = None
        """Where the game's first picture has the tiles. A later one may be shaking."""
        self._shape: tuple[int, ...] = ()
        self._opened: dict[Position, Tile] = {}
        """The number on each tile that is known to be open, or UNKNOWN."""
        self._reader: Reader | None = None

    def see(self, pixels: Pixels) -> bool:
        """Take in a picture, and say whether it shows a board. One without changes nothing."""
        try:
            look, reading = look_and_reading(pixels, 1, Extent.ANY, self._looks)
        except NoBoardError:
            return False
        shot, shape = reading.shot, reading.pixels.shape
        known = KnownGame(self.board, self.state) if self.board and self.state else None
        if not (self.board and known and continuity(known, shot).is_same_game):
            self.board, self._opened, self._grid = shot.board, {}, None
        elif known.state.is_over:
            shot = replace(shot, state=known.state)
        is_fresh = shot.state is State.FRESH
        if is_fresh or not self._grid or self._has_moved(shot.calibration.grid, shape):
            self._grid, self._shape, self._reader = shot.calibration.grid, shape, None
        self.state = shot.state
        if shot.state is State.PLAYING and not shot.board.cut_edges:
            shot = replace(shot, calibration=replace(shot.calibration, grid=self._grid))
            lines = self._add(look, shot, np.ascontiguousarray(reading.pixels))
            self.board = replace(with_surer_total(self.board, shot.board), lines=lines)
        elif shot.state is State.LOST:
            self.board = _with_mines(self.board, shot.board)
        return True

    def _add(self, look: AnyLook, shot: SeenBoard, pixels: Pixels) -> tuple[str, ...]:
        """Keep what a picture proves, and return the lines of the board as it is now known."""
        board, flags = shot.board, set(shot.board.find(Tile.FLAG))
        read = {at: tile for at, tile in board.tiles() if tile.number is not None}
        if any(self._opened.get(at, tile) not in (tile, Tile.UNKNOWN) for at, tile in read.items()):
            self._opened, self._reader = {}, None  # One of the two is misread, so trust no older.
        self._opened |= read
        if not shot.noisy and not shot.obscured:
            # The reader of live play needs only a few pixels of a tile that an animation hides.
            frame = Frame(pixels, 0)
            self._reader = self._reader or look.follow(
                shot.calibration, frame, fresh=False, menu_open=False
            )
            seen = self._reader.read(frame)
            for at in (*seen.opened, *seen.numbers):
                if self._opened.get(at, Tile.UNKNOWN) is Tile.UNKNOWN:
                    number = seen.numbers.get(at)
                    self._opened[at] = Tile.UNKNOWN if number is None else Tile.showing(number)
            if seen.view is View.CLEAR:
                flags = set(seen.flags)
            else:
                self._reader = None  # The next picture gets one that has not lost the board.
        tiles = dict.fromkeys(flags, Tile.FLAG) | self._opened
        return tuple(
            "".join(tiles.get((column, row), Tile.COVERED).value for column in range(board.columns))
            for row in range(board.rows)
        )

    def _has_moved(self, grid: Grid, shape: tuple[int, ...]) -> bool:
        assert self._grid
        shift = max(abs(a - b) for a, b in zip(self._grid.field, grid.field, strict=True))
        return shape != self._shape or shift > _MOST_SHIFT * grid.pitch


def _with_mines(known: Board, shown: Board) -> Board:
    return replace(
        known,
        lines=tuple(
            "".join(new if new == Tile.MINE.value else old for old, new in zip(*rows, strict=True))
            for rows in zip(known.lines, shown.lines, strict=True)
        ),
    )
