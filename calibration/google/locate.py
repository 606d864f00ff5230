"""Finds the boards in a picture: corners, then a lattice, then its extent, then its colours."""

from collections.abc import Iterator

import numpy as np

from calibration.errors import NO_BOARD, HiddenBoardError, NoBoardError, cut_off
from calibration.fitting import likeliest_seed
from calibration.geometry import Grid
from calibration.google.calibrated import GoogleCalibration
from calibration.google.candidate import Candidate, calibrate_grid, examine
from calibration.google.card import Card, find_card
from calibration.google.colours import FirstGuess, guess_palettes
from calibration.google.corners import Corners, scan
from calibration.google.exposure import REMEDY, has_overexposed_grass, require_readable
from calibration.google.extent import FieldFinder
from calibration.google.grounds import Ground, classify, ground_colours, rim_samples
from calibration.google.lattice import Lattice, grow, has_drifted, sharpen, spacings
from calibration.google.palette import DIMMED
from calibration.pixels import Pixels, bounds_of

_MOST_SEEDS = 12  # Corners from which a board is sought, in each scan.
_FAILED_REACH = 8  # Tiles around a corner that gave no board, in which no other is tried.
_LEAST_AREA_KEPT = 0.8  # A later scan replaces a board if it finds this share of its area.
_LEAST_CONFIRMED = 0.1  # The share of a saved grid's inner corners that must show.
_HEADER_WORTH = 0.5  # A header counts as much as this share of a grid's corners.
_LEAST_FIELD = 0.85  # The share of the tiles around a score card that show grass, dirt or water.


def find_boards(pixels: Pixels) -> list[GoogleCalibration]:
    """Every whole board in the picture, the largest first.

    Raises HiddenBoardError if the largest is cut off or overexposed, and NoBoardError if there
    is none.
    """
    pixels = np.ascontiguousarray(pixels)
    card = find_card(pixels)
    found: list[Candidate] = []
    for corners in scan(pixels):
        # Noise can make a whole board seem cut off, so a smoother scan may overrule that.
        latest = [each for each in _candidates(pixels, corners, card) if each.convincing]
        latest.sort(key=_area, reverse=True)
        if latest and (not found or _area(latest[0]) >= _LEAST_AREA_KEPT * _area(found[0])):
            found = latest
        if found:
            require_readable(found[0].calibration.palette)
        if found and found[0].whole:
            return [candidate.calibration for candidate in found if candidate.whole]
    if card:
        return [_behind_card(pixels, card)]
    if found:
        raise cut_off(found[0].calibration.grid)
    if has_overexposed_grass(pixels):
        raise NoBoardError(f"{NO_BOARD} If it is in view, the capture may be overexposed. {REMEDY}")
    raise NoBoardError(NO_BOARD)


def confirm_board(pixels: Pixels, grid: Grid) -> GoogleCalibration:
    """Check that a whole board lies on this very grid, and fit its colours.

    Raises NoBoardError if not.
    """
    sharp, confirmed = sharpen(pixels, grid)
    if confirmed >= _LEAST_CONFIRMED and not has_drifted(grid, sharp):
        lattice = Lattice((sharp.left, sharp.top), sharp.pitch)
        colours = ground_colours(rim_samples(pixels, sharp))
        usual = colours.reshape(-1, 3)[np.argsort(colours[..., 1], axis=None)[colours.size // 6]]
        for guess in guess_palettes(usual):
            found = calibrate_grid(pixels, sharp, guess)
            known = classify(colours, found.palette) != Ground.OTHER
            filled = min(side.mean() for side in (known[0], known[-1], known[:, 0], known[:, -1]))
            cut = FieldFinder(pixels, lattice, guess, None).goes_on_beyond(sharp)
            if guess.theme is not DIMMED and filled > 0.5 and not cut:
                return found
    raise NoBoardError("No board lies in that place. Bring the whole game into view.")


def _area(candidate: Candidate) -> int:
    return candidate.calibration.grid.field.area


def _candidates(pixels: Pixels, corners: Corners, card: Card | None) -> Iterator[Candidate]:
    gaps = spacings(corners)
    x, y = corners.points.T
    for _ in range(_MOST_SEEDS):
        if not gaps.any():
            return
        seed, pitch = likeliest_seed(gaps, corners.step)
        lattice, on_lattice = grow(corners, seed, pitch)
        candidate = examine(pixels, lattice, (round(x[seed]), round(y[seed])), card)
        gaps[seed] = 0
        if candidate is None:
            gaps[on_lattice & (np.hypot(x - x[seed], y - y[seed]) < _FAILED_REACH * pitch)] = 0
            continue
        field = candidate.calibration.grid.field
        gaps[(x >= field.left) & (x <= field.right) & (y >= field.top) & (y <= field.bottom)] = 0
        yield candidate


def _behind_card(pixels: Pixels, card: Card) -> GoogleCalibration:
    """Choose among Google's levels when the card leaves too few corners to find one by."""

    def merit(found: GoogleCalibration) -> tuple[float, float]:
        grid = found.grid
        kinds = classify(ground_colours(rim_samples(pixels, grid)), found.palette)
        is_field = (kinds != Ground.OTHER)[~found.behind_card()].mean() > _LEAST_FIELD
        # Video flattens every corner. Then the header tells, or else how far the field reaches.
        evidence = round(sharpen(pixels, grid)[1], 1)
        evidence += _HEADER_WORTH * (found.header is not None)
        return evidence, grid.field.area * is_field

    guess = FirstGuess(DIMMED, DIMMED, card.won)
    grids = [
        grid
        for grid in card.likely_grids()
        if grid.field.clipped(bounds_of(pixels)).width > grid.field.width - grid.pitch
    ]
    if not grids:  # As on a phone, which is narrower than any of them.
        raise HiddenBoardError(
            "The score card hides where the board ends. Take the picture before the card comes up."
        )
    return max((calibrate_grid(pixels, grid, guess, card) for grid in grids), key=merit)
