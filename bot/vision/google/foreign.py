"""Tells whether a frame shows anything but the game, so that no such thing is saved."""

from contextlib import suppress

import numpy as np

from bot.vision.google.field_samples import FieldSamples
from bot.vision.google.place_check import SAME_COLOUR
from bot.vision.tile_masks import count_around
from calibration.errors import NoBoardError
from calibration.google.calibrated import GoogleCalibration
from calibration.google.locate import find_boards
from calibration.pixels import Pixels, length, middle, to_rgb

_MOST_STRANGE_TOGETHER = 2  # Tiles. Confetti, flowers and flying flags are scattered.
_EDGE_INSET = 0.06  # Of the header's height: inside its blur, and outside its icons.
_MOST_OTHER_COLOUR = 0.03  # Of the header's width, for its rounded corners.


def shows_only_tiles(pixels: Pixels, calibration: GoogleCalibration) -> bool:
    """Whether the field shows an ending's animation or the score card, and nothing else."""
    if _has_only_tiles(pixels, calibration):
        return True
    with suppress(NoBoardError):  # The card dims the field, so the colours have to be found anew.
        dimmed = find_boards(pixels)[0]
        return dimmed.card is not None and _has_only_tiles(pixels, dimmed)
    return False


def shows_only_header(pixels: Pixels, calibration: GoogleCalibration) -> bool:
    """Its top and bottom are of one colour, and a window that lies over it crosses one of them."""
    if (header := calibration.header) is None:
        return True
    inset = round(_EDGE_INSET * header.height)
    edges = to_rgb(pixels[header.slices][[inset, -1 - inset]])
    is_other = length(edges - middle(edges[1])) > SAME_COLOUR
    return bool(np.mean(is_other, axis=1).max() <= _MOST_OTHER_COLOUR)


def _has_only_tiles(pixels: Pixels, calibration: GoogleCalibration) -> bool:
    """Whether the tiles beside any score card have the game's colours, and still alternate."""
    samples = FieldSamples(pixels, calibration.grid, calibration.palette)
    in_view = count_around(calibration.behind_card()) == 0
    known = samples.lit | samples.water(depth=0) | samples.mines
    strange = samples.not_ground & ~known & in_view
    together = count_around(strange) * strange
    return not (samples.flat & in_view).any() and bool(together.max() <= _MOST_STRANGE_TOGETHER)
