"""What calibration finds out about a board of any look, and its form in stored files."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import ClassVar, TypeVar

from calibration.fields import FieldError, Fields
from calibration.geometry import MOST_TILES, Grid, Point, Region

LARGEST_PICTURE = 40_000  # Pixels along a side.
_MOST_OVERHANG = 0.8  # Tiles by which a stored field may reach past its picture.
_OUTSIDE = "the board lies outside its picture"
_LOOK_OF_VERSION_1 = "google"  # Stored files of that version do not name their look.

OwnCalibration = TypeVar("OwnCalibration", bound="Calibration")


@dataclass(frozen=True)
class Calibration:
    """Where a board is in a picture. A look that needs to know more extends this."""

    look: ClassVar[str]
    """The name of its look, in stored files and in JSON."""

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
        above = field.top - self.header.top if self.header else 0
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
        return {"look": self.look, "grid": asdict(self.grid), "header": self.header}

    @classmethod
    def from_json(cls, fields: Fields, size: tuple[int, int]) -> "Calibration":
        """Raises FieldError, also if the board would not lie in a picture of that size."""
        grid = _grid(fields.part("grid"))
        shown = grid.field.clipped(Region(0, 0, *size))
        overhang = max(grid.field.width - shown.width, grid.field.height - shown.height)
        if overhang > _MOST_OVERHANG * grid.pitch:
            raise FieldError(_OUTSIDE)
        return cls(grid, stored_region(fields, "header", size))


def stored_calibration(
    fields: Fields, size: tuple[int, int], kinds: Iterable[type[Calibration]]
) -> Calibration:
    """The calibration of whichever of these kinds the fields name. Raises FieldError."""
    by_look = {kind.look: kind for kind in kinds}
    look = fields.text("look") if fields.has("look") else _LOOK_OF_VERSION_1
    if look not in by_look:
        raise FieldError(f"look is not {' or '.join(by_look)}")
    return by_look[look].from_json(fields, size)


def stored_region(fields: Fields, key: str, size: tuple[int, int]) -> Region | None:
    """Raises FieldError, also if the region is empty or not within a picture of that size."""
    if not fields.has(key):
        return None
    region = Region(*fields.wholes(key, 4, 0, LARGEST_PICTURE))
    if not region.area or region.clipped(Region(0, 0, *size)) != region:
        raise FieldError(_OUTSIDE)
    return region


def _grid(fields: Fields) -> Grid:
    return Grid(
        left=fields.number("left", -LARGEST_PICTURE, LARGEST_PICTURE),
        top=fields.number("top", -LARGEST_PICTURE, LARGEST_PICTURE),
        pitch=fields.number("pitch", 10, 2000),
        columns=fields.whole("columns", 2, MOST_TILES),
        rows=fields.whole("rows", 2, MOST_TILES),
    )
