"""Decides whether a game has ended, and how, in live play and in a single picture."""

import numpy as np

from bot.board import State
from bot.vision.google.field_samples import FieldSamples
from bot.vision.tile_masks import UNREAD, Numbers, count_around
from calibration.google.card import Card
from calibration.pixels import Mask

# Shares of tiles.
_LEAST_FLASHING = 0.35  # Of those not known to be open.
_LEAST_AGREEING = 0.8  # Of the digits, with the tiles that flash. Flying ones flash too.
_MOST_OPENED_FLASHING = 0.02  # Of all. An opened tile never flashes.
_LEAST_FLOODED_ROW = 0.85  # Water or grass, in the first row that is not all grass.
_LEAST_FLOODED = 0.6  # Water, among all that are not grass.
_LEAST_FLOODED_WIDTH = 0.7  # Of the columns.

_FIRST_WATER = 0.1  # The share of the way from dirt to water at which a tile has begun to turn.
_PLAIN_WATER = 0.8
_FEWEST_TURNING = 4  # Tiles. Fewer may be a mine, and its confetti.


def ending_in_play(samples: FieldSamples, opened: Mask, in_clear_view: Mask) -> State | None:
    """Earlier frames have confirmed the palette, so one flashing tile proves a win."""
    if (samples.paler_than_hover() & in_clear_view & ~opened).any():
        return State.WON
    return State.WON if _is_flashing(samples.lit, opened) else _water_or_mines(samples)


def ending_in_picture(
    samples: FieldSamples, opened: Mask, numbers: Numbers, card: Card | None, *, is_cleared: bool
) -> State | None:
    """A picture may be of any moment, also of one at which no animation gives the end away."""
    if card:
        return State.WON if card.won else State.LOST
    if _is_flashing(samples.lit, opened) and _could_be_the_mines(samples.lit, numbers):
        return State.WON
    # Grass under a light window can pass for shallow water.
    if _water_or_mines(samples) is State.WON and samples.water(_PLAIN_WATER).any():
        return State.WON
    if samples.mines.any():
        return State.LOST
    return State.WON if is_cleared else None


def only_mines_are_left(
    samples: FieldSamples, numbers: Numbers, grass: Mask, total: int | None
) -> bool:
    """Between the flash and the water, only the numbers and the mine total show a win."""
    read = numbers != UNREAD
    if not grass.any() or (numbers != count_around(grass))[read].any() or samples.flat.any():
        return False
    # A mine that goes off fades in through the colour of lit dirt, or of water.
    turning = samples.water(_FIRST_WATER) & ~samples.dirt
    turning &= np.count_nonzero(turning) >= _FEWEST_TURNING
    if not (grass | read | samples.dirt | turning).all():
        return False
    return bool((count_around(read) > 0)[grass].all() or total == np.count_nonzero(grass))


def _water_or_mines(samples: FieldSamples) -> State | None:
    """After its flash, a win floods the field. A loss shows mines."""
    if not samples.not_ground.any():
        return None
    if _is_flooded(samples):
        return State.WON
    return State.LOST if samples.mines.any() else None


def _is_flashing(lit: Mask, opened: Mask) -> bool:
    enough = max(2, _LEAST_FLASHING * np.count_nonzero(~opened))
    if np.count_nonzero(lit) < enough or not opened.any():
        return False
    rows, columns = np.nonzero(lit)
    # A held chord lights up to three by three tiles, so a flash must reach further.
    is_wide = max(np.ptp(rows), np.ptp(columns)) > 2
    return bool(is_wide and (lit & opened).mean() < _MOST_OPENED_FLASHING)


def _could_be_the_mines(lit: Mask, numbers: Numbers) -> bool:
    """Only mines flash. A light window that fades in or out whitens any grass."""
    agree = (count_around(lit) == numbers)[numbers > 0]
    return bool(agree.size and agree.mean() >= _LEAST_AGREEING)


def _is_flooded(samples: FieldSamples) -> bool:
    """Unlike a blue window, water comes from the top, is checkered, and leaves the grass."""
    water, grass = samples.water(), samples.grass
    if 2 * np.count_nonzero(water & samples.flat) > np.count_nonzero(water):
        return False
    top = int(np.argmax((~grass).any(axis=1)))
    from_top = water[top].sum() >= 2 and (water[top] | grass[top]).mean() > _LEAST_FLOODED_ROW
    if not from_top and water.sum() <= _LEAST_FLOODED * np.count_nonzero(~grass):
        return False
    rows, columns = np.nonzero(water)
    islands = grass[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    return bool(islands.any() and np.ptp(columns) > _LEAST_FLOODED_WIDTH * water.shape[1])
