"""A few pixels of every tile: enough to see hover, things in the way, and how a game ended."""

from functools import cached_property, lru_cache

import numpy as np

from bot.board import State
from bot.vision.google.colour_table import ColourKind, colour_kinds
from calibration.geometry import Grid
from calibration.google.grounds import ground_colours, rim_samples
from calibration.google.palette import Palette, mean_shade
from calibration.pixels import Floats, Mask, Pixels, brightness, length, off_blend, pick, to_rgb

_DISC = np.array([(0.5, 0.5), (0.38, 0.38), (0.62, 0.38), (0.38, 0.62), (0.62, 0.62)])
_FLASH_WHITE = (0.33, 0.5)  # The share of white early in the flash. The pointer adds only 0.25.
_FLASH_SLACK = 8  # Levels of colour: the two shades of grass lie this near to their mean.


class FieldSamples:
    """One picture of the field. Each mask is [row, column], and worked out when first needed."""

    def __init__(self, pixels: Pixels, grid: Grid, palette: Palette) -> None:
        self._pixels, self._grid, self._palette = pixels, grid, palette
        self._rims = rim_samples(pixels, grid)
        self._kinds = colour_kinds(self._rims, palette)
        self._is_dirt = self._kinds == ColourKind.DIRT
        self._slack = 4 + 24 * palette.contrast

    @cached_property
    def not_ground(self) -> Mask:
        """Tiles that are neither grass nor dirt: something is over them, or the game is."""
        strange = self._kinds < ColourKind.MIXED_GROUND
        not_ground = (strange.sum(axis=2) >= 6) | self.flat
        if self._palette.noiseless:
            not_ground |= _crossed(strange & (self._kinds != ColourKind.FLAG)) | self._wrong_dirt()
        return np.asarray(not_ground)

    @cached_property
    def flat(self) -> Mask:
        """Neighbours of one and the same colour: a window, even if that colour is the game's."""
        sides, corner = self._rims[..., :6], self._rims[..., 0]
        plain = (sides == corner[..., None]).all(axis=2)
        across = plain[:, 1:] & plain[:, :-1] & (corner[:, 1:] == corner[:, :-1])
        down = plain[1:] & plain[:-1] & (corner[1:] == corner[:-1])
        flat = _both(across, down)
        # Compression flattens a few tiles too.
        return flat & bool(self._palette.noiseless or flat.mean() > 0.1)

    @cached_property
    def all_grass(self) -> Mask:
        return np.asarray((self._kinds == ColourKind.GRASS).all(axis=2))

    @cached_property
    def grass(self) -> Mask:
        return np.asarray((self._kinds == ColourKind.GRASS).sum(axis=2) >= 4)

    @cached_property
    def lit(self) -> Mask:
        """Grass that is mixed with white: under the pointer, or flashing."""
        grass = mean_shade(self._palette.grass)
        least, most = self._palette.lit(grass, 0.13), self._palette.lit(grass, 0.6)
        paler = (self._colours - least) @ (most - least) > 0
        lit = paler & (off_blend(self._colours, least, most) < self._slack)
        if self._palette.gain > 1:  # Overexposed dirt is one of the colours of very pale grass.
            lit &= (self._kinds >= ColourKind.LIT_DIRT).sum(axis=2) < 3
        return lit

    def flashing(self) -> Mask:
        """Grass that is paler than the pointer can make it. One such tile proves a win.

        Only exact colours tell the two apart.
        """
        if not (self._palette.noiseless and self._palette.gain == 1 and self.lit.any()):
            return np.zeros_like(self.lit)
        grass = mean_shade(self._palette.grass)
        least, most = (self._palette.lit(grass, white) for white in _FLASH_WHITE)
        paler = (self._colours - least) @ (most - least) > 0
        return paler & (off_blend(self._colours, least, most) < _FLASH_SLACK) & self.all_grass

    def water(self, depth: float = 0.4) -> Mask:
        """Tiles that have turned at least this far from dirt to water."""
        dirt, water = mean_shade(self._palette.dirt), mean_shade(self._palette.water)
        rising = dirt + np.float32(depth) * (water - dirt)
        return (off_blend(self._colours, rising, water) < 0.8 * self._slack) & ~self.grass

    @cached_property
    def mines(self) -> Mask:
        """Tiles filled with a mine's colour, however faded, around its darker disc."""
        grid, shown = self._grid, np.zeros(self.not_ground.shape, dtype=bool)
        rows, columns = np.nonzero(~self.grass & (self._is_dirt.sum(axis=2) < 2))
        x = grid.left + (columns[:, None] + _DISC[:, 0]) * grid.pitch
        y = grid.top + (rows[:, None] + _DISC[:, 1]) * grid.pitch
        discs, fills = to_rgb(pick(self._pixels, x, y)), self._colours[rows, columns]
        for colour in to_rgb(self._palette.mines):
            filled = off_blend(fills, colour, self._palette.lit(colour, 0.85)) < 1.3 * self._slack
            dark = (length(discs - 0.65 * colour) < 1.6 * self._slack).sum(axis=1) >= 4
            shown[rows[filled & dark], columns[filled & dark]] = True
        return shown

    def ending(self, opened: Mask) -> State | None:
        """How the game has ended, if the field shows that, given the tiles known to be open."""
        if self._is_flashing(opened):
            return State.WON
        if not self.not_ground.any():
            return None
        if self._is_flooded():
            return State.WON
        return State.LOST if self.mines.any() else None

    def _wrong_dirt(self) -> Mask:
        """Dirt of the other shade: the board has slipped under the grid."""
        even, odd = brightness(np.array(self._palette.dirt, dtype=np.uint32))
        is_even = (2 * brightness(self._rims) > even + odd) == (even > odd)
        misplaced = self._is_dirt & (is_even == _odd_tiles(self._rims.shape[:2]))
        return np.asarray(misplaced.all(axis=2))

    def _is_flashing(self, opened: Mask) -> bool:
        if (
            np.count_nonzero(self.lit) < max(2, 0.35 * np.count_nonzero(~opened))
            or not opened.any()
        ):
            return False
        rows, columns = np.nonzero(self.lit)
        # A held chord lights up to three by three tiles.
        return bool(max(np.ptp(rows), np.ptp(columns)) > 2 and (self.lit & opened).mean() < 0.02)

    def _is_flooded(self) -> bool:
        """Water comes from the top, is chequered, and leaves the grass. A blue window is not so."""
        water = self.water()
        if 2 * np.count_nonzero(water & self.flat) > np.count_nonzero(water):
            return False
        top = int(np.argmax((~self.grass).any(axis=1)))
        from_top = water[top].sum() >= 2 and (water[top] | self.grass[top]).mean() > 0.85
        if not from_top and water.sum() <= 0.6 * np.count_nonzero(~self.grass):
            return False
        rows, columns = np.nonzero(water)
        islands = self.grass[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
        return bool(islands.any() and np.ptp(columns) > 0.7 * self._grid.columns)

    @cached_property
    def _colours(self) -> Floats:
        return ground_colours(self._rims)


def _crossed(strange: Mask) -> Mask:
    """Neighbours that one unbroken line of strange samples runs through, as of a tooltip."""
    left, right = strange[..., 0:6:2], strange[..., 1:6:2]
    rows, columns = left & right, np.stack([left.all(axis=2), right.all(axis=2)], axis=2)
    across, down = rows[:, 1:] & rows[:, :-1], columns[1:] & columns[:-1]
    return _both(across.sum(axis=2) > 0, down.sum(axis=2) > 0)


def _both(across: Mask, down: Mask) -> Mask:
    """Both tiles of each pair that lies side by side, or one above the other."""
    tiles = np.zeros((len(across), down.shape[1]), dtype=bool)
    tiles[:, 1:] |= across
    tiles[:, :-1] |= across
    tiles[1:] |= down
    tiles[:-1] |= down
    return tiles


@lru_cache(maxsize=1)
def _odd_tiles(shape: tuple[int, ...]) -> Mask:
    """Where column + row is odd: [row, column, 1]."""
    return np.asarray(np.indices(shape).sum(axis=0)[..., None] % 2 == 1)
