"""A board that has been found on a monitor, and whether it is still as it was there."""

from dataclasses import dataclass

import numpy as np

from bot.desktop.ports import Desktop, Monitor
from bot.looks.look import AnyLook
from bot.vision.screenshot import SeenBoard
from calibration.calibrated import Calibration
from calibration.geometry import Region
from calibration.pixels import Frame

_MARGIN = 0.25  # In tiles. A larger level at the same corner differs only beyond the old field.
_MOST_CHANGED_BY_A_CLICK = 0.5  # A share of the tiles.


@dataclass(frozen=True)
class FoundBoard:
    """A board on a monitor, read from a picture of all of that monitor."""

    monitor: Monitor
    look: AnyLook
    frame: Frame
    shot: SeenBoard

    @property
    def region(self) -> Region:
        """The game alone. Only this is captured during play."""
        return self.shot.calibration.game_region(self.monitor.bounds)

    def cropped(self) -> tuple[Calibration, Frame]:
        """The calibration and the picture of that region."""
        return self.shot.calibration.within(self.region), self.frame.cropped(self.region)

    @property
    def field(self) -> Region:
        return self.shot.calibration.grid.field.clipped(self.monitor.bounds)

    @property
    def field_and_margin(self) -> Region:
        by = round(_MARGIN * self.shot.calibration.grid.pitch)
        return self.field.grown(by).clipped(self.monitor.bounds)

    def has_changed(self, desktop: Desktop, part: Region) -> bool:
        """Whether this part of the monitor looks different from when the board was found."""
        return not capture(desktop, self.monitor, part).looks_like(self.frame.cropped(part))

    def is_same_grid_in(self, frame: Frame) -> bool:
        """Whether a later picture of the monitor needs no search, as only some tiles differ.

        A move by one pixel changes every tile, and another level changes the margin.
        """
        grid, outer = self.shot.calibration.grid, self.field_and_margin
        differs = frame.pixels[outer.slices] != self.frame.pixels[outer.slices]
        changed = differs[self.field.within(outer).slices]
        if np.count_nonzero(differs) > np.count_nonzero(changed):
            return False
        for axis, tiles in enumerate((grid.rows, grid.columns)):
            starts = np.arange(tiles) * changed.shape[axis] // tiles
            changed = np.logical_or.reduceat(changed, starts, axis)
        return bool(changed.mean() < _MOST_CHANGED_BY_A_CLICK)


def capture(desktop: Desktop, monitor: Monitor, region: Region) -> Frame:
    time = desktop.now()
    return Frame(monitor.capture(region), time)
