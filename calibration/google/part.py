"""Finds a part of a board, such as the corner that someone has snipped."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from calibration.fitting import likeliest_seed
from calibration.geometry import MOST_TILES, Grid, Point
from calibration.google.calibrated import GoogleCalibration
from calibration.google.candidate import calibrate_grid
from calibration.google.colours import guess_palettes, oddness_of
from calibration.google.corners import scan
from calibration.google.exposure import require_readable
from calibration.google.extent import FieldFinder
from calibration.google.grounds import Ground, classify, ground_colours, odd_tiles, rim_samples
from calibration.google.lattice import Lattice, grow, sharpen, spacings
from calibration.google.palette import DIMMED
from calibration.google.seams import LEAST_ALIGNMENT, alignment, seam_lattices
from calibration.pixels import Pixels, length, middle, pick, to_rgb

_FEWEST_TILES = 2  # Along a side.
_LARGEST_SNIP = 2_000_000  # Pixels. A part of a larger picture has corners enough.
_SAME_SHADE = 7  # Levels by which a sample may miss its tile's shade.
_SAME_GROUND = 30  # Levels by which two tiles of one ground may differ.
_ODDNESS_COST = 0.01  # The share of its merit that a reading loses for each unit of `oddness`.
_INSET = 1.0  # Pixels from a tile's side.
_LEAST_FIT = 0.7  # The share of all samples that must have their tile's shade.


def find_part(pixels: Pixels) -> GoogleCalibration | None:
    """The largest block of whole tiles in the game's colours, whatever is around it."""
    pixels = np.ascontiguousarray(pixels)
    options = [
        option for lattice, seed in _lattices(pixels) for option in _try(pixels, lattice, seed)
    ]
    if not options:
        return None
    _, found = max(options, key=lambda option: option[0])
    require_readable(found.palette)
    return found


def _lattices(pixels: Pixels) -> Iterator[tuple[Lattice, Point]]:
    """Likely lattices, each with a corner that lies in the field."""
    for corners in scan(pixels):
        if (gaps := spacings(corners)).any():
            seed, pitch = likeliest_seed(gaps, corners.step)
            x, y = corners.points[seed]
            yield grow(corners, seed, pitch)[0], (round(x), round(y))
    for lattice in seam_lattices(pixels) if pixels.size <= _LARGEST_SNIP else ():
        x, y = lattice.origin
        for origin in ((x, y), (x + lattice.pitch, y)):
            yield Lattice(origin, lattice.pitch), (round(x), round(y))


def _try(
    pixels: Pixels, lattice: Lattice, seed: Point
) -> Iterator[tuple[float, GoogleCalibration]]:
    """Each way to read the field around the seed, with its merit."""
    x, y = seed
    four = Lattice((x, y), lattice.pitch).grid(-1, -1, 2, 2)
    colours = ground_colours(rim_samples(pixels, four)).reshape(-1, 3)
    # Two of the four tiles are of one ground, and their mean lies between its shades.
    alike = length(colours - colours[np.argsort(colours[:, 2])[1]]) < _SAME_GROUND
    for guess in guess_palettes(colours[alike].mean(axis=0)):
        if guess.theme is DIMMED or guess.flooded:
            continue
        for grid in _grids(FieldFinder(pixels, lattice, guess, None), seed):
            if (aligned := alignment(pixels, grid)) < LEAST_ALIGNMENT:
                continue
            found = calibrate_grid(pixels, grid, guess)
            if (fit := _fit(pixels, found)) >= _LEAST_FIT:
                oddness = oddness_of(found.palette, guess.theme)
                precision = aligned * fit * _tightness(pixels, grid) ** 2
                yield grid.columns * grid.rows * precision**2 / (1 + _ODDNESS_COST * oddness), found


def _grids(finder: FieldFinder, seed: Point) -> Iterator[Grid]:
    """The field around the seed, then the same on a lattice that its corners have corrected."""
    for _ in range(2):
        grid = finder.field_around(seed)
        if (
            min(grid.columns, grid.rows) < _FEWEST_TILES
            or max(grid.columns, grid.rows) > MOST_TILES
        ):
            return
        yield grid
        sharp, confirmed = sharpen(finder.pixels, grid)
        if not confirmed:
            return
        finder = replace(finder, lattice=finder.lattice.through(grid, sharp))


def _tightness(pixels: Pixels, grid: Grid) -> float:
    """The share of the pixels just inside the tiles' sides that have their own tile's ground."""
    near, far = _INSET, grid.pitch - _INSET
    one, other = 0.25 * grid.pitch, 0.75 * grid.pitch
    across = np.array([near, near, far, far, one, other, one, other])
    down = np.array([one, other, one, other, near, near, far, far])
    x = grid.left + np.arange(grid.columns)[:, None] * grid.pitch + across
    y = grid.top + np.arange(grid.rows)[:, None, None] * grid.pitch + down
    grounds = ground_colours(rim_samples(pixels, grid))[:, :, None]
    return float((length(to_rgb(pick(pixels, x, y)) - grounds) < _SAME_SHADE).mean())


def _fit(pixels: Pixels, found: GoogleCalibration) -> float:
    """The share of the samples that show a checkerboard of grass and dirt on this grid."""
    samples = rim_samples(pixels, found.grid)
    colours, grounds = to_rgb(samples), ground_colours(samples)
    kinds = classify(grounds, found.palette, flooded=False)
    odd = odd_tiles(kinds.shape)
    fitting, is_checkered = 0, False
    for kind in (Ground.GRASS, Ground.DIRT):
        groups = [group for group in ((kinds == kind) & odd, (kinds == kind) & ~odd) if group.any()]
        shades = [middle(grounds[group]) for group in groups]
        if len(shades) == 2:
            if length(shades[0] - shades[1]) < 0.5 * _SAME_SHADE:
                return 0
            is_checkered = True
        for group, shade in zip(groups, shades, strict=True):
            fitting += int(np.count_nonzero(length(colours[group] - shade) < _SAME_SHADE))
    return fitting / samples.size if is_checkered else 0
