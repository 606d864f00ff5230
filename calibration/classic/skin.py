"""The greys of a board, which also tell a game from any other grid of squares."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from calibration.classic.tiles import INSIDE, Rims, luma, redness
from calibration.pixels import Floats, Mask, commonest, length, middle

_MOST_SATURATION = 0.35  # Some dark skins are a bluish grey.
_FAINTEST_BEVEL = 14  # Levels of luma.
_FAINTEST_SIDE = 0.15  # The share of a bevel that its highlight and its shadow each make up.
_BEVEL_PER_LINE = 2  # A highlight is about as much brighter than a face as a shadow is darker.
_USUAL_BEVEL = 127  # From the middle grey to white.
_LEAST_GREY, _SAME_GREY = 0.4, 8  # A share of the tiles' insides, and levels of luma.
_LEAST_RAISED_OR_DIGITS = 0.08  # As a share of the tiles.
_MOST_PRESSED = 9  # Tiles.
_LEAST_TILES = 0.6  # The share of a grid that must be raised or flat.
_LEAST_PLAIN = 0.6  # The share of the raised tiles that are empty or flagged, unlike buttons.
_FAINTEST_INK = 0.3  # As a share of the bevel.
_LEAST_INK = 0.02  # The share of a tile's inside.

_Channel = Annotated[int, Meta(ge=0, le=255)]


@dataclass(frozen=True)
class Skin:
    face: tuple[_Channel, _Channel, _Channel]
    """The usual RGB colour of a tile."""
    bevel: Annotated[float, Meta(ge=1, le=255)]
    """By how many levels of luma a covered tile's highlight is brighter than its shadow."""

    def rims(self, tiles: Floats) -> Rims:
        return Rims.of(tiles, np.array(self.face, dtype=np.float32))


def fit_skin(tiles: Floats, clipped: Mask) -> tuple[Skin, int] | None:
    """The skin of these tiles, if they are a game's, and how many of them are raised or flat.

    `clipped` has the grid's shape.
    """
    face = _commonest_grey(tiles[:, INSIDE, INSIDE][:, ::2, ::2].reshape(-1, 3))
    if face is None:
        return None
    rims = Rims.of(tiles, face)
    slopes = rims.least_slope
    has_bevel = rims.is_lit(_FAINTEST_SIDE * slopes) & (rims.shadow > _FAINTEST_SIDE * slopes)
    has_bevel &= slopes > _FAINTEST_BEVEL
    for bevel in _likely_bevels(rims, slopes[has_bevel]):
        if _is_a_game(tiles, rims, bevel, clipped):
            red, green, blue = map(round, face.tolist())
            is_tile = rims.raised(bevel, clipped.ravel()) | rims.flat(bevel, clipped.ravel())
            return Skin((red, green, blue), bevel), int(is_tile.sum())
    return None


def _likely_bevels(rims: Rims, slopes: Floats) -> Iterator[float]:
    if len(slopes):
        steepest = np.sort(slopes)[-2:][0]  # The very steepest may be under the pointer.
        yield float(np.median(slopes[slopes > steepest / 2]))
    # Some games open every tile on a loss. The lines between tiles have the shadow's grey.
    if (bevel := _BEVEL_PER_LINE * float(np.median(rims.line))) > _FAINTEST_BEVEL:
        yield min(bevel, _USUAL_BEVEL)


def _commonest_grey(colours: Floats) -> Floats | None:
    """Fat digits can fill more of a board than its faces do, so the median will not serve."""
    greys = colours[np.ptp(colours, axis=1) <= _MOST_SATURATION * colours.max(axis=1)]
    if len(greys) < _LEAST_GREY * len(colours):
        return None
    levels = luma(greys)
    return middle(greys[np.abs(levels - commonest(levels, _SAME_GREY)) <= _SAME_GREY])


def _is_a_game(tiles: Floats, rims: Rims, bevel: float, clipped: Mask) -> bool:
    raised, flat = rims.raised(bevel, clipped.ravel()), rims.flat(bevel, clipped.ravel())
    if (raised | flat).mean() < _LEAST_TILES:
        return False
    ink = tiles[:, INSIDE, INSIDE][:, 2:-2, 2:-2] - rims.face[:, None, None]
    is_inked, is_coloured, is_red = (
        (strength > _FAINTEST_INK * bevel).mean(axis=(1, 2)) > _LEAST_INK
        for strength in (length(ink), np.ptp(ink, axis=-1), redness(ink))
    )
    if not raised.any() and not _has_red_tile(tiles):
        return False
    # A game that is lost near its end has hardly a covered tile, but is full of digits.
    digits = flat & is_coloured
    has_enough = (raised | digits).mean() >= _LEAST_RAISED_OR_DIGITS
    are_buttons = raised.sum() > digits.sum() and (~is_inked | is_red)[raised].mean() < _LEAST_PLAIN
    # A game has digits between covered tiles and blanks. A sheet has none beside its headings.
    uninked = ~is_inked[flat & _beside(raised.reshape(clipped.shape)).ravel()]
    is_sheet = uninked.sum() > max(_MOST_PRESSED, len(uninked) / 2)
    return bool(has_enough and not are_buttons and not is_sheet)


def _has_red_tile(tiles: Floats) -> bool:
    """Whether one may hold the mine that lost the game."""
    corners = tiles[:, INSIDE, INSIDE][:, [1, -2]][:, :, [1, -2]]
    return bool((redness(corners) > _MOST_SATURATION * corners[..., 0]).all(axis=(1, 2)).any())


def _beside(tiles: Mask) -> Mask:
    padded = np.pad(tiles, 1)
    return np.asarray(padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:])
