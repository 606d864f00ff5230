"""The sizes at which Google draws its game, in CSS pixels."""

from calibration.geometry import Grid

TILE_SIZES = {(10, 8): 45, (18, 14): 30, (24, 20): 25}
"""The side of a tile in each level, by its (columns, rows)."""
HEADER_HEIGHT = 60


def is_level(grid: Grid) -> bool:
    """Whether the grid has the columns and rows of Easy, Medium or Hard."""
    return (grid.columns, grid.rows) in TILE_SIZES
