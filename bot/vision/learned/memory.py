"""Turns what a picture has proved into kinds that help to read later ones."""

import numpy as np

from bot.board import Tile
from bot.vision.learned.grounds import SAME_LOOK, grounds_of, nearest
from bot.vision.learned.naming import Naming, name_tiles
from calibration.geometry import Grid
from calibration.learned.calibrated import MOST_KINDS, Kind, LearnedCalibration
from calibration.pixels import Pixels


def kinds_learned(naming: Naming, earlier: tuple[Kind, ...]) -> tuple[Kind, ...]:
    """The earlier kinds, and those of this picture that are new."""
    marks, kinds = naming.marks, list(earlier)
    plain = np.ones_like(naming.mines)
    for glyph in naming.glyphs:
        plain &= ~glyph.tiles
        if marks.digits[glyph.tiles].all() and not any(map(glyph.is_of, kinds)):
            kinds.append(glyph.as_kind(str(marks.marks[glyph.tiles][0])))
    for tile in (Tile.COVERED, Tile.BLANK):
        grounds = naming.grounds.of_tiles[marks.where(tile) & plain].round()
        known = grounds_of([kind for kind in kinds if kind.mark == tile.value])
        while len(grounds := grounds[nearest(grounds, known) > SAME_LOOK / 2]):
            known = grounds[:1]
            # A look that only one tile has may be that of a tile under the pointer.
            if (nearest(grounds, known) < SAME_LOOK).sum() > 1:
                kinds.append(Kind(tile.value, tuple(known[0].astype(int).tolist())))
    return tuple(kinds[:MOST_KINDS])


def kinds_if_fresh(pixels: Pixels, grid: Grid) -> tuple[Kind, ...]:
    """Take every tile for covered, if all are plain."""
    naming = name_tiles(pixels, LearnedCalibration(grid), frozenset())
    if naming.glyphs:
        return ()
    marks = naming.marks.naming(np.ones_like(naming.mines), Tile.COVERED)
    return kinds_learned(naming._replace(marks=marks), ())
