"""Follows one game through its frames. What a frame has proved stays, whatever flies over it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from bot.board import Board, Position, Tile
from bot.vision.google.by_colour import read_by_colour
from bot.vision.google.by_exclusion import read_by_exclusion
from bot.vision.google.by_shape import read_by_shape
from bot.vision.google.colour_table import ColourKind, colour_kinds
from bot.vision.google.field_samples import FieldSamples
from bot.vision.google.sampler import Indices, Sampler
from bot.vision.tile_masks import UNREAD, Numbers, count_around, positions
from calibration.google.calibrated import GoogleCalibration
from calibration.pixels import Mask, Pixels

_FEWEST_TO_COMPARE = 4  # Read tiles. A flying tile could hide most of fewer.
_MOST_READ_AGAIN = 24  # Tiles a frame, to notice a game that was replaced between two frames.
_FEWEST_DIFFERING = 3  # Confetti can fake a digit or two.

# Along a tile's side. The first is what Hard has at 100%, so a dense screen costs no more.
_MOST_SAMPLES, _FLAG_SAMPLES = 18, 5


@dataclass(frozen=True)
class NewlyRead:
    """What one frame proved for the first time."""

    opened: list[Position] = field(default_factory=list)
    numbers: dict[Position, int] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.opened or self.numbers)


class Tracker:
    """The masks are [row, column]."""

    def __init__(self, calibration: GoogleCalibration, shape: tuple[int, ...]) -> None:
        grid = calibration.grid
        self._palette = calibration.palette
        self._sampler = Sampler(grid, shape, _MOST_SAMPLES)
        self._sparse = Sampler(grid, shape, _FLAG_SAMPLES)
        self.numbers = np.full((grid.rows, grid.columns), UNREAD, dtype=np.int8)
        self.opened: Mask = np.zeros(self.numbers.shape, dtype=bool)
        self.flagged: Mask = np.zeros(self.numbers.shape, dtype=bool)
        """As of the last frame: flags come and go."""
        self._confirmed: set[Position] = set()

    def see(self, pixels: Pixels, skip: Mask | bool = False) -> NewlyRead:
        """Read the tiles that are still unknown."""
        tiles = np.flatnonzero((self.numbers == UNREAD) & ~(self._still_flagged(pixels) | skip))
        seen = read_by_colour(pixels, tiles, self._sampler, self._palette)
        opened = self.opened.flat[tiles] | seen.opened
        if self._palette.gain > 1 and self._would_open_a_mine(tiles[opened]):
            return NewlyRead()
        # A digit's colour with no dirt near it is confetti.
        numbers = np.where(opened, seen.numbers, UNREAD)
        if self._palette.noiseless and (inked := opened & seen.inked & (numbers == UNREAD)).any():
            windows = self._sampler.windows(pixels, tiles[inked])
            most = self._closed_around(tiles[opened]).flat[tiles[inked]]
            numbers[inked] = read_by_exclusion(windows, most, self._palette)
        if (doubtful := opened & seen.in_view & (numbers == UNREAD)).any():
            numbers[doubtful] = read_by_shape(pixels, tiles[doubtful], self._sampler, self._palette)

        was_open, was_read = self.opened.copy(), self.numbers != UNREAD
        self.opened.flat[tiles], self.numbers.flat[tiles] = opened, numbers
        self.flagged.flat[tiles] = seen.flagged & ~opened
        read = (self.numbers != UNREAD) & ~was_read
        return NewlyRead(
            positions(self.opened & ~was_open),
            dict(zip(positions(read), self.numbers[read].tolist(), strict=True)),
        )

    def _still_flagged(self, pixels: Pixels) -> Mask:
        """Flags are most of the unread tiles, and a few samples tell that one is still up."""
        kinds = colour_kinds(
            self._sparse.windows(pixels, np.flatnonzero(self.flagged)), self._palette
        )
        still = self.flagged.copy()
        has_flag, has_dirt = kinds == ColourKind.FLAG, kinds >= ColourKind.LIT_DIRT
        still[self.flagged] = has_flag.any(axis=(1, 2)) & ~has_dirt.any(axis=(1, 2))
        return still

    def _would_open_a_mine(self, tiles: Indices) -> bool:
        """Overexposed, the grass's flash after a win has the very colour of dirt."""
        return bool((self.numbers > self._closed_around(tiles)).any())

    def _closed_around(self, opening: Indices) -> Numbers:
        """The highest number that each opened tile can show, once these are open too."""
        closed = ~self.opened
        closed.flat[opening] = False
        return count_around(closed)

    def far_from_opened(self, samples: FieldSamples, dug: Mask) -> Mask:
        """Plain grass away from all that is open or dug. It stays so, and need not be read."""
        is_far = count_around(self.opened | dug) == 0
        return np.asarray(samples.all_grass & is_far & ~self.flagged)

    def is_contradicted_by(self, pixels: Pixels, samples: FieldSamples, *, thorough: bool) -> bool:
        """Whether more tiles differ from what was read than flying tiles and confetti explain."""
        read = np.flatnonzero(self.numbers != UNREAD)
        if len(read) < _FEWEST_TO_COMPARE:
            return False
        if 2 * np.count_nonzero(samples.all_grass.flat[read]) > len(read):
            return True
        some = read if thorough else read[:: 1 + len(read) // _MOST_READ_AGAIN]
        now = read_by_colour(pixels, some, self._sampler, self._palette).numbers
        # A digit that fades into the water after a win is read as a blank.
        differing = (now > 0) & (now != self.numbers.flat[some])
        return bool(np.count_nonzero(differing) >= _FEWEST_DIFFERING)

    def confirms(self, pixels: Pixels, wanted: Collection[Position]) -> bool:
        """Whether each of these numbers has been read by shape too, here or in an earlier frame."""
        if left := [tile for tile in wanted if tile not in self._confirmed]:
            tiles = np.array([row * self.numbers.shape[1] + column for column, row in left])
            again = read_by_shape(pixels, tiles, self._sampler, self._palette)
            self._confirmed.update(compress(left, again == self.numbers.flat[tiles]))
        return self._confirmed.issuperset(wanted)

    def disagrees_with(self, board: Board) -> bool:
        """Whether a reading of a picture at rest differs from what has been proved."""
        for (column, row), tile in board.tiles():
            known = self.numbers[row, column]
            if tile.number is not None and known not in (UNREAD, tile.number):
                return True
            if tile in (Tile.COVERED, Tile.FLAG) and self.opened[row, column]:
                return True
        return False
