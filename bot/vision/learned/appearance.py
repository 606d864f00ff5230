"""Splits each tile into its ground and its glyph, with no idea yet of what either means."""

from dataclasses import dataclass

import numpy as np

from calibration.geometry import Grid
from calibration.learned.tiles import cut_tiles
from calibration.pixels import Floats, Mask, Pixels, length, middle

_FEWEST_SAMPLES, _MOST_SAMPLES = 24, 40  # Along a tile's side.

# Depths, as shares of the side from the nearest border.
_RIM = 0.05, 0.16
_FACE = 0.17, 0.27  # Inside any bevel, and mostly outside the glyph.
_CENTRE = 0.26

_FAINTEST_GLYPH = 13  # A distance in RGB.
_COARSEST_GRAIN = 10
_MOST_RINGING = 19
_SAME_FACE = 16
_LEAST_FACE = 0.3  # The share of a tile that even the largest glyph leaves free.
_FACES_TRIED = 12  # Pixels of each tile.
_OVER_NOISE = 3  # A glyph stands out this many times more than the grain of a plain tile.
_RINGING = 0.2  # The share of the boldest contrast that JPEG can spill into a plain tile.
_FAINT = 0.2  # The share of the usual contrast that the faintest glyph can have.
_LEAST_INK = 0.33  # The share of a glyph's full contrast. Shadows and boxes behind it have less.
_RIM_LINE = 0.85  # The share of a tile's width. No stroke of a glyph is as long.


@dataclass(frozen=True)
class Appearance:
    """Tiles in reading order."""

    grounds: Floats
    """For each tile, as `Kind.ground`."""
    contrast: Floats
    """For each tile, how far its middle stands out. Above 1, it has a glyph."""
    inks: Floats
    """For each glyph, its colour."""
    glyphs: Floats
    """[glyph, y, x], from 0 for ground to 1 for ink."""

    @property
    def has_glyph(self) -> Mask:
        return self.contrast > 1

    def may_hide_a_glyph(self, usual_contrast: float) -> Mask:
        """Where even the usual glyph is faint, a flag can be too faint to count as one."""
        plain = self.contrast[~self.has_glyph]
        grain = float(middle(plain)) if len(plain) else 1
        return ~self.has_glyph & (self.contrast > max(_FAINT * usual_contrast, _OVER_NOISE * grain))


