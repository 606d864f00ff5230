"""The game's colours, as it draws them and as a capture shows them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Annotated

import numpy as np
from msgspec import Meta

from calibration.pixels import Floats, length, to_rgb

Colour = Annotated[int, Meta(ge=0, le=0xFFFFFF)]
Shades = tuple[Colour, Colour]
"""The 0xRRGGBB of tiles whose column + row is even, then odd."""

_DARK_DIRT = 0.8  # In a dark theme, dirt has less than this share of the grass's brightness.


@dataclass(frozen=True)
class Palette:
    """Each colour is a 0xRRGGBB number."""

    grass: Shades
    dirt: Shades
    water: Shades
    edge: Colour
    header: Colour
    white: Colour
    flag: Annotated[tuple[Colour, ...], Meta(min_length=2, max_length=2)]
    digits: Annotated[tuple[Colour, ...], Meta(min_length=8, max_length=8)]
    mines: Annotated[tuple[Colour, ...], Meta(min_length=8, max_length=8)]
    noiseless: bool = True
    """The capture shows these very colours, so that a few pixels are proof."""
    guessed: bool = False
    """Only grass has been seen, and it does not tell what dirt and digits will look like."""
    gain: Annotated[float, Meta(ge=1, le=4)] = 1.0
    """Above 1, these are the standard colours times this, clipped: the capture is overexposed."""

    @cached_property
    def contrast(self) -> float:
        """How far grass is from dirt, as a share of the usual. Tolerances scale with it."""
        return float(length(mean_shade(self.grass) - mean_shade(self.dirt))) / 100

    @property
    def is_dark(self) -> bool:
        return bool(mean_shade(self.dirt).sum() < _DARK_DIRT * mean_shade(self.grass).sum())

    @property
    def is_swapped(self) -> bool:
        """Whether the even tiles are the darker ones, which they never are on a whole board."""
        even, odd = to_rgb([self.grass, self.dirt]).sum(axis=(0, 2))
        return bool(even < odd)

    def swapped(self) -> "Palette":
        """The same colours, for a grid that begins one tile further on."""
        return replace(self, grass=self.grass[::-1], dirt=self.dirt[::-1], water=self.water[::-1])

    def lit(self, colours: Floats, share: float = 0.25) -> Floats:
        """These colours mixed with white, by default as under the pointer."""
        return np.minimum(
            colours + np.float32(share) * (self.gain * to_rgb(self.white) - colours), 255
        )

    def recoloured(self, change: Callable[[Floats], Floats]) -> "Palette":
        """Put every colour through a function of RGB rows."""
        singles = (self.edge, self.header, self.white)
        groups = (self.grass, self.dirt, self.water, singles, self.flag, self.digits, self.mines)
        changed = iter(pack(change(to_rgb([colour for group in groups for colour in group]))))
        grass, dirt, water, singles_now, flag, digits, mines = (
            tuple(next(changed) for _ in group) for group in groups
        )
        edge, header, white = singles_now
        return replace(
            self,
            grass=(grass[0], grass[1]),
            dirt=(dirt[0], dirt[1]),
            water=(water[0], water[1]),
            edge=edge,
            header=header,
            white=white,
            flag=flag,
            digits=digits,
            mines=mines,
        )


def overexposed(gain: float) -> Palette:
    """The standard colours as Windows captures them with HDR on."""
    return replace(STANDARD.recoloured(lambda colours: colours * gain), noiseless=False, gain=gain)


def pack(colours: Floats) -> list[int]:
    """Turn RGB rows into 0xRRGGBB numbers."""
    channels = np.clip(np.rint(colours), 0, 255).astype(np.int64)
    return [int(number) for number in channels @ (0x10000, 0x100, 1)]


@lru_cache(maxsize=64)
def mean_shade(shades: tuple[int, ...]) -> Floats:
    mean: Floats = to_rgb(shades).mean(axis=0)
    mean.flags.writeable = False
    return mean


def as_wide_gamut(colours: Floats) -> Floats:
    """The numbers that a Display P3 screen holds when it shows these sRGB colours."""
    to_p3 = np.array([[0.8225, 0.1775, 0], [0.0332, 0.9668, 0], [0.0171, 0.0724, 0.9105]])
    unit = colours / 255
    linear = np.where(unit <= 0.04045, unit / 12.92, ((unit + 0.055) / 1.055) ** 2.4) @ to_p3.T
    encoded = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    return np.asarray(255 * encoded, dtype=np.float32)


STANDARD = Palette(
    grass=(0xAAD751, 0xA2D149),
    dirt=(0xE5C29F, 0xD7B899),
    water=(0x90CAF9, 0x83C4F7),
    edge=0x87AF3A,
    header=0x4A752C,
    white=0xFFFFFF,
    flag=(0xF23607, 0xE63307),
    digits=(0x1976D2, 0x388E3C, 0xD32F2F, 0x7B1FA2, 0xFF8F00, 0x0097A7, 0x424242, 0x9E9E9E),
    mines=(0xF4C20D, 0xDB3236, 0x4885ED, 0xED44B5, 0xB648F2, 0x48E6F1, 0xF4840D, 0x008744),
)
WIDE_GAMUT = STANDARD.recoloured(as_wide_gamut)
DARK = replace(
    STANDARD,
    grass=(0x47404F, 0x423C49),
    dirt=(0x1C1821, 0x151219),
    edge=0x2E2933,
    header=0x262428,
    guessed=True,  # A theme may recolour the digits too.
)
DIMMED = STANDARD.recoloured(lambda colours: colours * 0.3)
"""The field behind the score card."""
