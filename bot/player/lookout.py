"""Judges each frame as a whole: is this still our game, in full view, and is it at rest?"""

import math

import numpy as np

from bot.board import Position
from bot.player.moves import Setup
from bot.player.ports import Frame
from bot.vision.anchor import Anchor
from bot.vision.marks import count_around
from bot.vision.overview import Overview
from bot.vision.tracker import Tracker
from calibration.pixels import Mask

_REST = 0.12  # Seconds without a change: longer than a slow machine takes between frames.
_LAST_OF_FADE = 0.08  # For so long, the tutorial picture is there but too faint to notice.
_LONGEST_ANIMATION = 1.5  # A noisy capture never stops changing.


class Lookout:
    def __init__(self, setup: Setup, first: Frame) -> None:
        self._calibration = setup.calibration
        self._anchor = Anchor(setup.calibration, first.pixels)
        self.frame = first
        self.overview = self._overview()
        self.header_holds = self.in_view = True
        self.changed_at = self._stirred_at = first.time
        self._is_first = True
        # The tutorial picture and the level menu are the game's own, and go at the first click.
        own = setup.fresh or setup.menu_open
        odd = ~self.overview.all_grass & own
        self.excused: Mask = count_around(odd) > 0
        self._fade_ends = math.inf
        glance = Tracker(setup.calibration, first.pixels.shape)
        # A picture with dirt in it could pass for opened tiles as it fades.
        self._misleading = bool(own and glance.see(first.pixels))
        self.first_flags = glance.flagged & ~self.overview.foreign

    def look(self, frame: Frame) -> bool:
        """Take in the next frame, and say whether it shows anything new."""
        changed = self._is_first or not np.array_equal(frame.pixels, self.frame.pixels)
        self.frame, self._is_first = frame, False
        if changed:
            self.changed_at = frame.time
            self.overview = self._overview()
            self.header_holds = self._anchor.header_holds(frame.pixels)
            self.in_view = (
                self.header_holds
                and self._anchor.field_holds(frame.pixels)
                and not (self.overview.foreign & ~self.excused).any()
            )
        return changed

    def follow_fade(self) -> Mask:
        """Once the first click is sent: the tiles that must not be read in this frame."""
        if (self.overview.foreign & self.excused).any():
            self._fade_ends = math.inf
        elif self.frame.time < self._fade_ends:
            self._fade_ends = min(self._fade_ends, self.frame.time + _LAST_OF_FADE)
        else:
            self.excused[:] = False
        return self.excused & self._misleading

    def sees_ground_at(self, tile: Position) -> bool:
        """Whether the very pixel that a click would hit is the game's. A tooltip is thin."""
        return self._anchor.is_ground(self.frame.pixels, self._calibration.grid.centre(tile))

    def stir(self) -> None:
        """Note that something has just been done or seen, so an animation may follow."""
        self._stirred_at = self.frame.time

    @property
    def at_rest(self) -> bool:
        now = self.frame.time
        unchanged = now - max(self.changed_at, self._stirred_at) >= _REST
        return unchanged or now - self._stirred_at >= _LONGEST_ANIMATION

    def _overview(self) -> Overview:
        return Overview(self.frame.pixels, self._calibration.grid, self._calibration.palette)
