"""Makes a calibration from two opposite corners of the field, as a hand points them out."""

from calibration.geometry import Grid, Region
from calibration.google.calibrated import GoogleCalibration
from calibration.google.corners import SMALLEST_PITCH
from calibration.google.lattice import sharpen
from calibration.google.locate import confirm_board
from calibration.pixels import Pixels


def fit_field(pixels: Pixels, field: Region) -> GoogleCalibration | None:
    """The board that fills this rectangle, which may be a few pixels off. Raises NoBoardError."""
    left, top, right, bottom = field.left, field.top, field.right, field.bottom
    fits = []
    for columns in range(4, min(100, int((right - left) / SMALLEST_PITCH)) + 1):
        pitch = (right - left) / columns
        rows = round((bottom - top) / pitch)
        if 4 <= rows <= 100 and abs(rows * pitch - (bottom - top)) < 0.4 * pitch:
            nearer, _ = sharpen(pixels, Grid(left, top, pitch, columns, rows))
            grid, confirmed = sharpen(pixels, nearer)
            # A grid of every second or third line fits as well, but has fewer corners.
            fits.append((confirmed**2 * columns, grid))
    return confirm_board(pixels, max(fits, key=lambda fit: fit[0])[1]) if fits else None
