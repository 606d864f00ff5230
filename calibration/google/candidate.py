"""Makes a board of a lattice, and tells a whole one from part of one and from a look-alike."""

from dataclasses import dataclass

import numpy as np

from calibration.geometry import FEWEST_TILES, MOST_TILES, Grid, Point
from calibration.google.calibrated import GoogleCalibration
from calibration.google.card import Card
from calibration.google.colours import FirstGuess, fit_palette, guess_palettes, oddness_of
from calibration.google.corners import SMALLEST_PITCH
from calibration.google.extent import FieldFinder
from calibration.google.grounds import Ground, classify, ground_colours, rim_samples
from calibration.google.header import find_header, has_lettering, juts_out
from calibration.google.lattice import Lattice, has_drifted, sharpen
from calibration.google.levels import TILE_SIZES, is_level
from calibration.google.palette import DIMMED, STANDARD, Palette
from calibration.pixels import Floats, Pixels, length, middle, off_blend, pick, to_rgb

_AROUND_CORNER = np.array([-0.16, -0.12, 0.12, 0.16])  # In tiles: bare ground on each side.
_MOST_REFITS = 3
_LEAST_CONFIRMED = 0.03  # The share of a grid's inner corners that must show.
_SAME_COLOUR = 10  # Levels by which a tile may miss the colour of its ground.
_HEADER_WORTH = 0.1  # A header counts as much as this share of the tiles.
_ODDNESS_OF_ALL_TILES = 100  # Explaining every tile makes up for this much `oddness`.
_GRASS_GREEN_OVER_BLUE = 20  # Levels.
_FEWEST_OPENED = 4  # Tiles that show that a game has been played.
_FILLS_PICTURE = 0.9  # The share of the picture that a field has, if it was cropped to it.


@dataclass(frozen=True)
class Candidate:
    calibration: GoogleCalibration
    theme: Palette
    whole: bool
    convincing: bool
    """It is more than a checkered patch of the right colour."""
    explained: float
    """The share of its tiles that have the very colour of one of its grounds."""


def examine(pixels: Pixels, lattice: Lattice, seed: Point, card: Card | None) -> Candidate | None:
    """The likeliest board on this lattice around one of its corners, over all themes."""
    if lattice.pitch < SMALLEST_PITCH:
        return None
    around = _AROUND_CORNER * lattice.pitch
    shades = to_rgb(pick(pixels, seed[0] + around, seed[1] + around[:, None])).reshape(-1, 3)
    options = [
        option
        for guess in guess_palettes(middle(shades))
        if (option := _try(pixels, lattice, seed, guess, None if guess.theme is STANDARD else card))
    ]
    return max(options, key=_merit) if len(options) > 1 else next(iter(options), None)


def calibrate_grid(
    pixels: Pixels, grid: Grid, guess: FirstGuess, card: Card | None = None
) -> GoogleCalibration:
    """Give a grid its header and its colours."""
    header, colour = find_header(pixels, grid, guess) or (None, None)
    return GoogleCalibration(
        grid, header, palette=fit_palette(pixels, grid, guess, colour), card=card
    )


def _merit(option: Candidate) -> tuple[bool, bool, bool, int, float]:
    """Ranks candidates. Among equals, explaining more tiles makes up for odder colours."""
    found, grid = option.calibration, option.calibration.grid
    explained = option.explained + _HEADER_WORTH * (found.header is not None)
    fit = _ODDNESS_OF_ALL_TILES * explained - oddness_of(found.palette, option.theme)
    return option.convincing, option.whole, is_level(grid), grid.columns * grid.rows, fit


def _try(
    pixels: Pixels, lattice: Lattice, seed: Point, guess: FirstGuess, card: Card | None
) -> Candidate | None:
    for _ in range(_MOST_REFITS):
        finder = FieldFinder(pixels, lattice, guess, card.region if card else None)
        rough = finder.field_around(seed)
        if min(rough.columns, rough.rows) < FEWEST_TILES - 1:
            return None
        grid, confirmed = sharpen(pixels, rough)
        if confirmed < _LEAST_CONFIRMED or grid.pitch < SMALLEST_PITCH:
            return None
        if not has_drifted(rough, grid):
            break
        lattice = lattice.through(rough, grid)
    if min(grid.columns, grid.rows) < FEWEST_TILES:
        return None
    if card and guess.theme is not DIMMED and not card.lies_over(grid):
        card = None  # The card belongs to another game in the picture.
    return _judge(finder, calibrate_grid(pixels, grid, guess, card))


def _has_own_header(pixels: Pixels, found: GoogleCalibration) -> bool:
    header, palette = found.header, found.palette
    if header is None or not has_lettering(pixels, header, palette):
        return False
    return not juts_out(pixels, header, palette, found.grid.pitch)


def _explained(colours: Floats, palette: Palette) -> float:
    """The share of tiles in a ground's colour. Without noise, rising water counts too."""
    misses = [length(colours - to_rgb(c)) for c in palette.grass + palette.dirt + palette.water]
    if palette.noiseless:
        pairs = zip(palette.dirt, palette.water, strict=True)
        misses += [off_blend(colours, to_rgb(dry), to_rgb(wet)) for dry, wet in pairs]
    return float((np.min(misses, axis=0) < _SAME_COLOUR).mean())


def _is_grass(colours: Floats, theme: Palette) -> bool:
    """Whether these are green. A fitted palette could make grey or dirt pass for grass."""
    if not len(colours):
        return False
    red, green, blue = middle(colours)
    return bool(
        theme is not STANDARD or green - blue > max(_GRASS_GREEN_OVER_BLUE, 2 * (red - green))
    )


def _judge(finder: FieldFinder, found: GoogleCalibration) -> Candidate:
    grid, header, pixels, theme = found.grid, found.header, finder.pixels, finder.guess.theme
    colours = ground_colours(rim_samples(pixels, grid))
    kinds, explained = classify(colours, found.palette), _explained(colours, found.palette)
    has_grass = _is_grass(colours[kinds == Ground.GRASS], theme)
    played = has_grass and np.count_nonzero(kinds >= Ground.DIRT) >= _FEWEST_OPENED
    # A custom grid could be any part of a larger one, so its size needs other evidence.
    is_sure_of_size = (
        is_level(grid)
        or _has_own_header(pixels, found)
        or (played and grid.field.area > _FILLS_PICTURE * pixels.size)
    )
    fits = max(grid.columns, grid.rows) <= MOST_TILES
    # Compression can checker a phone's margin, which is checked when the board is read.
    whole = bool(is_sure_of_size and fits and (found.has_margin or not finder.goes_on_beyond(grid)))
    if theme is DIMMED or found.card:
        # Search results behind the game are dimmed as well, and hold look-alike art.
        under_card = found.card is not None and found.card.lies_over(grid)
        ended = whole and (under_card or (finder.guess.flooded and is_level(grid)))
        return Candidate(found, theme, whole=ended, convincing=ended, explained=explained)
    has_a_side = any(grid.columns == columns or grid.rows == rows for columns, rows in TILE_SIZES)
    convincing = has_grass and (whole or played or has_a_side or header is not None)
    return Candidate(found, theme, whole, bool(convincing), explained)
