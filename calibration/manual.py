"""Makes a calibration from two opposite corners of the field, as a hand points them out."""

from contextlib import suppress

from calibration.calibrated import Calibration
from calibration.corners import SMALLEST_PITCH
from calibration.errors import NoBoardError
from calibration.geometry import Grid, Point
from calibration.lattice import sharpen
from calibration.locate import confirm_board, find_boards
from calibration.pixels import Pixels


def between_corners(pixels: Pixels, one: Point, other: Point) -> Calibration:
    """The board between these corners, which may be a few pixels off. Raises NoBoardError."""
    (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
    with suppress(NoBoardError):
        for board in find_boards(pixels):
            field = board.grid.field
            misses = field.left - left, field.top - top, field.right - right, field.bottom - bottom
            if max(map(abs, misses)) < 0.6 * board.grid.pitch:
                return board

    fits = []
    for columns in range(4, min(100, int((right - left) / SMALLEST_PITCH)) + 1):
        pitch = (right - left) / columns
        rows = round((bottom - top) / pitch)
        if 4 <= rows <= 100 and abs(rows * pitch - (bottom - top)) < 0.4 * pitch:
            nearer, _ = sharpen(pixels, Grid(left, top, pitch, columns, rows))
            grid, confirmed = sharpen(pixels, nearer)
            # A grid of every second or third line fits as well, but has fewer corners.
            fits.append((confirmed**2 * columns, grid))
    if fits:
        with suppress(NoBoardError):
            return confirm_board(pixels, max(fits, key=lambda fit: fit[0])[1])
    raise NoBoardError(
        "No board lies between those corners. Point at the outer corners of the tiles, "
        "below the header, and try again."
    )
