"""Fits a grid to a field that the user has pointed out, where the search finds none."""

from calibration.geometry import FEWEST_TILES, MOST_TILES, Grid, Region
from calibration.google.calibrated import GoogleCalibration
from calibration.google.corners import SMALLEST_PITCH
from calibration.google.lattice import sharpen
from calibration.google.locate import confirm_board
from calibration.pixels import Pixels

_MOST_MISS = 0.4  # Tiles by which the rectangle's height may differ from whole rows.


def fit_field(pixels: Pixels, field: Region) -> GoogleCalibration | None:
    """The board that fills this rectangle, which may be a few pixels off. Raises NoBoardError."""
    left, top, width, height = field
    fits = []
    for columns in range(FEWEST_TILES, min(MOST_TILES, int(width / SMALLEST_PITCH)) + 1):
        pitch = width / columns
        rows = round(height / pitch)
        if FEWEST_TILES <= rows <= MOST_TILES and abs(rows * pitch - height) < _MOST_MISS * pitch:
            nearer, _ = sharpen(pixels, Grid(left, top, pitch, columns, rows))
            grid, confirmed = sharpen(pixels, nearer)
            # A grid of every second or third line fits as well, but has fewer corners.
            fits.append((confirmed**2 * columns, grid))
    return confirm_board(pixels, max(fits, key=lambda fit: fit[0])[1]) if fits else None
