"""Pictures of the monitors by mss, which X11, Windows and macOS all use."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress

import numpy as np

from bot.desktop.errors import MachineError
from bot.desktop.libraries import load
from bot.desktop.placement import MonitorPlacement
from calibration.geometry import Region
from calibration.pixels import Pixels

_USUAL_REMEDY = "Unlock the screen, leave the monitors as they are, and start the bot again."
_STRIP_WIDTH = 16  # A strip this wide, down a whole monitor, is grabbed to measure its scale.


class MssCapture:
    """Fits `Capture`. A system that knows its monitors better than mss gives their areas."""

    def __init__(
        self, cleanup: ExitStack, remedy: str = _USUAL_REMEDY, areas: Sequence[Region] = ()
    ) -> None:
        mss = load("mss")
        self._mss_error = mss.ScreenShotError
        self._remedy = remedy
        with self._explained():
            self._mss = mss.MSS()
            cleanup.callback(self._close)
            # A mirrored monitor is listed twice.
            self.placements: Sequence[MonitorPlacement] = [
                MonitorPlacement(area, self._scale(area))
                for area in dict.fromkeys(areas or self._areas())
            ]

    def grab(self, placement: MonitorPlacement, region: Region) -> Pixels:
        if not placement.holds(region):
            raise self._error(f"{region} is not on the monitor")
        area, within = placement.covering(region)
        with self._explained():
            pixels = self._grab(area)
        wanted = pixels[within.slices]
        rescaled = abs(len(pixels) - area.height * placement.scale) > 1
        if rescaled or wanted.shape != (region.height, region.width):
            raise self._error("the monitor's scale has changed")
        return wanted

    def _areas(self) -> list[Region]:
        """Some X servers list only the whole screen."""
        whole, *monitors = map(_area, self._mss.monitors)
        areas = [monitor.clipped(whole) for monitor in monitors]
        return [area for area in areas if area.area] or [whole]

    def _scale(self, area: Region) -> float:
        return len(self._grab(area._replace(width=min(_STRIP_WIDTH, area.width)))) / area.height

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
            raise self._error(str(error).partition("\n")[0].rstrip(".")) from error
        except AssertionError as error:  # How mss meets an X server that has ended.
            raise MachineError("The display has gone away.", _USUAL_REMEDY) from error

    def _error(self, reason: str) -> MachineError:
        return MachineError(f"Cannot capture the screen: {reason}.", self._remedy)


def _area(monitor: Mapping[str, int]) -> Region:
    return Region(*(monitor[field] for field in Region._fields))
