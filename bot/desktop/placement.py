"""The one mapping between a monitor's capture pixels and the pointer's coordinates."""

import math
from dataclasses import dataclass

from calibration.geometry import Point, Region


@dataclass(frozen=True)
class MonitorPlacement:
    """Where a monitor lies on the desktop, and how finely it is captured."""

    area: Region
    """In the pointer's units. Left of or above the main monitor, it starts below zero."""

    scale: float
    """Capture pixels to one unit, such as 2 where a Retina display is captured in full."""

    @property
    def bounds(self) -> Region:
        """The whole monitor, in capture pixels."""
        return Region(0, 0, *self.to_pixel((self.area.right, self.area.bottom)))

    def holds(self, region: Region) -> bool:
        """Whether these are some of the monitor's capture pixels, and no others."""
        return min(region.width, region.height) > 0 and region.clipped(self.bounds) == region

    def to_pointer(self, pixel: Point) -> Point:
        x, y = pixel
        return self.area.left + int(x / self.scale), self.area.top + int(y / self.scale)

    def to_pixel(self, position: Point) -> Point:
        x, y = position
        return round((x - self.area.left) * self.scale), round((y - self.area.top) * self.scale)

    def to_region(self, area: Region) -> Region:
        """The capture pixels of an area, which may reach beyond the monitor."""
        (left, top), (right, bottom) = map(self.to_pixel, (area[:2], (area.right, area.bottom)))
        return Region(left, top, right - left, bottom - top)

    def covering(self, region: Region) -> tuple[Region, Region]:
        """The least area to grab for these pixels, and where they lie in the picture of it."""
        left, top = self.to_pointer((region.left, region.top))
        right = self.area.left + math.ceil(region.right / self.scale)
        bottom = self.area.top + math.ceil(region.bottom / self.scale)
        area = Region(left, top, right - left, bottom - top).clipped(self.area)
        x, y = self.to_pixel((left, top))
        return area, region._replace(left=region.left - x, top=region.top - y)
