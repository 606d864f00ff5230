"""A monitor with our marks on it, whose captures never show them.

So no reader has to know what a mark looks like. The pixels beneath a mark are remembered, and when
the rest of its tile changes, the mark is taken off before the tile is looked at.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from PIL import Image

from bot.board import Board
from bot.coach.drawing import draw
from bot.coach.following import Sighting
from bot.coach.marks import Marks
from bot.coach.painting import paint
from bot.desktop.placement import MonitorPlacement
from bot.desktop.ports import Desktop, Monitor
from bot.overlay.layer import Layer
from bot.overlay.window import NoOverlayError
from calibration.geometry import Grid, Region
from calibration.pixels import COLOUR_BITS, Pixels
from calibration.program import OVERLAY_TITLE

_OPAQUE = 255
_LONGEST_REDRAW_SECONDS = 0.25  # Some systems may keep the marks out of captures altogether.
_POLL_SECONDS = 0.004
_LEAST_REDRAWN = 0.5  # The share of a mark that must change. Its lining may match the tile.
_MOST_CHANGED = 0.5  # The share of the board that may change just as the marks come.
_MOST_TIMES_SHADED = 3  # In a row. Once may be the user, who has moved the window just then.


def stencil(marks: Marks, board: Board, grid: Grid) -> Image.Image:
    """The drawing in opaque and clear pixels alone. A translucent shape keeps every other one."""
    size = grid.field.right, grid.field.bottom
    pixels = np.array(paint(draw(marks, board), grid, size, smooth=False))
    opacity, is_even = pixels[..., 3], np.indices(pixels.shape[:2]).sum(axis=0) % 2 == 0
    is_shown = (opacity == _OPAQUE) | (opacity > 0) & is_even
    pixels[is_shown, 3], pixels[~is_shown] = _OPAQUE, 0
    return Image.fromarray(pixels)


class MarkedMonitor:
    """Fits `Monitor`. `show` puts a picture on an area of the desktop, in place of the last."""

    def __init__(
        self,
        desktop: Desktop,
        monitor: Monitor,
        placement: MonitorPlacement,
        show: Callable[[Image.Image, Region], None],
        *,
        may_blur: bool = False,
    ) -> None:
        self._desktop, self._monitor, self._show = desktop, monitor, show
        self.placement, self._may_blur = placement, may_blur
        self._layer: Layer | None = None
        self._field = monitor.bounds
        self._on_screen: Pixels | None = None
        """The picture that was last sent to the window."""
        self._times_shaded = 0
        self.is_intact = True
        """No mark has been taken off since the last were drawn."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._monitor, name)

    def capture(self, region: Region) -> Pixels:
        if self._field.clipped(region) != self._field:
            self.clear()
        while True:
            pixels, field = self._colours(region), self._field.within(region).slices
            if self._layer is None:
                return pixels
            if self._layer.follow(pixels[field]):
                pixels[field] = self._layer.unmarked(pixels[field])
                return pixels
            self.is_intact = False
            self._put_up(self._layer.picture)

    def draw(self, marks: Marks, board: Board, sighting: Sighting) -> None:
        field, scale = sighting.grid.field.clipped(self._monitor.bounds), self.placement.scale
        if field != self._field:
            self.clear()
        grid = sighting.grid.within(field)
        picture = stencil(marks, board, grid).crop((0, 0, field.width, field.height))
        spread = 0 if scale == 1 and not self._may_blur else math.ceil(scale)
        self._field = field
        self._layer = Layer(picture, sighting.pixels[field.slices], grid, spread)
        self._put_up(picture)
        self.is_intact = True
        if not sighting.situation.state.is_over:  # A closing animation changes it all too.
            self._check_for_shadow(self._layer)

    def clear(self) -> None:
        if self._layer:
            self._put_up(Image.new("RGBA", self._layer.picture.size))
            self._layer, self._on_screen, self.is_intact = None, None, False

    def _colours(self, region: Region) -> Pixels:
        """A capture without the pixels' top byte, which means nothing and may follow the marks."""
        return self._monitor.capture(region) & COLOUR_BITS

    def _check_for_shadow(self, layer: Layer) -> None:
        """A board that changes whenever it is marked would flicker for ever."""
        is_shaded = layer.changed_share(self._colours(self._field)) > _MOST_CHANGED
        self._times_shaded = self._times_shaded + 1 if is_shaded else 0
        if self._times_shaded > _MOST_TIMES_SHADED:
            raise NoOverlayError(
                "The desktop shades or blurs the board beneath the overlay. "
                f'Turn that off for the window "{OVERLAY_TITLE}".'
            )

    def _put_up(self, picture: Image.Image) -> None:
        """Show a picture, and wait until the screen does. The game repaints what was uncovered."""
        new = np.frombuffer(picture.tobytes(), np.uint32).reshape(picture.height, picture.width)
        old = np.zeros_like(new) if self._on_screen is None else self._on_screen
        self._on_screen = new
        changes = [
            mask for mask in ((old != 0) & (new == 0), (old == 0) & (new != 0)) if mask.any()
        ]
        before = self._colours(self._field)
        self._show(picture, self.placement.covering(self._field)[0])
        deadline = self._desktop.now() + _LONGEST_REDRAW_SECONDS
        while changes and self._desktop.now() < deadline:
            self._desktop.sleep(_POLL_SECONDS)
            differs = self._colours(self._field) != before
            changes = [mask for mask in changes if differs[mask].mean() < _LEAST_REDRAWN]
