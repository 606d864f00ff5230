"""Says what each pixel's colour proves, by one look-up in a table made for the palette.

Smoothing, blur and the shake only ever blend colours. So a pixel is proof of a digit when it is
near that digit's colour and no blend of anything else on the field could have produced it.
The table needs a fitted palette. Until there is one, `grounds.classify` tells grass from dirt.
"""

from enum import IntEnum
from functools import lru_cache
from itertools import combinations, pairwise, product

import numpy as np
from numpy.typing import NDArray

from calibration.google.palette import STANDARD, Palette, mean_shade
from calibration.pixels import Floats, Pixels, length, to_rgb

ColourKinds = NDArray[np.uint8]
_Blend = tuple[Floats, Floats]

# The least share of its own colour in a pixel that proves a flag or a digit.
_PURITY = 0.6
_PURITY_IF_NOISELESS = 0.3  # A digit's rim shows a frame sooner than its core.
FLOWN = 0.9  # The share of its brightness that a flying tile keeps.
_FLASH_WHITE = 0.5  # The most white in the grass after a win, as a share.
_PIECES = 4  # Straight pieces that stand for a blend that clipping has bent.

# Levels by which a colour may miss a blend. All but the first scale with the palette's contrast.
_ROUNDING, _SLACK, _SLACK_IF_NOISELESS = 7, 14, 2
_RIVAL_MARGIN = 8  # A blend that proves something else must be this much further away.
_FLAG_REACH = 1.8  # Times as far, since the flag has two reds.


class ColourKind(IntEnum):
    """What a colour proves. The values 1 to 8 are the digits; grounds come last."""

    NOTHING = 0
    FLAG = 9
    MIXED_GROUND = 10
    GRASS = 11
    """Also a tile in flight, the edge of the grass, and grass under the pointer."""
    LIT_DIRT = 12
    DIRT = 13


KINDS = max(ColourKind) + 1


def colour_kinds(pixels: Pixels, palette: Palette) -> ColourKinds:
    """The `ColourKind` of every pixel."""
    keys = (pixels >> 9) & 0x7C00
    keys |= (pixels >> 6) & 0x3E0
    keys |= (pixels >> 3) & 0x1F
    return _table(palette).take(keys)


@lru_cache(maxsize=4)
def _table(palette: Palette) -> ColourKinds:
    """The kind of every colour, at five bits a channel."""
    colours = np.indices((32, 32, 32), dtype=np.float32).reshape(3, -1).T * 8 + 3.5
    table = np.zeros(len(colours), dtype=np.uint8)
    near = _ROUNDING + (_SLACK_IF_NOISELESS if palette.noiseless else _SLACK) * palette.contrast
    apart = near + _RIVAL_MARGIN * palette.contrast
    purity = _PURITY_IF_NOISELESS if palette.noiseless else _PURITY
    # The game blends its colours before an overexposed capture clips them.
    gain, palette = palette.gain, STANDARD if palette.gain > 1 else palette

    def paint(kind: int, blends: list[_Blend], rivals: list[_Blend], reach: float = near) -> None:
        chosen = _within(colours, _as_captured(blends, gain), reach)
        if rivals:
            chosen = np.delete(chosen, _within(colours[chosen], _as_captured(rivals, gain), apart))
        table[chosen] = kind

    even, odd = dirts = to_rgb(palette.dirt)
    grass, edge, flag = mean_shade(palette.grass), to_rgb(palette.edge), mean_shade(palette.flag)
    lit_dirts, pale = palette.lit(dirts), palette.lit(grass, _FLASH_WHITE)
    greens = [*to_rgb(palette.grass), grass * FLOWN, edge]
    grounds = [even, odd, *lit_dirts, grass, grass * FLOWN, edge, palette.lit(grass)]
    halfway = [(mean_shade(palette.dirt) + green) / 2 for green in (grass, edge)]
    inks = list(to_rgb(palette.digits))
    shadow = np.zeros(3, dtype=np.float32)  # The tutorial picture fades out over the first digits.

    paint(ColourKind.MIXED_GROUND, list(combinations(grounds, 2)), [], apart)
    on_grass = [*combinations(greens, 2), (grass, pale)]
    paint(ColourKind.GRASS, on_grass, [])
    never_dirt = [*on_grass, (flag, grass), (flag, palette.lit(grass))]
    paint(ColourKind.LIT_DIRT, [(lit_dirts[0], lit_dirts[1])], never_dirt)
    paint(ColourKind.DIRT, [(even, odd)], [])
    paint(ColourKind.FLAG, [_mostly(flag, grass, _PURITY)], [], _FLAG_REACH * near)
    for digit, ink in enumerate(inks):
        others = [*inks[:digit], *inks[digit + 1 :], flag, shadow]
        rivals = [*product(others, grounds + halfway), *combinations(grounds, 2)]
        paint(digit + 1, [_mostly(ink, dirt, purity) for dirt in dirts], rivals)
    return table


def _mostly(ink: Floats, ground: Floats, least: float) -> _Blend:
    return ink, ground + np.float32(least) * (ink - ground)


def _as_captured(blends: list[_Blend], gain: float) -> list[_Blend]:
    """Clipping bends a blend, so it is followed in straight pieces."""
    if gain == 1:
        return blends
    shares = np.linspace(0, 1, _PIECES + 1, dtype=np.float32)[:, None]
    paths = (np.minimum(gain * (start + shares * (end - start)), 255) for start, end in blends)
    return [piece for path in paths for piece in pairwise(path)]


def _within(colours: Floats, blends: list[_Blend], reach: float) -> NDArray[np.intp]:
    """Which colours are within reach of a blend of any of these pairs."""
    starts, ends = np.array(blends, dtype=np.float32).transpose(1, 0, 2)
    low, high = np.minimum(starts, ends).min(axis=0), np.maximum(starts, ends).max(axis=0)
    boxed = (colours >= low - reach) & (colours <= high + reach)
    candidates = np.flatnonzero(boxed[:, 0] & boxed[:, 1] & boxed[:, 2])
    offsets, spans = colours[candidates, None] - starts, ends - starts
    shares = np.einsum("pbc,bc->pb", offsets, spans) / np.maximum(length(spans) ** 2, 1)
    misses = length(offsets - np.clip(shares, 0, 1)[..., None] * spans)
    return candidates[(misses <= reach).any(axis=1)]
