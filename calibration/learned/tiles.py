"""Cuts a picture into square tiles of one size."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from calibration.geometry import Grid
from calibration.pixels import Pixels, to_image

TilePictures = NDArray[np.uint8]
"""Indexed [row, column, y, x, RGB]."""

_FINEST_NEEDED = 1.5  # Pixels for each sample. Of larger tiles, some pixels are skipped.


def cut_tiles(pixels: Pixels, grid: Grid, side: int) -> TilePictures:
    """Where the grid reaches past the picture, the nearest pixels are repeated."""
    width, height = grid.columns * grid.pitch, grid.rows * grid.row_pitch
    step = max(1, int(grid.pitch / side / _FINEST_NEEDED))
    (left, x), (top, y) = divmod(grid.left, 1), divmod(grid.top, 1)
    rows = np.arange(top + step // 2, top + height + 2 * step, step, dtype=np.intp)
    columns = np.arange(left + step // 2, left + width + 2 * step, step, dtype=np.intp)
    image = to_image(pixels.take(rows, 0, mode="clip").take(columns, 1, mode="clip"))
    box = x / step, y / step, (x + width) / step, (y + height) / step
    resized = image.resize((grid.columns * side, grid.rows * side), Image.Resampling.BILINEAR, box)
    return np.asarray(resized).reshape(grid.rows, side, grid.columns, side, 3).swapaxes(1, 2)
