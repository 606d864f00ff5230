"""Decides which tiles of a lattice are the field."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.geometry import Grid, Point, Region
from calibration.google.colours import FirstGuess
from calibration.google.grounds import Ground, classify, ground_colours, rim_samples
from calibration.google.lattice import Lattice
from calibration.google.levels import TILE_SIZES
from calibration.google.palette import mean_shade
from calibration.pixels import Floats, Pixels, length, pick, to_rgb

_LUMA = np.array([0.25, 0.5, 0.25], dtype=np.float32)
_OVERHANG_PIXELS, _OVERHANG_TILES = 3.5, 0.15  # By the larger, a crop may be too tight.
_GAP_PIXELS, _GAP_TILES = 1.5, 0.03  # Their sum is how far past the field a sliver is sought.
_BARE_GROUND = 0.16  # A place along a tile's side, from 0 to 1, that no digit reaches.

# Shares, in a line of tiles.
_LEAST_COLOURED = 0.45  # Of the visible tiles.
_LEAST_PAIRED = 0.4  # Of the neighbours, that have the same ground.
_MOST_ALTERNATING_IF_PLAIN, _LEAST_ALTERNATING = 0.4, 0.7  # Of those pairs.
_FEWEST_PAIRS = 3


@dataclass(frozen=True)
class FieldFinder:
    """Finds the field among all the tiles of a lattice that lie in the picture."""

    pixels: Pixels
    lattice: Lattice
    guess: FirstGuess
    card: Region | None

    def field_around(self, seed: Point) -> Grid:
        """Grow a rectangle from the four tiles at a corner, a line at a time."""
        height, width = self.pixels.shape
        (x, y), pitch = self.lattice.origin, self.lattice.pitch
        overhang = max(_OVERHANG_PIXELS, _OVERHANG_TILES * pitch)
        first_column, first_row = -int((x + overhang) // pitch), -int((y + overhang) // pitch)
        columns = int((width + overhang - x) // pitch) - first_column
        rows = int((height + overhang - y) // pitch) - first_row
        everything = self.lattice.grid(first_column, first_row, columns, rows)
        kinds, lighter = self._sample(everything, first_column + first_row)

        column = round((seed[0] - everything.left) / pitch)
        row = round((seed[1] - everything.top) / pitch)
        left, right = max(0, column - 1), min(columns, column + 1)
        top, bottom = max(0, row - 1), min(rows, row + 1)
        lines = _Lines(kinds, lighter), _Lines(kinds.T, lighter.T)
        tiles = _spread(Region(left, top, right - left, bottom - top), *lines, by_colour=False)
        tiles = _below_header(tiles, lines[0])
        if tiles[2:] not in TILE_SIZES:
            # Flying tiles can blot out the pattern. Colour alone will do if it gives a level.
            coloured = _spread(tiles, *lines, by_colour=True)
            tiles = coloured if coloured[2:] in TILE_SIZES else tiles
        return self.lattice.grid(first_column + tiles.left, first_row + tiles.top, *tiles[2:])

    def goes_on_beyond(self, grid: Grid) -> bool:
        """Whether a sliver of further tiles shows on some side: the board is cut there."""
        (x, y), pitch = self.lattice.origin, grid.pitch
        parity = round((grid.left - x) / pitch) + round((grid.top - y) / pitch)
        gap = _GAP_PIXELS + _GAP_TILES * pitch
        xs = grid.left + (np.arange(grid.columns) + _BARE_GROUND) * pitch
        ys = grid.top + (np.arange(grid.rows) + _BARE_GROUND) * pitch
        return (
            self._is_checkered(grid.left - gap, ys, parity - 1)
            or self._is_checkered(grid.field.right + gap, ys, parity + grid.columns)
            or self._is_checkered(xs, grid.top - gap, parity - 1)
            or self._is_checkered(xs, grid.field.bottom + gap, parity + grid.rows)
        )

    def _is_checkered(self, x: ArrayLike, y: ArrayLike, parity: int) -> bool:
        height, width = self.pixels.shape
        if np.max(x) < 0 or np.max(y) < 0 or np.min(x) >= width or np.min(y) >= height:
            return False
        colours = to_rgb(pick(self.pixels, x, y))[None]
        kinds = classify(colours, self.guess.palette, flooded=False)
        if (kinds == Ground.OTHER).all():
            return False
        return _Lines(kinds, _lighter(colours, parity)).tally(0, 0, kinds.size).is_checkered

    def _sample(self, grid: Grid, parity: int) -> tuple[NDArray[np.intp], Floats]:
        colours = ground_colours(rim_samples(self.pixels, grid))
        kinds = classify(colours, self.guess.palette, flooded=self.guess.flooded)
        # The tile under the pointer is the lightest, whatever its shade. It stands for neither.
        grass = mean_shade(self.guess.palette.grass)
        is_lit = length(colours - self.guess.palette.lit(grass)) < length(colours - grass)
        if np.count_nonzero(is_lit := is_lit & (kinds == Ground.GRASS)) == 1:
            colours[is_lit] = grass
        if self.card:
            x = grid.left + (np.arange(grid.columns) + 0.5) * grid.pitch
            y = grid.top + (np.arange(grid.rows)[:, None] + 0.5) * grid.pitch
            inside = (self.card.left < x) & (x < self.card.right)
            kinds[inside & (self.card.top < y) & (y < self.card.bottom)] = Ground.BEHIND_CARD
        return kinds, _lighter(colours, parity)


def _spread(tiles: Region, rows: "_Lines", columns: "_Lines", *, by_colour: bool) -> Region:
    """Push out each side of a rectangle of tiles for as long as the next line is field."""
    while True:
        top = rows.reach(tiles.top, -1, tiles.left, tiles.right, by_colour)
        bottom = rows.reach(tiles.bottom - 1, +1, tiles.left, tiles.right, by_colour) + 1
        left = columns.reach(tiles.left, -1, top, bottom, by_colour)
        right = columns.reach(tiles.right - 1, +1, top, bottom, by_colour) + 1
        before, tiles = tiles, Region(left, top, right - left, bottom - top)
        if tiles == before:
            return tiles


def _below_header(tiles: Region, rows: "_Lines") -> Region:
    """A dark header has the colour of dirt, and its icons can hide that it has no pattern."""
    while tiles[2:] not in TILE_SIZES and tiles.height > 2:
        top = rows.tally(tiles.top, tiles.left, tiles.right)
        if top.alternating > 0 or top.coloured == top.visible:
            break
        tiles = tiles._replace(top=tiles.top + 1, height=tiles.height - 1)
    return tiles


def _lighter(colours: Floats, parity: int) -> Floats:
    """Each tile's luma, negated on odd tiles: two neighbours add up to their contrast."""
    rows, columns = colours.shape[:2]
    odd = (np.arange(rows)[:, None] + np.arange(columns) + parity) % 2
    return np.asarray((colours @ _LUMA) * (1 - 2 * odd), dtype=np.float32)


