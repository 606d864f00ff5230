"""Decides which cells of a lattice are the board's, and on which sides that is in doubt."""

from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from calibration.geometry import Grid, Region
from calibration.learned.cuts import MOST_STUBS, SIDES, may_be_cut
from calibration.learned.lattice import borders_of, cells_of, seams_of
from calibration.learned.lines import Lines
from calibration.pixels import Floats, Mask, Pixels, length, middle, pick, to_rgb

FEWEST_TILES = 5  # Along a side. Keypads and sliding puzzles have fewer.

_SAME_COLOUR = 14  # A distance in RGB.
_FAINTEST_INK = 24
_SAMPLES = np.linspace(0.28, 0.72, 7)  # Where a cell is looked at, as shares of its side.
_MOSTLY, _NEARLY_ALL = 0.6, 0.85  # Shares of a line's cells.

_Line = tuple[slice | int, ...]
"""The index of part of a row or column of cells."""


class Field(NamedTuple):
    grid: Grid
    doubted: tuple[bool, ...]
    """For left, top, right and bottom: whether the board may go on beyond that side."""


def boxed_cells(seams: Mask) -> Mask:
    """Those with a seam all round. The end of the picture will do for one."""
    closed = seams.copy()
    closed[:, 0, 0] = closed[0, :, 1] = closed[:, -1, 2] = closed[-1, :, 3] = True
    return np.asarray(closed.all(axis=2) & (seams.sum(axis=2) >= 2))


def grow_field(
    pixels: Pixels, lines: Lines, lattice: Grid, patch: Region
) -> tuple[Grid, tuple[bool, ...], bool]:
    """Add lines to a patch of boxed cells. Also says whether the tiles end in no straight line."""
    # A button beside the board can be boxed by chance, so the outermost lines are judged anew.
    x, y = patch.width > 2, patch.height > 2
    core = Region(patch.left + x, patch.top + y, patch.width - 2 * x, patch.height - 2 * y)
    cells, before = _Cells(pixels, lines, lattice, patch), None
    while core != before:
        before, doubted = core, []
        for side in SIDES:
            sure, possible = cells.lines_beyond(core, side)
            core = _grown(core, side, sure)
            doubted.append(possible > sure)
    grid = cells_of(lattice, core)
    is_cut = tuple(doubted[side] or may_be_cut(pixels, lines, grid, side) for side in SIDES)
    return grid, is_cut, any(cells.is_ragged(core, side) for side in SIDES)


