"""Tells what single tiles show, from their rim, the colours of their ink, and its shape."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from bot.vision.classic.digits import read_digits
from bot.vision.tile_masks import UNREAD
from calibration.classic.skin import Skin
from calibration.classic.tiles import INSIDE, SIDE, luma, redness
from calibration.pixels import Floats, Mask, length


class Shows(IntEnum):
    """What a tile can show, besides the numbers 0 to 8."""

    COVERED = 9
    MARK = 10
    """It is covered, with a question mark or the like."""
    FLAG = 11
    MINE = 12
    FATAL_MINE = 13
    OTHER_INK = 14
    """It is flat, with something that is neither a digit nor a mine."""
    CROSS = 15
    """It has a flag or a mine that is crossed out, as a wrong flag is after a loss."""
    NO_TILE = 16


Contents = NDArray[np.int8]
"""For each tile, a number or what else it `Shows`."""

_Y, _X = np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2
_CENTRE = np.maximum(np.abs(_X), np.abs(_Y)) < 0.3 * SIDE  # Clear of even a blurred bevel.
_PENNANT = _CENTRE & (_Y < 0.1 * SIDE)
# Within even a small mine, without the quarter that has its gleam.
_BALL = (np.hypot(_X, _Y) < 0.21 * SIDE) & ((_X > 0) | (_Y > 0))
_OFF_BALL = (np.maximum(np.abs(_X), np.abs(_Y)) < 0.37 * SIDE) & (np.hypot(_X, _Y) > 0.41 * SIDE)
_OFF_DIAGONAL = np.abs(np.abs(_X) - np.abs(_Y))
# The four arms of a cross, as a mask for each step along each of them.
_ARMS = np.array(
    [
        (x * _X > 0) & (y * _Y > 0) & (np.abs(_X) == step) & (_OFF_DIAGONAL <= 2)
        for x in (-1, 1)
        for y in (-1, 1)
        for step in (2.5, 3.5, 4.5, 5.5)
    ]
)
_BETWEEN_ARMS = _CENTRE & (_OFF_DIAGONAL > 0.16 * SIDE)

# As shares of the skin's bevel.
_FAINTEST_INK, _FAINTEST_RED = 0.33, 0.4
_MOST_TINT = 0.3  # By which the channels of something grey may differ.
_MOST_SHADE = 0.7  # By which a blank may be darker or brighter than the usual face.

_MOST_INK_TINT = 0.2  # The like of `_MOST_TINT`, as a share of the strength of the ink.

# As shares of the part of the tile that is looked at.
_LEAST_INK, _LEAST_PENNANT, _MOST_PENNANT = 0.015, 0.04, 0.6
_LEAST_BALL, _MOST_OFF_BALL, _LEAST_RED_GROUND = 0.85, 0.8, 0.4
_LEAST_ARMS, _MOST_BETWEEN_ARMS = 0.85, 0.25
_ROUND = 0.78  # The share of a mine's ink that its mirror image covers.


def read_tiles(tiles: Floats, skin: Skin, clipped: Mask) -> Contents:
    """What each of these resampled tiles shows. A pressed tile looks like a blank."""
    rims, bevel = skin.rims(tiles), skin.bevel
    raised, flat = rims.raised(bevel, clipped), rims.flat(bevel, clipped)
    ink = tiles - rims.face[:, None, None]
    inked = length(ink) > _FAINTEST_INK * bevel
    is_empty = inked[:, _CENTRE].mean(axis=1) < _LEAST_INK
    shade = rims.face - np.array(skin.face, dtype=np.float32)
    has_usual_face = _is_grey(shade, bevel) & (np.abs(luma(shade)) < _MOST_SHADE * bevel)

    kinds = {
        Shows.FATAL_MINE: _is_fatal_mine(tiles, bevel),
        Shows.MINE: (raised | flat) & _is_mine(ink, inked, bevel),
        Shows.COVERED: raised & is_empty,
        Shows.FLAG: raised & _has_pennant(ink, bevel),
        Shows.MARK: raised,
        0: flat & is_empty & has_usual_face,
        Shows.OTHER_INK: flat & ~is_empty,
    }
    contents = np.select(list(kinds.values()), list(kinds), Shows.NO_TILE).astype(np.int8)
    if (written := contents == Shows.OTHER_INK).any():
        digits = read_digits(ink[written], bevel)
        contents[written] = np.where(digits == UNREAD, Shows.OTHER_INK, digits)
    # What a cross leaves of a mine can have the shape of an 8.
    unexplained = np.isin(contents, (Shows.MINE, Shows.OTHER_INK, 8))
    if unexplained.any():
        unexplained[unexplained] = _is_crossed_out(ink[unexplained], inked[unexplained], bevel)
        contents[unexplained] = Shows.CROSS
    return contents


def _is_grey(colours: Floats, bevel: float) -> Mask:
    return np.asarray(np.ptp(colours, axis=-1) < _MOST_TINT * bevel)


def _has_pennant(ink: Floats, bevel: float) -> Mask:
    red = redness(ink)[:, _CENTRE]
    # Compression smears a faint red over the whole tile.
    faintest = np.maximum(_FAINTEST_RED * bevel, red.max(axis=1, keepdims=True) / 2)
    is_red = red > faintest
    in_upper_part = is_red[:, _PENNANT[_CENTRE]].mean(axis=1)
    return np.asarray((in_upper_part > _LEAST_PENNANT) & (is_red.mean(axis=1) < _MOST_PENNANT))


def _is_crossed_out(ink: Floats, inked: Mask, bevel: float) -> Mask:
    """A red cross over anything, or any cross over a flag."""

    def has_arms(mask: Mask) -> Mask:
        return np.asarray((mask[:, None] & _ARMS).any(axis=(2, 3)).mean(axis=1) > _LEAST_ARMS)

    red = redness(ink) > _FAINTEST_RED * bevel
    is_red_cross = has_arms(red) & (red[:, _BETWEEN_ARMS].mean(axis=1) < _MOST_BETWEEN_ARMS)
    has_pole = (inked & _is_grey(ink, bevel))[:, _CENTRE].mean(axis=1) > _LEAST_PENNANT
    return np.asarray(is_red_cross | has_arms(inked) & _has_pennant(ink, bevel) & has_pole)


def _is_mine(ink: Floats, inked: Mask, bevel: float) -> Mask:
    # Against a tinted face, black ink differs by that tint too.
    is_grey = _is_grey(ink, bevel) | (np.ptp(ink, axis=-1) < _MOST_INK_TINT * length(ink))
    is_ball = (inked & is_grey)[:, _BALL].mean(axis=1) > _LEAST_BALL
    # A fat digit can fill the ball too, but it does not look the same with x and y swapped.
    inside = inked[:, INSIDE, INSIDE]
    is_round = (inside & inside.swapaxes(1, 2)).sum(axis=(1, 2)) > _ROUND * inside.sum(axis=(1, 2))
    is_round &= inked[:, _OFF_BALL].mean(axis=1) < _MOST_OFF_BALL
    return np.asarray(is_ball & is_round)


def _is_fatal_mine(tiles: Floats, bevel: float) -> Mask:
    """A dark ball on red. Compression tints the ball, so only its darkness is counted on."""
    ground = tiles[:, _OFF_BALL]
    is_on_red = (redness(ground) > _FAINTEST_RED * bevel).mean(axis=1) > _LEAST_RED_GROUND
    reddest = redness(ground).max(axis=1, keepdims=True)
    ball = tiles[:, _BALL]
    is_ball = (redness(ball) < reddest / 2).mean(axis=1) > _LEAST_BALL
    is_dark = np.median(ball.max(axis=-1), axis=1) < ground[..., 0].max(axis=1) / 2
    return np.asarray(is_on_red & is_ball & is_dark)