class _Lines:
    """Running totals along rows of tiles, so that judging a stretch of one costs nothing."""

    def __init__(self, kinds: NDArray[np.intp], lighter: Floats) -> None:
        visible = kinds != Ground.BEHIND_CARD
        # Water's two shades swap places as it ripples, so it need not alternate.
        solid = (kinds == Ground.GRASS) | (kinds == Ground.DIRT)
        pairs = solid[:, 1:] & (kinds[:, 1:] == kinds[:, :-1])
        contrast = (lighter[:, 1:] + lighter[:, :-1]) * pairs
        tallies = np.zeros((len(kinds), kinds.shape[1] + 1, 4), dtype=np.int16)
        tallies[:, 1:, 0] = visible
        tallies[:, 1:, 1] = visible & (kinds != Ground.OTHER)
        tallies[:, 2:, 2] = pairs
        tallies[:, 2:, 3] = (contrast > 1).astype(np.int16) - (contrast < -1)
        self._totals = tallies.cumsum(axis=1, dtype=np.int16)

    def tally(self, line: int, start: int, stop: int) -> "_Tally":
        if not 0 <= line < len(self._totals) or stop <= start:
            return _Tally(0, 0, 0, 0)
        first, second, last = self._totals[line, (start, start + 1, stop)].tolist()
        return _Tally(
            last[0] - first[0], last[1] - first[1], last[2] - second[2], last[3] - second[3]
        )

    def reach(self, line: int, direction: int, start: int, stop: int, by_colour: bool) -> int:
        """The last line of the field, going on from this one."""
        while True:
            ahead = self.tally(line + direction, start, stop)
            # Compression can flatten one line, but then the pattern goes on behind it.
            behind = self.tally(line + 2 * direction, start, stop) if ahead.is_plain else ahead
            if not ahead.is_coloured or (ahead.is_plain and not (by_colour or behind.is_checkered)):
                return line
            line += direction


class _Tally(NamedTuple):
    """Counts over a stretch of tiles."""

    visible: int
    coloured: int
    """Tiles in one of the game's grounds."""
    pairs: int
    """Neighbours of the same ground."""
    alternating: int
    """Pairs with the lighter tile where it belongs, less those the other way round."""

    @property
    def is_coloured(self) -> bool:
        return self.coloured > _LEAST_COLOURED * self.visible

    @property
    def is_plain(self) -> bool:
        """Green wallpaper has the colour, but not the pattern."""
        is_paired = self.pairs >= _LEAST_PAIRED * (self.coloured - 1)
        return is_paired and self.alternating < _MOST_ALTERNATING_IF_PLAIN * self.pairs

    @property
    def is_checkered(self) -> bool:
        alternates = self.alternating >= _LEAST_ALTERNATING * self.pairs
        return self.is_coloured and self.pairs >= _FEWEST_PAIRS and alternates
