"""The windows of macOS, from its window list."""

from collections.abc import Iterator, Sequence
from types import ModuleType

from bot.desktop.ports import DesktopWindow
from calibration.geometry import Point, Region
from calibration.program import OVERLAY_TITLE

_ORDINARY_LAYER = 0
_POINTER_LAYER = 2_147_483_630  # The pointer itself is listed as a window.
_NO_WINDOW = 0


class MacStack:
    """Fits `WindowStack`. The list does not say which windows let clicks through.

    Those that are known to are left out: the pointer, our overlay, and floating ones that span a
    monitor, as the Dock, Notification Centre and screen recorders keep.
    """

    def __init__(self, quartz: ModuleType, monitors: Sequence[Region]) -> None:
        self._quartz, self._monitors = quartz, monitors

    def at(self, place: Point) -> DesktopWindow | None:
        windows = self._listed(self._quartz.kCGWindowListOptionOnScreenOnly, _NO_WINDOW)
        return next((window for window in windows if window.area.contains(place)), None)

    def before(self, number: int) -> Sequence[DesktopWindow]:
        return list(self._listed(self._quartz.kCGWindowListOptionOnScreenAboveWindow, number))

    def _listed(self, which: int, number: int) -> Iterator[DesktopWindow]:
        """From front to back."""
        for facts in self._quartz.CGWindowListCopyWindowInfo(which, number) or ():
            box, layer = facts["kCGWindowBounds"], facts["kCGWindowLayer"]
            area = Region(*(round(box[key]) for key in ("X", "Y", "Width", "Height")))
            spans_a_monitor = any(it.clipped(area) == it for it in self._monitors)
            if (
                facts["kCGWindowAlpha"]
                and facts.get("kCGWindowName") != OVERLAY_TITLE
                and layer < _POINTER_LAYER
                and not (spans_a_monitor and layer > _ORDINARY_LAYER)
            ):
                yield DesktopWindow(int(facts["kCGWindowNumber"]), area)
