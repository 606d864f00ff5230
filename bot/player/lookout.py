"""Judges each frame as a whole: is this still our game, in full view, and is it at rest?"""

import numpy as np

from bot.player.moves import Setup
from bot.player.ports import Frame
from bot.vision.anchor import Anchor
from bot.vision.marks import count_around
from bot.vision.overview import Overview
from calibration.pixels import Mask

_REST = 0.12  # Seconds without a change: longer than a slow machine takes between frames.
_LONGEST_ANIMATION = 1.5  # A noisy capture never stops changing.


class Lookout:
    def __init__(self, setup: Setup, first: Frame) -> None:
        self._calibration = setup.calibration
        self.anchor = Anchor(setup.calibration, first.pixels)
        self.frame = first
        self.overview = self._overview()
        self.header_holds = self.in_view = True
        self._changed_at = self._stirred_at = first.time
        self._is_first = True
        # The tutorial picture and the level menu are the game's own, and go at the first click.
        own = setup.fresh or setup.menu_open
        self.excused: Mask = (count_around(~self.overview.all_grass) > 0) & own

    def look(self, frame: Frame) -> bool:
        """Take in the next frame, and say whether it shows anything new."""
        changed = self._is_first or not np.array_equal(frame.pixels, self.frame.pixels)
        self.frame, self._is_first = frame, False
        if changed:
            self._changed_at = frame.time
            self.overview = self._overview()
            self.header_holds = self.anchor.header_holds(frame.pixels)
            self.in_view = (
                self.header_holds
                and self.anchor.field_holds(frame.pixels)
                and not (self.overview.foreign & ~self.excused).any()
            )
        return changed

    def stir(self) -> None:
        """Note that something has just been done or seen, so an animation may follow."""
        self._stirred_at = self.frame.time

    @property
    def at_rest(self) -> bool:
        now = self.frame.time
        unchanged = now - max(self._changed_at, self._stirred_at) >= _REST
        return unchanged or now - self._stirred_at >= _LONGEST_ANIMATION

    def _overview(self) -> Overview:
        return Overview(self.frame.pixels, self._calibration.grid, self._calibration.palette)
