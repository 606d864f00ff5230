"""Names the glyphs that are no numbers: flags, question marks, and the mines of a lost game."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from bot.board import Tile
from bot.vision.learned.glyphs import SIMILAR_SHAPE, Glyph
from bot.vision.learned.marks import Marks, beside
from bot.vision.tile_masks import count_around
from calibration.pixels import Mask

_BOLD = 2  # The `contrast` of a sign. Less may be the grain of a covered tile.
_FEWEST_MINES = 6


class _Sign(NamedTuple):
    """One picture, on whatever grounds."""

    kinds: list[Glyph]

    @property
    def glyph(self) -> Glyph:
        return self.kinds[0]

    @property
    def tiles(self) -> Mask:
        return np.asarray(np.any([kind.tiles for kind in self.kinds], axis=0))


def name_signs(
    marks: Marks, glyphs: Sequence[Glyph], on_covered: Collection[Glyph], mines: Mask
) -> Marks:
    """`mines` are those that the numbers prove. A game has one flag sign, and one mine sign."""
    for glyph in glyphs:
        if glyph.is_question_mark:
            marks = marks.naming(glyph.tiles, Tile.COVERED)
    signs = _signs([it for it in glyphs if it.contrast > _BOLD and not it.is_question_mark])
    shown = next(
        (it for it in signs if it.glyph.is_round and _may_be_mines(marks, it, on_covered)), None
    )
    if shown:
        marks = marks.naming(shown.tiles, Tile.MINE)
    flags = next((it for it in signs if _are_flags(marks, it, on_covered, mines)), None)
    return marks.naming(flags.tiles, Tile.FLAG) if flags else marks


def _may_be_mines(marks: Marks, sign: _Sign, on_covered: Collection[Glyph]) -> bool:
    """Flags can satisfy every number too, but only near numbers, and mostly on covered tiles."""
    others = marks.where(Tile.UNKNOWN) & ~sign.tiles
    lacking = marks.numbers - count_around(sign.tiles)
    is_satisfied = (lacking >= 0) & (lacking <= count_around(others, marks.cut))
    is_far = (sign.tiles & ~beside(marks.opened | others)).any()
    is_bare = any(glyph not in on_covered for glyph in sign.kinds)
    return bool(
        is_satisfied[marks.opened].all()
        and (is_far or (is_bare and sign.tiles.sum() >= _FEWEST_MINES))
    )


def _are_flags(marks: Marks, sign: _Sign, on_covered: Collection[Glyph], mines: Mask) -> bool:
    on_mines = mines[sign.tiles].mean()
    if sign.glyph.is_round:
        return False
    if not marks.where(Tile.COVERED).any():  # Unless the game is won, this is how those look.
        return bool(on_mines == 1)
    is_repeated = sign.tiles.sum() > 1 and sign.glyph in on_covered and sign.glyph.number is None
    return bool(on_mines > 0.5 or is_repeated) and not _may_be_mines(marks, sign, on_covered)


def _signs(glyphs: Sequence[Glyph]) -> list[_Sign]:
    """The commonest first."""
    signs: list[_Sign] = []
    for glyph in glyphs:
        if like := next((it for it in signs if it.glyph.shape @ glyph.shape > SIMILAR_SHAPE), None):
            like.kinds.append(glyph)
        else:
            signs.append(_Sign([glyph]))
    return sorted(signs, key=lambda sign: -int(sign.tiles.sum()))
