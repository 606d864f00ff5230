"""Reads every tile of one picture, with no earlier frame to go by."""

from dataclasses import replace

import numpy as np

from bot.board import Board, Edge, State, Tile
from bot.vision.google.by_colour import ColourReading, count_loose_flags, read_by_colour
from bot.vision.google.by_shape import learn_digits, read_by_shape
from bot.vision.google.counter import read_counter
from bot.vision.google.ending import ending_in_picture, only_mines_are_left
from bot.vision.google.field_samples import FieldSamples
from bot.vision.google.sampler import Sampler
from bot.vision.google.totals import with_total
from bot.vision.google.tutorial import find_tutorial
from bot.vision.tile_masks import UNREAD, count_around, counted_total, to_board
from calibration.google.calibrated import GoogleCalibration
from calibration.google.palette import Palette
from calibration.pixels import Mask, Pixels
from calibration.unmarking import unmarked

_DEEP_WATER = 0.95  # The share of the way from dirt to water at which a digit has faded.


class PictureReading:
    """Gives `board`, `state`, `obscured`, and `calibration` with what the digits taught it."""

    def __init__(
        self,
        pixels: Pixels,
        calibration: GoogleCalibration,
        cut_edges: frozenset[Edge] = frozenset(),
    ) -> None:
        grid, self._cut_edges = calibration.grid, cut_edges
        pixels = unmarked(pixels, grid)
        self._pixels, self._sampler = pixels, Sampler(grid, pixels.shape)
        self._shape = grid.rows, grid.columns
        self._samples = FieldSamples(pixels, grid, calibration.palette)
        self._visible = ~calibration.behind_card()

        palette = self._read_tiles(calibration.palette)
        unexplained = ~self._covered & ~(self._flagged & self._samples.grass)
        tutorial = find_tutorial(pixels, calibration, self._sampler, unexplained, self._numbers > 0)
        if tutorial.any():
            self._opened[:], self._numbers[:] = False, UNREAD
            self._covered |= tutorial
            self._flagged &= ~tutorial
            # In a dark theme, the palette has taken the tutorial picture for dirt.
            palette = calibration.palette
            palette = replace(palette, guessed=palette.guessed or not palette.noiseless)
        self.calibration = replace(calibration, palette=palette)

        header = None if cut_edges or calibration.card else calibration.header
        self._counter = read_counter(pixels, header, palette) if header else None
        self.state = self._state()
        other = self._samples.not_ground & ~self._covered & ~self._flagged
        self.obscured: Mask = (self._samples.flat | other) & ~tutorial & (not self.state.is_over)
        board = self._flooded_board() if self._is_under_water() else self._board()
        self.board = replace(board, cut_edges=cut_edges) if cut_edges else self._with_total(board)

    def _with_total(self, board: Board) -> Board:
        marks = np.frombuffer("".join(board.lines).encode(), dtype=np.uint8).reshape(self._shape)
        unread = marks == ord(Tile.UNKNOWN.value)
        # Bare dirt holds no flag, even if its digit is unreadable.
        doubtful = (unread & ~(self._opened & self._in_view)) | self.obscured
        flags = np.flatnonzero(marks == ord(Tile.FLAG.value))
        loose = count_loose_flags(self._pixels, flags, self._sampler, self.calibration.palette)
        return with_total(board, self.state, self._counter, int(np.count_nonzero(doubtful)), loose)

    def _read_tiles(self, palette: Palette) -> Palette:
        seen = self._read_by_colour(palette)
        self._opened = seen.opened.reshape(self._shape) & self._visible & ~self._samples.mines
        self._numbers = np.full(self._shape, UNREAD, dtype=np.int8)
        if len(tiles := np.flatnonzero(self._opened & ~self._samples.not_ground)):
            before, palette = palette, learn_digits(self._pixels, tiles, self._sampler, palette)
            self._numbers.flat[tiles] = read_by_shape(self._pixels, tiles, self._sampler, palette)
            seen = seen if palette.flag == before.flag else self._read_by_colour(palette)
        self._covered, self._flagged, self._flagpoles, self._in_view = (
            mask.reshape(self._shape) & self._visible
            for mask in (seen.grassy, seen.flagged, seen.flagpole, seen.in_view)
        )
        return palette

    def _read_by_colour(self, palette: Palette) -> ColourReading:
        return read_by_colour(self._pixels, np.arange(self._visible.size), self._sampler, palette)

    def _state(self) -> State:
        flags, grass = int(np.count_nonzero(self._flagged)), self._covered | self._flagged
        total = counted_total(self._counter, flags, grass.size)
        is_cleared = not self._cut_edges and only_mines_are_left(
            self._samples, self._numbers, grass, total
        )
        card = self.calibration.card
        ending = ending_in_picture(
            self._samples, self._opened, self._numbers, card, is_cleared=is_cleared
        )
        return ending or (State.PLAYING if self._opened.any() else State.FRESH)

    def _is_under_water(self) -> bool:
        return self.state is State.WON and bool(self._samples.water().any())

    def _flooded_board(self) -> Board:
        """The digits have faded, and the grass has flowers, some as red as flags."""
        water = self._samples.water(_DEEP_WATER) & self._visible
        flags = self._flagpoles & (self.calibration.card is None)  # By then all have flown off.
        others = {Tile.FLAG: flags, Tile.COVERED: self._samples.grass & self._visible}
        return to_board(np.where(water, 0, UNREAD).astype(np.int8), others, Tile.UNKNOWN)

    def _board(self) -> Board:
        """Settle by the game's rules what flying tiles hide or fake."""
        numbers, around = self._numbers, count_around(~self._opened, self._cut_edges)
        numbers[self._opened & (around == 0) & (numbers == UNREAD)] = 0
        numbers[numbers > around] = UNREAD
        covered = self._covered & (count_around(numbers == 0) == 0)
        if not self.calibration.palette.noiseless:
            beside_grass = count_around(self._covered | self._flagged, self._cut_edges) > 0
            numbers[(numbers == 0) & beside_grass] = UNREAD  # It may be too faint a digit.
        mines = self._samples.mines & self._visible & (self.state is State.LOST)
        others = {Tile.MINE: mines, Tile.FLAG: self._flagged, Tile.COVERED: covered}
        return to_board(numbers, others, Tile.UNKNOWN)
