"""What calibration finds out about a board whose look had to be learned."""

from dataclasses import asdict, dataclass
from typing import Annotated

from msgspec import Meta

from calibration.calibrated import Calibration

MOST_KINDS = 60

_Level = Annotated[int, Meta(ge=-255, le=255)]


@dataclass(frozen=True)
class Kind:
    """How some tiles look, and what they were proved to be."""

    mark: Annotated[str, Meta(pattern=r"^[#.1-8]\Z")]
    """As in a text board."""
    ground: tuple[_Level, _Level, _Level, _Level, _Level]
    """The red, green and blue of the face, then the strength of its bevel and of its outline."""
    ink: tuple[_Level, _Level, _Level] = (0, 0, 0)
    shape: Annotated[str, Meta(pattern=r"^([0-9a-f]{280})?\Z")] = ""
    """The glyph, as 10 × 14 signed bytes in hexadecimal. A plain tile has none."""


@dataclass(frozen=True, kw_only=True)
class LearnedCalibration(Calibration):
    """Also the kinds of tile that have been proved so far. With none, it is only a grid."""

    look = "learned"
    profile_version = 3

    kinds: Annotated[tuple[Kind, ...], Meta(max_length=MOST_KINDS)] = ()

    def to_json(self) -> dict[str, object]:
        return super().to_json() | {"kinds": [asdict(kind) for kind in self.kinds]}
