"""The game's own things that lie over the tiles until the first click."""

import math

from bot.vision.google.field_samples import FieldSamples
from bot.vision.marks import count_around
from calibration.pixels import Mask

_FAINT_SECONDS = 0.08  # The fading tutorial picture is there this long after it can be seen.


class OwnOverlay:
    """The tutorial picture or the level menu, if either is there, and how far it has faded."""

    def __init__(self, first: FieldSamples, *, is_expected: bool) -> None:
        self.tiles: Mask = count_around(~first.all_grass & is_expected) > 0
        self._gone_at = math.inf

    def follow_fade(self, samples: FieldSamples, time: float) -> None:
        """Call this for each picture after the first click."""
        if (samples.not_ground & self.tiles).any():
            self._gone_at = math.inf
        elif time < self._gone_at:
            self._gone_at = min(self._gone_at, time + _FAINT_SECONDS)
        else:
            self.tiles[:] = False
