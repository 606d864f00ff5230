"""Rectangles and grids, in the pixels of one picture."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from msgspec import Meta

Point = tuple[int, int]
"""A pixel, as (x, y)."""

FEWEST_TILES, MOST_TILES = 4, 100  # Along a side of a board that can be found.
LARGEST_PICTURE = 40_000  # Pixels along a side.

# The limits in these types are checked when a stored file is read.
_Place = Annotated[float, Meta(ge=-LARGEST_PICTURE, le=LARGEST_PICTURE)]
_Tiles = Annotated[int, Meta(ge=2, le=MOST_TILES)]

_SLACK = 0.25  # The share of a tile by which two fits of one grid may differ.


class Region(NamedTuple):
    """A rectangle of whole pixels."""

    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def centre(self) -> Point:
        return self.left + self.width // 2, self.top + self.height // 2

    @property
    def slices(self) -> tuple[slice, slice]:
        """The index that cuts this region out of a picture."""
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def contains(self, point: Point) -> bool:
        x, y = point
        return self.left <= x < self.right and self.top <= y < self.bottom

    def encloses(self, other: "Region") -> bool:
        """Whether the other has some pixels, and all of them lie in this one."""
        return other.area > 0 and other.clipped(self) == other

    def within(self, other: "Region") -> "Region":
        """The same rectangle, as a picture of only the other one shows it."""
        return self._replace(left=self.left - other.left, top=self.top - other.top)

    def grown(self, by: int) -> "Region":
        """With so many more pixels on every side."""
        return Region(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)

    def clipped(self, bounds: "Region") -> "Region":
        """The part that lies within bounds, which may be empty."""
        left, top = max(self.left, bounds.left), max(self.top, bounds.top)
        right, bottom = min(self.right, bounds.right), min(self.bottom, bounds.bottom)
        return Region(left, top, max(0, right - left), max(0, bottom - top))


@dataclass(frozen=True)
class Grid:
    """Where the tiles are. Zoom makes the corner and the pitch fractional."""

    left: _Place
    top: _Place
    pitch: Annotated[float, Meta(ge=10, le=2000)]
    columns: _Tiles
    rows: _Tiles
    aspect: Annotated[float, Meta(ge=0.5, le=2)] = 1.0
    """A tile's height over its width, which is the pitch."""

    @property
    def row_pitch(self) -> float:
        return self.pitch * self.aspect

    @property
    def field(self) -> Region:
        """The rectangle of all the tiles, without the header."""
        width, height = self.columns * self.pitch, self.rows * self.row_pitch
        return Region(round(self.left), round(self.top), round(width), round(height))

    def fills(self, region: Region, slack: float = _SLACK) -> bool:
        """Whether each side of the field is within so many tiles of the region's."""
        at = self.field
        misses = (
            at.left - region.left,
            at.top - region.top,
            at.right - region.right,
            at.bottom - region.bottom,
        )
        return max(map(abs, misses)) < slack * self.pitch

    def is_part_of(self, other: "Grid") -> bool:
        """Whether these are some of the other grid's own tiles, but not all."""
        inside = self.field.clipped(other.field)
        overhang = max(self.field.width - inside.width, self.field.height - inside.height)
        return self.could_be_cut_from(other) and overhang < _SLACK * other.pitch

    def could_be_cut_from(self, other: "Grid") -> bool:
        """Whether it has fewer tiles of the same size, wherever they are."""
        drift = abs(self.pitch - other.pitch) * max(self.columns, self.rows)
        spare = other.columns - self.columns, other.rows - self.rows
        return drift < _SLACK * other.pitch and min(spare) >= 0 and any(spare)

    def could_be_a_strip_of(self, columns: int, rows: int) -> bool:
        """Whether it has as many tiles as such a board one way, and fewer the other."""
        fewest, most = sorted((columns - self.columns, rows - self.rows))
        return fewest == 0 < most

    def centre(self, tile: tuple[int, int]) -> Point:
        """The middle pixel of the tile at (column, row)."""
        column, row = tile
        x, y = self.left + (column + 0.5) * self.pitch, self.top + (row + 0.5) * self.row_pitch
        return int(x + 0.01), int(y + 0.01)  # A fitted 325 may be 324.999.

    def region_of(self, tile: tuple[int, int]) -> Region:
        """A tile's own pixels. Those of neighbours meet without a gap."""
        column, row = tile
        left, right = (round(self.left + it * self.pitch) for it in (column, column + 1))
        top, bottom = (round(self.top + it * self.row_pitch) for it in (row, row + 1))
        return Region(left, top, right - left, bottom - top)

    def around(self, tile: tuple[int, int]) -> Region:
        """A tile, with half a tile on every side."""
        (x, y), reach = self.centre(tile), round(self.pitch)
        return Region(x - reach, y - reach, 2 * reach, 2 * reach)

    def within(self, region: Region) -> "Grid":
        """The same grid, as a picture of only that region shows it."""
        return replace(self, left=self.left - region.left, top=self.top - region.top)
