"""Finds the boards in a picture: corners, then a lattice, then its extent, then its colours."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from calibration.card import Card, find_card
from calibration.colours import FirstGuess, fit_palette, guess_palette
from calibration.corners import SMALLEST_PITCH, Corners, scan
from calibration.errors import HiddenBoardError, NoBoardError
from calibration.extent import Ground, Survey, classify, ground_colours, rim_samples
from calibration.geometry import TILE_SIZES, Grid, Point, Region
from calibration.header import find_header
from calibration.lattice import Lattice, grow, likeliest_seed, sharpen, spacings
from calibration.palette import DIMMED, Palette
from calibration.pixels import Pixels, bounds_of, middle, pick, to_rgb

_MOST_SEEDS = 12
FEWEST_TILES, _MOST_TILES = 4, 100  # Along a side.


@dataclass(frozen=True)
class Calibration:
    """Where a board is in a picture, and its colours there."""

    grid: Grid
    palette: Palette
    header: Region | None = None
    card: Card | None = None

    def game_region(self, bounds: Region) -> Region:
        """The field and its header, as far as they are within bounds."""
        field = self.grid.field
        above = self.header.height if self.header else 0
        return field._replace(top=field.top - above, height=field.height + above).clipped(bounds)

    def remembering(self, earlier: "Calibration | None") -> "Calibration":
        """Keep the colours learnt from an earlier game, where these are only a guess."""
        if earlier and self.palette.guessed and self.palette.grass == earlier.palette.grass:
            return replace(self, palette=earlier.palette)
        return self

    def within(self, region: Region) -> "Calibration":
        """The same board, as a picture of only that region shows it."""
        header = self.header and self.header.within(region)
        card = self.card and replace(self.card, region=self.card.region.within(region))
        return Calibration(self.grid.within(region), self.palette, header, card)


@dataclass(frozen=True)
class _Candidate:
    calibration: Calibration
    whole: bool
    convincing: bool
    """It is more than a checkered patch of the right colour."""

    @property
    def area(self) -> int:
        field = self.calibration.grid.field
        return field.width * field.height


def find_boards(pixels: Pixels) -> list[Calibration]:
    """Every whole board in the picture, the largest first.

    Raises HiddenBoardError if the largest is cut off, and NoBoardError if there is none.
    """
    card = find_card(pixels)
    found: list[_Candidate] = []
    for corners in scan(pixels):
        # Noise can break a board up, so a smoother look gets the last word on a cut one.
        latest = [each for each in _candidates(pixels, corners, card) if each.convincing]
        latest.sort(key=lambda candidate: -candidate.area)
        if latest and (not found or latest[0].area >= 0.8 * found[0].area):
            found = latest
        if found and found[0].whole:
            break
    if card and not (found and found[0].whole):
        return [_behind_card(pixels, card)]
    if not found:
        raise NoBoardError(
            "No Minesweeper board is in view. Show the whole game "
            "(google.com/fbx?fbx=minesweeper), with tiles of at least 12 pixels, and try again."
        )
    if not found[0].whole:
        raise cut_off(found[0].calibration.grid)
    return [candidate.calibration for candidate in found if candidate.whole]


def cut_off(grid: Grid) -> HiddenBoardError:
    return HiddenBoardError(
        f"The board is partly cut off or covered: only {grid.columns} x {grid.rows} tiles show. "
        "Scroll, zoom out or move windows until all of it is in view."
    )


def confirm_board(pixels: Pixels, grid: Grid) -> Calibration:
    """Check that a whole board lies on this very grid, and fit its colours.

    Raises NoBoardError if not.
    """
    sharp, confirmed = sharpen(pixels, grid)
    colours = ground_colours(rim_samples(pixels, grid)).reshape(-1, 3)
    guess = guess_palette(colours[np.argsort(colours[:, 1])[len(colours) // 2]])
    if guess and guess.theme is not DIMMED and confirmed >= 0.1 and not _has_drifted(grid, sharp):
        lattice = Lattice((sharp.left, sharp.top), sharp.pitch)
        if not Survey(pixels, lattice, guess.palette, guess.flooded, None).goes_on_beyond(sharp):
            calibration = _dress(pixels, sharp, guess, card=None)
            kinds = classify(colours, calibration.palette).reshape(grid.rows, grid.columns)
            sides = kinds[0], kinds[-1], kinds[:, 0], kinds[:, -1]
            if all((side != Ground.OTHER).mean() > 0.5 for side in sides):
                return calibration
    raise NoBoardError("No board lies in that place. Bring the whole game into view.")


def _has_drifted(rough: Grid, sharp: Grid) -> bool:
    drift = max(abs(now - was) for now, was in zip(sharp.field, rough.field, strict=True))
    return drift > 1 + 0.05 * sharp.pitch


def _candidates(pixels: Pixels, corners: Corners, card: Card | None) -> Iterator[_Candidate]:
    gaps = spacings(corners)
    x, y = corners.points.T
    for _ in range(_MOST_SEEDS):
        if not gaps.any():
            return
        seed, pitch = likeliest_seed(gaps, corners.step)
        lattice, on_lattice = grow(corners, seed, pitch)
        candidate = _examine(pixels, lattice, (round(x[seed]), round(y[seed])), card)
        gaps[seed] = 0
        if candidate is None:
            gaps[on_lattice & (np.hypot(x - x[seed], y - y[seed]) < 8 * pitch)] = 0
            continue
        field = candidate.calibration.grid.field
        gaps[(x >= field.left) & (x <= field.right) & (y >= field.top) & (y <= field.bottom)] = 0
        yield candidate


def _examine(pixels: Pixels, lattice: Lattice, seed: Point, card: Card | None) -> _Candidate | None:
    """Make a board of the lattice around one of its corners, if it is one."""
    around = np.array([-0.16, -0.12, 0.12, 0.16]) * lattice.pitch
    shades = to_rgb(pick(pixels, seed[0] + around, seed[1] + around[:, None])).reshape(-1, 3)
    guess = guess_palette(middle(shades))
    if guess is None or lattice.pitch < SMALLEST_PITCH:
        return None
    if guess.theme is not DIMMED:
        card = None
    hidden = card.region if card else None

    for _ in range(3):
        survey = Survey(pixels, lattice, guess.palette, guess.flooded, hidden)
        rough = survey.field_around(seed)
        if min(rough.columns, rough.rows) < 3:
            return None
        grid, confirmed = sharpen(pixels, rough)
        if confirmed < 0.03:
            return None
        if not _has_drifted(rough, grid):
            break
        lattice = lattice.through(rough, grid)
    if min(grid.columns, grid.rows) < FEWEST_TILES or grid.pitch < SMALLEST_PITCH:
        return None
    return _judge(survey, _dress(pixels, grid, guess, card), dimmed=guess.theme is DIMMED)


def _dress(pixels: Pixels, grid: Grid, guess: FirstGuess, card: Card | None) -> Calibration:
    header, colour = find_header(pixels, grid, guess.palette) or (None, None)
    return Calibration(grid, fit_palette(pixels, grid, guess, colour), header, card)


def _judge(survey: Survey, calibration: Calibration, *, dimmed: bool) -> _Candidate:
    """Tell a whole board from part of one, and both from other checkered things."""
    grid, pixels = calibration.grid, survey.pixels
    kinds = classify(ground_colours(rim_samples(pixels, grid)), calibration.palette)
    played = (kinds == Ground.GRASS).any() and (kinds >= Ground.DIRT).sum() >= 4
    is_picture = grid.field.width * grid.field.height > 0.9 * pixels.size
    whole = (
        max(grid.columns, grid.rows) <= _MOST_TILES
        and (grid.is_standard or calibration.header is not None or (is_picture and played))
        and not survey.goes_on_beyond(grid)
    )
    if dimmed:
        # Search results behind the game are dimmed as well, and hold look-alike art.
        card = calibration.card
        centred = card and abs(card.button[0] - grid.centre((0, 0))[0] - _half(grid)) < grid.pitch
        ended = bool(whole and (centred or (survey.flooded and grid.is_standard)))
        return _Candidate(calibration, ended, convincing=ended)
    has_a_side = any(grid.columns == columns or grid.rows == rows for columns, rows in TILE_SIZES)
    has_grass = (kinds == Ground.GRASS).any()
    convincing = has_grass and (whole or played or has_a_side or calibration.header is not None)
    return _Candidate(calibration, bool(whole), bool(convincing))


def _half(grid: Grid) -> float:
    """From the middle of the first tile to the middle of the field."""
    return (grid.columns - 1) * grid.pitch / 2


def _behind_card(pixels: Pixels, card: Card) -> Calibration:
    """Choose among Google's levels when the card leaves too few corners to find one by."""
    bounds = bounds_of(pixels)

    def merit(grid: Grid) -> float:
        shown = grid.field.clipped(bounds)
        fits = shown.width > grid.field.width - grid.pitch
        return sharpen(pixels, grid)[1] + fits

    grid = max(card.likely_grids(), key=merit)
    return _dress(pixels, grid, FirstGuess(DIMMED, DIMMED, card.won), card)
