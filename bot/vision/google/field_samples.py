"""A few pixels of every tile: enough to see hover, things in the way, water and mines."""

from functools import cached_property

import numpy as np

from bot.vision.google.colour_table import ColourKind, colour_kinds
from calibration.geometry import Grid
from calibration.google.grounds import ground_colours, odd_tiles, rim_samples
from calibration.google.palette import Palette, mean_shade
from calibration.pixels import Floats, Mask, Pixels, brightness, length, off_blend, pick, to_rgb

# Counts among the seven samples of a tile's rim.
_FEWEST_NOT_GROUND, _MOST_OF_THE_RIM, _FEWEST_OVEREXPOSED_DIRT = 6, 4, 3
_MOST_FLAT_BY_NOISE = 0.1  # The share of the tiles that compression alone may flatten.

# Shares of white, from least to most. The pointer adds 0.25.
_LIT_WHITE = (0.13, 0.6)
_FLASH_WHITE = (0.33, 0.5)
_NEW_MINE_WHITE = 0.85

# Levels by which a colour may miss. The usual slack grows with the palette's contrast.
_SLACK, _SLACK_BY_CONTRAST = 4, 24
_FLASH_SLACK = 8  # The two shades of grass lie this near to their mean.
_WATER_SLACK, _MINE_SLACK, _DISC_SLACK = 0.8, 1.3, 1.6  # Times the usual slack.

# Places on a mine's disc, as shares of a tile's side. One of them may miss it.
_DISC = np.array([(0.5, 0.5), (0.38, 0.38), (0.62, 0.38), (0.38, 0.62), (0.62, 0.62)])
_DISC_BRIGHTNESS = 0.65  # As a share of the colour around it.


class FieldSamples:
    """One picture of the field. Each mask is [row, column], and worked out when first needed."""

    def __init__(
        self, pixels: Pixels, grid: Grid, palette: Palette, flags: Mask | bool = False
    ) -> None:
        self._may_be_flag = np.asarray(flags)[..., None]
        self._pixels, self._grid, self._palette = pixels, grid, palette
        self._rims = rim_samples(pixels, grid)
        self._kinds = colour_kinds(self._rims, palette)
        self._is_dirt = self._kinds == ColourKind.DIRT
        self._slack = _SLACK + _SLACK_BY_CONTRAST * palette.contrast

    @cached_property
    def not_ground(self) -> Mask:
        """Tiles that are neither grass nor dirt: something is over them, or the game has ended."""
        other = self._kinds < ColourKind.MIXED_GROUND
        not_ground = (other.sum(axis=2) >= _FEWEST_NOT_GROUND) | self.flat
        if self._palette.noiseless:
            # The blurred poles of two flags, one above the other, make a line too.
            not_flag = (self._kinds != ColourKind.FLAG) & ~self._may_be_flag
            not_ground |= _crossed(other & not_flag) | self._wrong_dirt()
        return np.asarray(not_ground)

    @cached_property
    def flat(self) -> Mask:
        """Neighbours that share one colour. Tiles alternate, so a window must lie over these."""
        sides, corner = self._rims[..., :6], self._rims[..., 0]
        plain = (sides == corner[..., None]).all(axis=2)
        across = plain[:, 1:] & plain[:, :-1] & (corner[:, 1:] == corner[:, :-1])
        down = plain[1:] & plain[:-1] & (corner[1:] == corner[:-1])
        flat = _both(across, down)
        return flat & bool(self._palette.noiseless or flat.mean() > _MOST_FLAT_BY_NOISE)

    @cached_property
    def all_grass(self) -> Mask:
        return np.asarray((self._kinds == ColourKind.GRASS).all(axis=2))

    @cached_property
    def grass(self) -> Mask:
        return np.asarray((self._kinds == ColourKind.GRASS).sum(axis=2) >= _MOST_OF_THE_RIM)

    @cached_property
    def dirt(self) -> Mask:
        return np.asarray(self._is_dirt.sum(axis=2) >= _MOST_OF_THE_RIM)

    @cached_property
    def lit(self) -> Mask:
        """Grass that is mixed with white: under the pointer, or flashing."""
        lit = self._whitened_grass(_LIT_WHITE, self._slack)
        if self._palette.gain > 1:  # Overexposed dirt is one of the colours of very pale grass.
            lit &= (self._kinds >= ColourKind.LIT_DIRT).sum(axis=2) < _FEWEST_OVEREXPOSED_DIRT
        return lit

    def paler_than_hover(self) -> Mask:
        """Grass that is paler than the pointer can make it. Only noiseless colours tell."""
        if not (self._palette.noiseless and self._palette.gain == 1 and self.lit.any()):
            return np.zeros_like(self.lit)
        return self._whitened_grass(_FLASH_WHITE, _FLASH_SLACK) & self.all_grass

    def unshaded(self) -> Mask:
        """Tiles in just the lighter shade of grass or of dirt, as nothing darkened can be."""
        grounds = to_rgb(self._palette.grass), to_rgb(self._palette.dirt)
        grass, dirt = (length(self._colours - max(shades, key=np.sum)) for shades in grounds)
        return np.asarray(np.minimum(grass, dirt) < _SLACK)

    def water(self, depth: float = 0.4) -> Mask:
        """Tiles that have turned at least this share of the way from dirt to water."""
        dirt, water = mean_shade(self._palette.dirt), mean_shade(self._palette.water)
        rising = dirt + np.float32(depth) * (water - dirt)
        return (off_blend(self._colours, rising, water) < _WATER_SLACK * self._slack) & ~self.grass

    @cached_property
    def mines(self) -> Mask:
        """Tiles filled with a mine's colour, however faded, around its darker disc."""
        grid, shown = self._grid, np.zeros(self.not_ground.shape, dtype=bool)
        rows, columns = np.nonzero(~self.grass & (self._is_dirt.sum(axis=2) < 2))
        x = grid.left + (columns[:, None] + _DISC[:, 0]) * grid.pitch
        y = grid.top + (rows[:, None] + _DISC[:, 1]) * grid.pitch
        discs, fills = to_rgb(pick(self._pixels, x, y)), self._colours[rows, columns]
        for colour in to_rgb(self._palette.mines):
            palest = self._palette.lit(colour, _NEW_MINE_WHITE)
            filled = off_blend(fills, colour, palest) < _MINE_SLACK * self._slack
            on_disc = length(discs - _DISC_BRIGHTNESS * colour) < _DISC_SLACK * self._slack
            dark = on_disc.sum(axis=1) >= len(_DISC) - 1
            shown[rows[filled & dark], columns[filled & dark]] = True
        return shown

    def _whitened_grass(self, whites: tuple[float, float], slack: float) -> Mask:
        grass = mean_shade(self._palette.grass)
        least, most = (self._palette.lit(grass, white) for white in whites)
        paler = (self._colours - least) @ (most - least) > 0
        return paler & (off_blend(self._colours, least, most) < slack)

    def _wrong_dirt(self) -> Mask:
        """Dirt of its neighbours' shade, which means that the board has moved by a tile."""
        even, odd = brightness(np.array(self._palette.dirt, dtype=np.uint32))
        is_even = (2 * brightness(self._rims) > even + odd) == (even > odd)
        misplaced = self._is_dirt & (is_even == odd_tiles(self._rims.shape[:2])[..., None])
        return np.asarray(misplaced.all(axis=2))

    @cached_property
    def _colours(self) -> Floats:
        return ground_colours(self._rims)


def _crossed(other: Mask) -> Mask:
    """Neighbours that one unbroken line of other samples runs through, as of a tooltip."""
    left, right = other[..., 0:6:2], other[..., 1:6:2]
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