def appearance_of(pixels: Pixels, grid: Grid) -> Appearance:
    side = min(max(round(grid.pitch), _FEWEST_SAMPLES), _MOST_SAMPLES)
    tiles = cut_tiles(pixels, grid, side).reshape(-1, side, side, 3).copy()
    places = (np.arange(side) + 0.5) / side
    depths = np.minimum(places, 1 - places)
    depth = np.minimum.outer(depths, depths)
    rings = tiles[:, (depth > _FACE[0]) & (depth < _FACE[1])].astype(np.float32)
    faces = middle(rings, axis=1)
    is_central = depths > _CENTRE
    centres = tiles[:, is_central][:, :, is_central].astype(np.float32)
    roughness = _roughness(centres)
    # A quarter of the tiles are plain, in all but the densest games.
    grain = min(np.sort(roughness)[len(roughness) // 4], _COARSEST_GRAIN)
    ringing = min(_RINGING * roughness.max(), _MOST_RINGING)
    contrast = roughness / max(_FAINTEST_GLYPH, _OVER_NOISE * grain, ringing)
    inked = contrast > 1
    faces[inked] = _behind_large_glyphs(
        _commonest(rings[inked, ::3]), tiles[inked][:, depth > _RIM[0]]
    )
    inks, glyphs = _glyphs(tiles[inked] - faces[inked, None, None], is_central)
    tiles[inked] = np.where(_widened(glyphs > 0)[..., None], faces[inked, None, None], tiles[inked])
    grounds = np.column_stack([faces, _rims(tiles, faces, places)])
    return Appearance(grounds, contrast, inks + faces[inked], glyphs)


def _roughness(centres: Floats) -> Floats:
    """How far each tile's middle is from any smooth shading."""
    count, side = centres.shape[:2]
    y, x = np.indices((side, side), dtype=np.float32).reshape(2, -1) / side
    shadings, _ = np.linalg.qr(np.column_stack([x**0, x, y, x * x, x * y, y * y]))
    colours = centres.reshape(count, -1, 3)
    misses = length(colours - shadings @ (shadings.T @ colours))
    return np.sort(misses, axis=1)[:, -side // 3]


def _commonest(colours: Floats) -> Floats:
    """For each tile, the colour that most pixels are near. A median would be mixed with the ink."""
    tried = colours[:, :: colours.shape[1] // _FACES_TRIED, None]
    is_near = length(colours[:, None] - tried) < _SAME_FACE
    best = is_near[np.arange(len(colours)), is_near.sum(axis=2).argmax(axis=1), :, None]
    return np.asarray((colours * best).sum(axis=1) / best.sum(axis=1), np.float32)


def _behind_large_glyphs(faces: Floats, colours: np.ndarray) -> Floats:
    """Where ink has been taken for the face, much of the tile still has the usual face."""
    if not len(faces):
        return faces
    usual = middle(faces)
    is_odd = length(faces - usual) > 3 * _SAME_FACE
    is_odd[is_odd] = (length(colours[is_odd] - usual) < _SAME_FACE).mean(axis=1) > _LEAST_FACE
    return np.where(is_odd[:, None], usual, faces)


def _rims(tiles: np.ndarray, faces: Floats, places: Floats) -> Floats:
    """How much brighter the upper left rim is than the lower right, and both than the face."""
    near, along = (places > _RIM[0]) & (places < _RIM[1]), np.abs(places - 0.5) < 0.5 - _RIM[1]
    top, bottom, left, right = (
        middle(turned[:, band][:, :, along].mean(axis=(1, 3), dtype=np.float32), axis=1)
        for turned in (tiles, tiles.swapaxes(1, 2))
        for band in (near, near[::-1])
    )
    bevel, rim = (top + left - bottom - right) / 2, (top + left + bottom + right) / 4
    # Halved, since a tile's rim also shows its neighbours and the rounding of its place.
    return np.asarray(np.column_stack([bevel, rim - faces.mean(axis=1)]) / 2)


def _glyphs(offsets: Floats, is_central: Mask) -> tuple[Floats, Floats]:
    """Each ink's offset from its face, and its map. `offsets` are those of all pixels."""
    strength = length(offsets)
    centre = np.outer(is_central, is_central)
    full = np.sort(strength[:, centre], axis=1)[:, -is_central.sum() // 3, None, None]
    shares = np.minimum(strength / np.maximum(full, 1), 1)
    is_ink = _without_rims(shares > _LEAST_INK, is_central)
    is_ink = _joined_to(is_ink & centre, is_ink)
    glyphs = is_ink * (shares - _LEAST_INK / 2) / (1 - _LEAST_INK / 2)
    weights = (glyphs**4).reshape(len(glyphs), 1, centre.size)
    sums = weights @ offsets.reshape(len(glyphs), centre.size, 3)
    return sums[:, 0] / np.maximum(weights.sum(axis=2), 1e-3), glyphs.astype(np.float32)


def _without_rims(is_ink: Mask, is_central: Mask) -> Mask:
    """Clear each line of pixels that runs along a side, and all that lies outside it."""
    half = len(is_central) // 2
    inside = []
    for axis in (2, 1):
        is_rim = (is_ink.mean(axis=axis) > _RIM_LINE) & ~is_central
        is_rim[:, [0, -1]] = True
        before = np.logical_or.accumulate(is_rim[:, half::-1], axis=1)[:, :0:-1]
        after = np.logical_or.accumulate(is_rim[:, half:], axis=1)
        inside.append(~np.concatenate([before, after], axis=1))
    return np.asarray(is_ink & inside[0][:, :, None] & inside[1][:, None])


def _joined_to(seeds: Mask, is_ink: Mask) -> Mask:
    for _ in range(is_ink.shape[1] // 2):
        seeds = _widened(seeds) & is_ink
    return seeds


def _widened(masks: Mask) -> Mask:
    for axis in (1, 2):
        masks = masks | np.roll(masks, 1, axis) | np.roll(masks, -1, axis)
    return masks
