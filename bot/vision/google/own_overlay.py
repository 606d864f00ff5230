"""The game's own things that lie over the tiles until the first click.

No tile under them is read. The tutorial picture is see-through as it fades, and shifts every
colour beneath it: even a faint one turns the blurred rim of a 1 into the very green of a 2.
"""

import math

import numpy as np

from bot.vision.google.field_samples import FieldSamples
from bot.vision.tile_masks import count_around
from calibration.pixels import Mask

_LEAST_UNSHADED = 0.2
"""A share of the tiles that were hidden. Half have the darker shade, and flying tiles hide more."""

_LONGEST_FAINT_SECONDS = 0.6
"""For captures whose colours are too inexact to show that the last trace has gone."""

_OLDEST_PICTURE_SECONDS = 0.1
"""A capture may be older than the one before it, or a part of it may."""


class OwnOverlay:
    """The tutorial picture or the level menu, if either is there, until it has faded."""

    def __init__(self, first: FieldSamples, *, is_expected: bool) -> None:
        self.tiles: Mask = count_around(~first.all_grass & is_expected) > 0
        self._place, self._hidden = self.tiles, ~first.grass & is_expected
        self._gone_at = math.inf

    def follow_fade(self, samples: FieldSamples, time: float) -> None:
        """Call this for each picture after the first click."""
        if not self._place.any():
            return
        self.tiles = self._place
        if (samples.not_ground & self._place).any():
            self._gone_at = math.inf
        elif time >= self._gone_at:
            self.tiles = self._place = np.zeros_like(self._place)
        elif self._shows_no_trace(samples):
            self.tiles = np.zeros_like(self._place)
            self._gone_at = min(self._gone_at, time + _OLDEST_PICTURE_SECONDS)
        else:
            self._gone_at = min(self._gone_at, time + _LONGEST_FAINT_SECONDS)

    def _shows_no_trace(self, samples: FieldSamples) -> bool:
        """Whether the fade has ended. Time does not tell, since a busy browser shows it late."""
        unshaded = np.count_nonzero(samples.unshaded() & self._hidden)
        return bool(unshaded >= _LEAST_UNSHADED * np.count_nonzero(self._hidden))
