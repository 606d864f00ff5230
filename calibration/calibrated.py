"""What calibration finds out about a board of any look, and its form in stored files."""

from dataclasses import asdict, dataclass, replace
from typing import TypeVar

from calibration.fields import FieldError, Fields
from calibration.geometry import MOST_TILES, Grid, Point, Region

LARGEST_PICTURE = 40_000  # Pixels along a side.
_MOST_OVERHANG = 0.8  # Tiles by which a stored field may reach past its picture.

OwnCalibration = TypeVar("OwnCalibration", bound="Calibration")


@dataclass(frozen=True)
class Calibration:
    """Where a board is in a picture. A look that needs to know more extends this."""

    grid: Grid
    header: Region | None = None
    """The bar above the tiles, with the mine counter."""

    @property
    def harmless_point(self) -> Point | None:
        """Where a click only gives the game the focus."""
        return None

    @property
    def restart_button(self) -> Point | None:
        """Where a click starts a new game, if the picture shows such a place."""
        return None

    def game_region(self, bounds: Region) -> Region:
        """The field and its header, as far as they are within bounds."""
        field = self.grid.field
        above = self.header.height if self.header else 0
        return field._replace(top=field.top - above, height=field.height + above).clipped(bounds)

    def remembering(self, earlier: "Calibration | None") -> "Calibration":
        """The same board, with whatever an earlier game taught that this picture cannot."""
        return self

    def within(self: OwnCalibration, region: Region) -> OwnCalibration:
        """The same board, as a picture of only that region shows it."""
        header = self.header and self.header.within(region)
        return replace(self, grid=self.grid.within(region), header=header)

    def to_json(self) -> dict[str, object]:
        """The form that profiles and recordings share."""
        return {"grid": asdict(self.grid), "header": self.header}

    @classmethod
    def from_json(cls, fields: Fields, size: tuple[int, int]) -> "Calibration":
        """Raises FieldError, also if the board would not lie in a picture of that size."""
        grid, header = _grid(fields.part("grid")), None
        if fields.has("header"):
            header = Region(*fields.wholes("header", 4, 0, LARGEST_PICTURE))
        bounds = Region(0, 0, *size)
        shown = grid.field.clipped(bounds)
        overhang = max(grid.field.width - shown.width, grid.field.height - shown.height)
        header_fits = not header or (header.area and header.clipped(bounds) == header)
        if overhang > _MOST_OVERHANG * grid.pitch or not header_fits:
            raise FieldError("the board lies outside its picture")
        return cls(grid, header)


def _grid(fields: Fields) -> Grid:
    return Grid(
        left=fields.number("left", -LARGEST_PICTURE, LARGEST_PICTURE),
        top=fields.number("top", -LARGEST_PICTURE, LARGEST_PICTURE),
        pitch=fields.number("pitch", 10, 2000),
        columns=fields.whole("columns", 2, MOST_TILES),
        rows=fields.whole("rows", 2, MOST_TILES),
    )
