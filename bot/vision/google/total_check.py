"""Checks that the picture from which the mine total was read showed nothing in passing.

The total is the counter plus the flags. But a new game's first picture still has the last one's
counter, and a flag that was taken off goes on flying for a second. Only a later picture tells.
"""

import numpy as np

from bot.vision.google.by_colour import read_by_colour
from bot.vision.google.counter import read_counter
from bot.vision.google.field_samples import FieldSamples
from bot.vision.google.sampler import Sampler
from calibration.google.calibrated import GoogleCalibration
from calibration.pixels import Mask, Pixels


class TotalCheck:
    """It only holds until the first click, which may change both."""

    def __init__(
        self, calibration: GoogleCalibration, first: Pixels, samples: FieldSamples
    ) -> None:
        self._calibration, self._first = calibration, first
        self._sampler = Sampler(calibration.grid, first.shape)
        self.flags = self._flags_in(first, samples)

    def is_denied_by(self, pixels: Pixels, samples: FieldSamples) -> bool:
        has_other_flags = not np.array_equal(self._flags_in(pixels, samples), self.flags)
        return has_other_flags or self._shows_another_counter(pixels)

    def _flags_in(self, pixels: Pixels, samples: FieldSamples) -> Mask:
        tiles, palette = np.arange(samples.grass.size), self._calibration.palette
        flagged = read_by_colour(pixels, tiles, self._sampler, palette).flagged
        return flagged.reshape(samples.grass.shape) & ~samples.not_ground

    def _shows_another_counter(self, pixels: Pixels) -> bool:
        header, palette = self._calibration.header, self._calibration.palette
        if header is None or np.array_equal(pixels[header.slices], self._first[header.slices]):
            return False
        counter = read_counter(pixels, header, palette)
        return counter is not None and counter != read_counter(self._first, header, palette)
