"""What calibration finds out about a classic board."""

from dataclasses import asdict, dataclass, replace

from calibration.calibrated import Calibration, Stored
from calibration.classic.skin import Skin
from calibration.geometry import Point, Region


@dataclass(frozen=True, kw_only=True)
class ClassicCalibration(Calibration):
    """Also the board's greys, and its counter and face if it has them."""

    look = "classic"

    skin: Skin
    counter: Region | None = None
    face: Point | None = None

    @property
    def restart_button(self) -> Point | None:
        return self.face

    def within(self, region: Region) -> "ClassicCalibration":
        face = self.face and (self.face[0] - region.left, self.face[1] - region.top)
        counter = self.counter and self.counter.clipped(region).within(region)
        return replace(super().within(region), counter=counter, face=face)

    def to_json(self) -> dict[str, object]:
        """The face is left out, as it is found anew for every restart."""
        return super().to_json() | {"skin": asdict(self.skin), "counter": self.counter}

    @classmethod
    def from_json(cls, stored: Stored) -> Calibration:
        return super().from_json(stored | {"face": None})

    def lies_within(self, bounds: Region) -> bool:
        has_counter_inside = self.counter is None or bounds.encloses(self.counter)
        return has_counter_inside and super().lies_within(bounds)
