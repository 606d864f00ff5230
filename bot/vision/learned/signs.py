"""Names the glyphs that are no numbers: flags, question marks, and the mines of a lost game."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from bot.board import Tile
from bot.vision.learned.glyphs import SIMILAR_SHAPE, Glyph
from bot.vision.learned.grounds import IDENTICAL, SAME_LOOK, Grounds
from bot.vision.learned.marks import Marks, beside
from bot.vision.tile_masks import count_around
from calibration.pixels import Mask

_BOLD = 2  # The `contrast` of a sign. Less may be the grain of a covered tile.
_FEWEST_MINES = 6  # In a game.
_MOSTLY = 0.5  # The share of its flags that a player has on mines which the numbers prove.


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
        if glyph.is_question_mark and glyph in on_covered:  # Elsewhere it may be an odd digit.
            marks = marks.naming(glyph.tiles, Tile.COVERED)
    signs = _signs([it for it in glyphs if it.contrast > _BOLD and not it.is_question_mark])
    for sign in signs:
        if sign.glyph.is_round and _may_be_mines(marks, sign, on_covered):
            marks = marks.naming(sign.tiles, Tile.MINE)
            signs.remove(sign)
            break
    flags = next((it for it in signs if _are_flags(marks, it, on_covered, mines)), None)
    return marks.naming(flags.tiles, Tile.FLAG) if flags else marks


def name_plain_flags(marks: Marks, plain: Mask, grounds: Grounds, mines: Mask) -> Marks:
    """Some games only give a flagged tile another colour. Some do so for the mines they show."""
    covered = marks.where(Tile.COVERED)
    unnamed = plain & marks.where(Tile.UNKNOWN) & (grounds.distance(covered) > IDENTICAL)
    if not unnamed.any() or marks.where(Tile.FLAG).any():
        return marks
    if mines[covered].all():  # Either colour may be that of the flags.
        return marks.naming(covered, Tile.UNKNOWN)
    odd = grounds.usual(unnamed) & (grounds.distance(~marks.where(Tile.UNKNOWN)) > 2 * SAME_LOOK)
    are_flags = odd.sum() > 1 and mines[odd].mean() > _MOSTLY
    return marks.naming(odd & (are_flags and not _satisfy_all_numbers(marks, odd)), Tile.FLAG)


def _may_be_mines(marks: Marks, sign: _Sign, on_covered: Collection[Glyph]) -> bool:
    """Flags can satisfy every number too, but only near numbers, and mostly on covered tiles."""
    near_numbers = beside(marks.opened | marks.where(Tile.UNKNOWN) & ~sign.tiles)
    is_bare = sign.tiles.sum() >= _FEWEST_MINES and any(it not in on_covered for it in sign.kinds)
    is_far = (sign.tiles & ~near_numbers).any()
    return bool(is_far or is_bare) and _satisfy_all_numbers(marks, sign.tiles)


def _are_flags(marks: Marks, sign: _Sign, on_covered: Collection[Glyph], mines: Mask) -> bool:
    on_mines, is_alone = mines[sign.tiles].mean(), sign.tiles.sum() == 1
    if sign.glyph.is_round and (is_alone or _satisfy_all_numbers(marks, sign.tiles)):
        return False
    if not marks.where(Tile.COVERED).any():  # Unless the game is won, this is how those look.
        return bool(on_mines == 1)
    is_repeated = not is_alone and sign.glyph in on_covered and sign.glyph.number is None
    return bool(on_mines > _MOSTLY or is_repeated) and not _may_be_mines(marks, sign, on_covered)


def _satisfy_all_numbers(marks: Marks, tiles: Mask) -> bool:
    """Whether no number needs a covered tile, if these are mines."""
    lacking = marks.numbers - count_around(tiles)
    others = count_around(marks.where(Tile.UNKNOWN) & ~tiles, marks.cut)
    return bool(((lacking >= 0) & (lacking <= others))[marks.opened].all())


def _signs(glyphs: Sequence[Glyph]) -> list[_Sign]:
    """The commonest first."""
    signs: list[_Sign] = []
    for glyph in glyphs:
        if like := next((it for it in signs if it.glyph.shape @ glyph.shape > SIMILAR_SHAPE), None):
            like.kinds.append(glyph)
        else:
            signs.append(_Sign([glyph]))
    return sorted(signs, key=lambda sign: -int(sign.tiles.sum()))
