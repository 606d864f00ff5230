"""What calibration finds out about a board of any look, and its form in stored files."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar, TypeVar

from msgspec import convert

from calibration.geometry import Grid, Point, Region

_MOST_OVERHANG = 0.8  # Tiles by which a stored field may reach past its picture.

Stored = dict[str, Any]
"""An object of a JSON file, not yet checked."""

OwnCalibration = TypeVar("OwnCalibration", bound="Calibration")


@dataclass(frozen=True)
class Calibration:
    """Where a board is in a picture. A look that needs to know more extends this."""

    look: ClassVar[str]
    """The name of its look, in stored files and in JSON."""
    profile_version: ClassVar[int] = 2
    """The oldest version of a profile that can hold it."""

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
        grid = asdict(self.grid)
        if self.grid.aspect == 1:
            del grid["aspect"]
        return {"look": self.look, "grid": grid, "header": self.header}

    @classmethod
    def from_json(cls, stored: Stored) -> "Calibration":
        """Raises ValueError, which names the value that is missing or out of range."""
        return convert(stored, cls)

    def lies_within(self, bounds: Region) -> bool:
        field, shown = self.grid.field, self.grid.field.clipped(bounds)
        overhang = max(field.width - shown.width, field.height - shown.height)
        has_header_inside = self.header is None or bounds.encloses(self.header)
        return has_header_inside and overhang <= _MOST_OVERHANG * self.grid.pitch


def stored_calibration(
    stored: Stored, size: tuple[int, int], kinds: Iterable[type[Calibration]]
) -> Calibration:
    """The calibration of the look that is named, for a picture of that size. Raises ValueError."""
    by_look = {kind.look: kind for kind in kinds}
    if (kind := by_look.get(str(stored.get("look")))) is None:
        raise ValueError(f"look is not {' or '.join(by_look)}")
    calibration = kind.from_json(stored)
    if not calibration.lies_within(Region(0, 0, *size)):
        raise ValueError("the board lies outside its picture")
    return calibration


def version_of(heading: Stored, file_format: str) -> int:
    """The version of a profile or a recording. Raises ValueError."""
    match heading:
        case {"format": name, "version": int(version)} if name == file_format and version > 0:
            return version
    raise ValueError("it is some other kind of file")


def from_version_1(stored: Stored) -> Stored:
    """Version 1 of profiles and recordings knew only one look, and did not name it."""
    return stored | {"look": "google"}
