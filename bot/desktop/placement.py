"""The one mapping between a monitor's capture pixels and the pointer's coordinates."""

from dataclasses import dataclass

from calibration.geometry import Point, Region


@dataclass(frozen=True)
class Placement:
    """Where a monitor lies on the desktop, and how finely it is captured."""

    area: Region
    """In the pointer's units. Left of or above the main monitor, it starts below zero."""

    scale: int
    """Capture pixels to one unit: 2 where a Retina display is captured in full, else 1."""

    @property
    def bounds(self) -> Region:
        """The whole monitor, in capture pixels."""
        return Region(0, 0, self.area.width * self.scale, self.area.height * self.scale)

    def to_pointer(self, pixel: Point) -> Point:
        x, y = pixel
        return self.area.left + x // self.scale, self.area.top + y // self.scale

    def to_pixel(self, position: Point) -> Point:
        x, y = position
        return (x - self.area.left) * self.scale, (y - self.area.top) * self.scale

    def covering(self, region: Region) -> tuple[Region, Region]:
        """The least area to grab for these pixels, and where they lie in the picture of it."""
        left, top = self.to_pointer((region.left, region.top))
        right, bottom = self.to_pointer((region.right - 1, region.bottom - 1))
        area = Region(left, top, right - left + 1, bottom - top + 1)
        return area, region._replace(left=region.left % self.scale, top=region.top % self.scale)