class _Cells:
    """A covered tile is boxed by seams. An opened one may be bare, like the page around it."""

    def __init__(self, pixels: Pixels, lines: Lines, lattice: Grid, patch: Region) -> None:
        self._seams = seams_of(lines, lattice)
        self._boxed = boxed_cells(self._seams)
        self._pixels, self._lattice = pixels, lattice
        self._numbers = self._numbers_around(patch)

    def _numbers_around(self, patch: Region) -> Mask:
        """A small patch may hold only covered tiles. Those beside it show the opened ground."""
        ring = np.zeros_like(self._boxed)
        if min(patch.width, patch.height) < FEWEST_TILES:
            ring[patch.grown(1).clipped(Region(0, 0, *ring.shape[::-1])).slices] = True
            ring &= ~self._boxed & ~self._plain
            colours = self._colours[ring]
            alike = (length(colours[:, None] - colours) < _SAME_COLOUR).sum(axis=1)
            ring[ring] = alike > max(2, len(colours) / 2)
        return ring

    @cached_property
    def _faces(self) -> Floats:
        """Most boards are boxed throughout, and never need this."""
        x, y = (
            np.ravel(borders[:-1, None] + (borders[1] - borders[0]) * _SAMPLES)
            for borders in borders_of(self._lattice)
        )
        rows, columns = self._boxed.shape
        faces = pick(self._pixels, x, y[:, None]).reshape(rows, len(_SAMPLES), columns, -1)
        return to_rgb(faces.swapaxes(1, 2).reshape(rows, columns, -1))

    @cached_property
    def _colours(self) -> Floats:
        """Of the outermost samples, which a glyph mostly leaves free."""
        is_outer = np.pad(np.zeros((len(_SAMPLES) - 2,) * 2, dtype=bool), 1, constant_values=True)
        return middle(self._faces[:, :, is_outer.ravel()], axis=2)

    @cached_property
    def _plain(self) -> Mask:
        return np.asarray(length(self._faces - self._colours[:, :, None]).max(2) < _FAINTEST_INK)

    def lines_beyond(self, core: Region, side: int) -> tuple[int, int]:
        """How many further lines are surely the board's, and how many may be."""
        sure = possible = 0
        for last, line in self._pairs_of_lines(core, side):
            boxed = self._boxed[line]
            if boxed.mean() < _MOSTLY and (
                not self._has_bare_tiles(core, line) or self._ends(last, line, side)
            ):
                break
            possible += 1
            # Bare blanks count only on the way to a covered tile, to its numbers or to a frame.
            if (
                boxed.any()
                or (self._boxed[last].any() and not self._plain[line].all())
                or self._is_framed(line, side)
            ):
                sure = possible
        return sure, possible

    def is_ragged(self, core: Region, side: int) -> bool:
        """Whether the next line has many seams, or many glyphs on an opened ground."""
        if (beyond := next(self._pairs_of_lines(core, side), None)) is None:
            return False
        line, along = beyond[1], 1 - side % 2
        if self._seams[line][:, along::2].all(axis=1).mean() > MOST_STUBS:
            return True
        return self._has_bare_tiles(core, line) and (~self._plain[line]).mean() > MOST_STUBS

    def _pairs_of_lines(self, core: Region, side: int) -> Iterator[tuple[_Line, _Line]]:
        """Going outward, the index of each line of cells with that of the line before it."""
        axis, step = 1 - side % 2, 1 if side >= 2 else -1
        span, along = core.slices[axis], core.slices[1 - axis]
        for at in count(span.stop if step > 0 else span.start - 1, step):
            if not 0 <= at < self._boxed.shape[axis]:
                return
            yield ((along, at - step), (along, at)) if axis else ((at - step, along), (at, along))

    def _has_bare_tiles(self, core: Region, line: _Line) -> bool:
        """Whether the cells of this line that are not boxed have the colour of opened tiles."""
        is_bare = self._numbers.copy()
        is_bare[core.slices] = ~self._boxed[core.slices]
        if not is_bare.any():
            return False
        grounds = np.unique(self._colours[is_bare].round(), axis=0)
        is_ground = (length(self._colours[line][:, None] - grounds) < _SAME_COLOUR).any(axis=1)
        return bool((self._boxed[line] | is_ground).mean() >= _NEARLY_ALL)

    def _ends(self, last: _Line, line: _Line, side: int) -> bool:
        """Whether a frame parts the two lines, or the outer would put a blank by a covered tile."""
        differs = length(self._colours[line] - self._colours[last]) > _SAME_COLOUR
        is_covered = self._boxed[last] & self._plain[last] & differs
        is_blank = ~self._boxed[line] & self._plain[line]
        is_parted = (
            is_blank.mean() > _MOSTLY
            and self._seams[last][:, side].all()
            and self._plain[last].any()
        )
        return bool(is_parted or (is_covered & is_blank).sum() > is_covered.sum() / 2)

    def _is_framed(self, line: _Line, side: int) -> bool:
        seams, along = self._seams[line], 1 - side % 2
        return bool(seams[:, side].all() and seams[0, along] and seams[-1, along + 2])


def _grown(cells: Region, side: int, lines: int) -> Region:
    left, top, right, bottom = (lines * (side == it) for it in SIDES)
    return Region(
        cells.left - left, cells.top - top, cells.width + left + right, cells.height + top + bottom
    )
