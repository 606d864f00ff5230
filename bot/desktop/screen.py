"""Pictures of the monitors, by mss."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress

import numpy as np

from bot.desktop.placement import Placement
from bot.desktop.remedies import DisplayGoneError, FaultError
from bot.desktop.system import System, load
from calibration.geometry import Region
from calibration.pixels import Pixels

_PROBE_SIDE = 16


class Screen:
    """All the monitors. Every failure is a FaultError."""

    def __init__(self, system: System, cleanup: ExitStack) -> None:
        system.require_capture()
        mss = load("mss")
        self._mss_error = mss.ScreenShotError
        self._remedy = system.capture_remedy
        with self._explained():
            self._mss = mss.MSS()
            cleanup.callback(self._close)
            self.placements = [Placement(area, self._scale(area)) for area in self._areas()]

    def capture(self, placement: Placement, region: Region) -> Pixels:
        """A new picture of a region of one monitor."""
        if min(region.width, region.height) <= 0 or region.clipped(placement.bounds) != region:
            raise self._fault(f"{region} is not on the monitor")
        area, within = placement.covering(region)
        with self._explained():
            pixels = self._grab(area)
        if pixels.shape != (area.height * placement.scale, area.width * placement.scale):
            raise self._fault("the monitor's scale has changed")
        return pixels[within.slices]

    def _areas(self) -> list[Region]:
        """Each monitor once, though it be mirrored. Some X servers list only the whole screen."""
        whole, *monitors = map(_area, self._mss.monitors)
        areas = dict.fromkeys(monitor.clipped(whole) for monitor in monitors)
        return [area for area in areas if area.width and area.height] or [whole]

    def _scale(self, area: Region) -> int:
        probe = self._grab(area._replace(width=_PROBE_SIDE, height=_PROBE_SIDE))
        return max(1, len(probe) // _PROBE_SIDE)

    def _grab(self, area: Region) -> Pixels:
        # mss fills a new buffer for every picture, so the array can keep it without a copy.
        shot = self._mss.grab(area._asdict())
        return np.frombuffer(shot.raw, dtype="<u4").reshape(shot.height, shot.width)

    def _close(self) -> None:
        with suppress(self._mss_error):  # The display may have gone first.
            self._mss.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (self._mss_error, OSError) as error:
            raise self._fault(str(error).partition("\n")[0].rstrip(".")) from error
        except AssertionError as error:  # How mss meets an X server that has ended.
            raise DisplayGoneError from error

    def _fault(self, reason: str) -> FaultError:
        return FaultError(f"Cannot capture the screen: {reason}.", self._remedy)


def _area(monitor: Mapping[str, int]) -> Region:
    return Region(*(monitor[field] for field in Region._fields))
