"""Reads tiles by counting their pixels of each colour, however little of them shows."""

from dataclasses import dataclass

import numpy as np

from bot.vision.google.colour_table import KINDS, ColourKind, colour_kinds
from bot.vision.google.sampler import Indices, Sampler
from bot.vision.tile_masks import UNREAD, Numbers
from calibration.google.palette import Palette
from calibration.pixels import Mask, Pixels

# The share of a tile's samples that proves each of 1 to 8. The rare high digits need more:
# coloured font smoothing can give a 1 a fringe in the very colour of a 6.
_PROOF = np.array([0.005] * 5 + [0.05] * 3)
_PROOF_IN_NOISE = np.array([0.03] * 5 + [0.08] * 3)

# Other shares of a tile's samples.
_LEAST_DIRT, _LEAST_DIRT_IN_NOISE = 0.01, 0.08  # For an opened tile.
_FLAG_LEAST_RED, _FLAG_LEAST_GRASS, _FLAG_MOST_DIRT = 0.01, 0.3, 0.05
_COVERED_LEAST_GRASS, _COVERED_LEAST_GROUND = 0.6, 0.96
_IN_VIEW_MOST_GRASS = 0.08

_LEAST_MAJORITY = 0.9  # The share of a tile's digit-coloured samples that must agree.
_LEAST_POLE = 0.7  # The share of the rows of samples that a planted flag crosses.

# The middle of a planted flag's red, as a share of the tile from its left and from its top alike.
_FLAG_MIDDLE, _FLAG_SLACK = 0.41, 0.1
_POLE_UP_TO = 0.35  # A share of the tile, from its left.
_LEAST_UPRIGHT = 0.85  # The share of one column of samples that an upright pole fills.


@dataclass(frozen=True)
class ColourReading:
    """What the colours of some tiles prove."""

    numbers: Numbers
    opened: Mask
    flagged: Mask
    flagpole: Mask
    """The red is as tall as a planted flag, and no flower is."""
    grassy: Mask
    """Nothing but grass shows: the tile is covered, or a flying tile hides it."""
    in_view: Mask
    """Next to no grass is over it."""
    inked: Mask
    """It shows some colour that is no blend of grounds."""


def read_by_colour(
    pixels: Pixels, tiles: Indices, sampler: Sampler, palette: Palette
) -> ColourReading:
    """Count the pixels of each `ColourKind` in these tiles, all at once."""
    kinds = colour_kinds(sampler.windows(pixels, tiles), palette)
    area = sampler.side**2
    bins = kinds.reshape(-1, area) + KINDS * np.arange(len(tiles))[:, None]
    counts = np.bincount(bins.ravel(), minlength=KINDS * len(tiles)).reshape(-1, KINDS)

    votes = counts[:, 1:9]
    leader, most = votes.argmax(axis=1), votes.max(axis=1, initial=0)
    needed = np.maximum(2, area * (_PROOF if palette.noiseless else _PROOF_IN_NOISE))
    proved = (most >= needed[leader]) & (most >= _LEAST_MAJORITY * votes.sum(axis=1))
    numbers = np.where(proved, leader + 1, UNREAD).astype(np.int8)

    bare_rows = (kinds[:, sampler.middle_rows] == ColourKind.DIRT).all(axis=2).sum(axis=1)
    numbers[(bare_rows >= 2) & (most == 0)] = 0

    dirt = counts[:, ColourKind.LIT_DIRT :].sum(axis=1)
    red, grass = counts[:, ColourKind.FLAG], counts[:, ColourKind.GRASS]
    flagged = (red >= max(2, _FLAG_LEAST_RED * area)) & (grass > _FLAG_LEAST_GRASS * area)
    flagged &= dirt <= _FLAG_MOST_DIRT * area
    least_dirt = _LEAST_DIRT if palette.noiseless else _LEAST_DIRT_IN_NOISE
    opened = (dirt >= max(3, least_dirt * area)) & ~flagged
    ground = grass + counts[:, ColourKind.MIXED_GROUND]
    grassy = (grass > _COVERED_LEAST_GRASS * area) & (ground > _COVERED_LEAST_GROUND * area)
    flagpole = flagged.copy()
    flagpole[flagged] = (kinds[flagged] == ColourKind.FLAG).any(axis=2).mean(axis=1) > _LEAST_POLE
    grassy &= ~opened & ~flagged
    in_view = grass < _IN_VIEW_MOST_GRASS * area
    inked = counts[:, : ColourKind.MIXED_GROUND].sum(axis=1) > 0
    return ColourReading(numbers, opened, flagged, flagpole, grassy, in_view, inked)


def count_loose_flags(pixels: Pixels, flags: Indices, sampler: Sampler, palette: Palette) -> int:
    """How many of these flags are out of place. One that is taken off flies over other tiles."""
    is_red = colour_kinds(sampler.windows(pixels, flags), palette) == ColourKind.FLAG
    per_line = np.stack([is_red.sum(axis=1), is_red.sum(axis=2)])
    middles = per_line @ sampler.places / per_line.sum(axis=2).clip(min=1)
    is_loose = (np.abs(middles - _FLAG_MIDDLE) > _FLAG_SLACK).any(axis=0)
    if palette.noiseless:  # Compression wears a thin pole away.
        poles = is_red[:, :, sampler.places < _POLE_UP_TO]
        is_loose |= poles.mean(axis=1).max(axis=1) < _LEAST_UPRIGHT
    return int(np.count_nonzero(is_loose))
