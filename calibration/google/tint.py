"""Predicts every colour of a capture from the few that have been seen in it.

Displays and filters change colours in a handful of ways. Each way is one term of a linear
model, weighted by how strong it usually is, and the mildest mix that explains what was seen
predicts the rest.
"""

from dataclasses import dataclass, replace

import numpy as np

from calibration.google.palette import Palette, as_wide_gamut, mean_shade
from calibration.pixels import Floats

_NOISE = 2.5  # What the model leaves unexplained, in levels of a channel.


@dataclass(frozen=True)
class Tint:
    """How a capture's colours differ from a theme's."""

    theme: Palette
    strengths: Floats
    oddness: float
    """How unusual such a change is: a sum of squared standard deviations."""

    @classmethod
    def fit(cls, theme: Palette, drawn: Floats, seen: Floats) -> "Tint":
        """Explain why the theme's `drawn` colours were captured as `seen`."""
        effects = _effects(theme, drawn).reshape(drawn.size, -1)
        change = (seen - drawn).ravel()
        covariance = effects @ effects.T + _NOISE**2 * np.eye(drawn.size)
        weights = np.linalg.solve(covariance, change)
        return cls(theme, (effects.T @ weights).astype(np.float32), float(change @ weights))

    def apply(self, drawn: Floats) -> Floats:
        return np.clip(drawn + _effects(self.theme, drawn) @ self.strengths, 0, 255)

    def palette(self) -> Palette:
        return replace(self.theme.recoloured(self.apply), noiseless=False)


def _effects(theme: Palette, colours: Floats) -> Floats:
    """What a usual dose of each change does to each channel: [colour, channel, change]."""
    red, green, blue = np.eye(3, dtype=np.float32)
    haze = 10 + 0.14 * mean_shade(theme.grass).max()  # Else any grey would pass for a dark theme.
    changes = [
        0.7 * (as_wide_gamut(colours) - colours),
        0.2 * colours,  # Brightness.
        0.4 * colours * (1 - colours / 255),  # Gamma, and HDR's lifted middle tones.
        haze * (1 - colours / 255),  # Washed out towards white.
        0.15 * (colours - colours.mean(axis=1, keepdims=True)),  # Saturation.
        0.35 * colours * (0.5 * green + blue),  # Night light.
        *(0.05 * colours * channel for channel in (red, green, blue)),  # White point.
        *(np.full_like(colours, 4) * channel for channel in (red, green, blue)),
    ]
    return np.stack(changes, axis=-1)
