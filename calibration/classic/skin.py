"""The greys of a board, which also tell a game from any other grid of squares."""

from dataclasses import dataclass

import numpy as np

from calibration.classic.tiles import INSIDE, Rims, redness, rings
from calibration.pixels import Floats, Mask, length, middle

_MOST_SATURATION = 0.35  # Some dark skins are a bluish grey.
_FAINTEST_BEVEL = 14  # Levels of luma.
_FAINTEST_SIDE = 0.15  # The share of a bevel that its highlight and its shadow each make up.
_FEWEST_RAISED = 2
_LEAST_TILES = 0.6  # The share of a grid that must be raised or flat.
_LEAST_PLAIN = 0.6  # The share of the raised tiles that are empty or flagged, unlike buttons.
_FAINTEST_INK = 0.3  # As a share of the bevel.
_LEAST_INK = 0.02  # The share of a tile's inside.


@dataclass(frozen=True)
class Skin:
    face: tuple[int, int, int]
    """The usual RGB colour of a tile."""
    bevel: float
    """By how many levels of luma a covered tile's highlight is brighter than its shadow."""

    def rims(self, tiles: Floats) -> Rims:
        return Rims.of(tiles, np.array(self.face, dtype=np.float32))


def fit_skin(tiles: Floats, clipped: Mask) -> Skin | None:
    """The skin of these tiles, if they are those of a game."""
    face = middle(rings(tiles).reshape(-1, 3))
    if np.ptp(face) > _MOST_SATURATION * face.max():
        return None
    rims = Rims.of(tiles, face)
    slopes = rims.least_slope
    has_bevel = np.minimum(rims.highlight, rims.shadow) > _FAINTEST_SIDE * slopes
    has_bevel &= slopes > _FAINTEST_BEVEL
    if np.count_nonzero(has_bevel) < _FEWEST_RAISED:
        return None
    steepest = np.sort(slopes[has_bevel])[-_FEWEST_RAISED]
    bevel = float(np.median(slopes[has_bevel & (slopes > steepest / 2)]))
    raised = rims.raised(bevel, clipped)
    if (raised | rims.flat(bevel, clipped)).mean() < _LEAST_TILES:
        return None
    if _plain_or_flagged(tiles[raised], rims.face[raised], bevel).mean() < _LEAST_PLAIN:
        return None
    red, green, blue = map(round, face.tolist())
    return Skin((red, green, blue), bevel)


def _plain_or_flagged(tiles: Floats, faces: Floats, bevel: float) -> Mask:
    middles = tiles[:, INSIDE, INSIDE][:, 2:-2, 2:-2]
    inked = length(middles - faces[:, None, None]) > _FAINTEST_INK * bevel
    red = redness(middles) > _FAINTEST_INK * bevel
    return np.asarray((inked.mean(axis=(1, 2)) < _LEAST_INK) | (red.mean(axis=(1, 2)) > _LEAST_INK))
