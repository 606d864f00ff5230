"""Tells which tiles without a glyph are covered, and which are blank.

A blank opens its neighbours, so a patch of plain tiles is all one or all the other, whatever its
colours. The patches that some number needs for its mines show what a covered tile looks like.
"""

import numpy as np

from bot.board import Tile
from bot.vision.learned.grounds import IDENTICAL, SAME_LOOK, SHADED, Grounds
from bot.vision.learned.marks import Marks, beside
from bot.vision.tile_masks import count_around
from calibration.learned.regions import regions
from calibration.pixels import Mask

_MOST_LIT = 2  # Tiles, under the pointer and the keyboard's cursor.
_WIDE = 3  # Tiles. A patch this large that numbers enclose, and that has no mine, was flooded.
_MOST_TRIED = 12  # Patches that are put to the solver one by one.


def name_plain_tiles(marks: Marks, plain: Mask, grounds: Grounds) -> Marks:
    """`marks` has the numbers that are sure so far, and nothing else."""
    labels = regions(plain)
    patches = [labels == label for label in range(1, labels.max() + 1)]
    to_opened = grounds.distance(marks.opened, grounds.opened)
    if marks.where(Tile.BLANK).sum() >= _WIDE:  # A game that writes its zeros needs no new ground.
        to_opened += np.inf
    like_opened = plain & (to_opened <= IDENTICAL)

    unopened = _cannot_be_blank(marks, patches)
    if not unopened.any():  # The rules alone do not tell, but the ground of the numbers may.
        others = _without(patches, like_opened)
        unopened = _cannot_be_blank(marks.naming(like_opened, Tile.BLANK), others)
    covered = _covered_look(marks, unopened & ~like_opened, grounds)
    to_covered = np.where(like_opened, np.inf, grounds.distance(covered, grounds.covered))
    like_covered = (to_covered < SAME_LOOK) & (to_covered < to_opened / 2)
    near_covered = like_covered | (to_covered < SHADED) & (to_covered < to_opened / 3)

    blank = np.zeros_like(plain)
    for patch in _without(patches, unopened):
        if patch.sum() >= _WIDE and near_covered[patch].mean() < 0.5:
            blank |= grounds.chained(grounds.usual(patch) | patch & like_opened, patch)
    # With those floods the numbers have less room, so they prove more.
    unopened |= _cannot_be_blank(
        marks.naming(blank, Tile.BLANK), _without(patches, unopened | blank)
    )
    covered |= unopened & near_covered

    has_floods = blank.any()
    to_blank = np.minimum(to_opened, grounds.distance(blank))
    like_blank = (to_blank < 2 * SAME_LOOK) & (to_blank < to_covered / 2)
    for patch in _without(patches, unopened | blank):
        is_enclosed = marks.digits.any() and (marks.opened | plain & ~unopened)[beside(patch)].all()
        if like_covered[patch].any():
            # A wide one amid numbers may be a flood, and differ in a way that is not measured.
            if not (is_enclosed and patch.sum() >= _WIDE):
                covered |= grounds.chained(patch & like_covered, patch & ~like_opened)
        elif like_blank[patch].all() or (
            is_enclosed
            and not has_floods
            and to_covered[patch].min() > 2 * SAME_LOOK
            and _can_be_blank(marks, patch)
        ):
            blank |= patch

    lit = plain & ~covered & ~blank & (beside(covered) | unopened) & (to_covered < SHADED)
    if lit.sum() <= _MOST_LIT:
        covered |= lit
    # A pressed tile looks blank. Wider patches touch covered tiles in games that flood no corners.
    blank &= ~(beside(covered) & (count_around(blank) == 1))
    return marks.naming(covered, Tile.COVERED).naming(blank, Tile.BLANK)


def _without(patches: list[Mask], tiles: Mask) -> list[Mask]:
    return [patch for patch in patches if not (patch & tiles).any()]


def _cannot_be_blank(marks: Marks, patches: list[Mask]) -> Mask:
    """The patches that a number needs for its mines, or that touch one."""
    spare, mines = marks.spare_room, marks.proved_mines if patches else None
    has_room, found = marks.digits & (spare >= 0), np.zeros_like(marks.digits)
    for patch in patches:
        around = count_around(patch)
        if (has_room & (around > spare)).any() or (mines is not None and around[mines].any()):
            found |= patch
    wide = sorted((it for it in _without(patches, found) if it.sum() >= _WIDE), key=np.sum)
    if wide and mines is not None and not _can_be_blank(marks, np.any(wide, axis=0)):
        for patch in wide[-_MOST_TRIED:]:
            found |= patch & (not _can_be_blank(marks, patch))
    return found


def _can_be_blank(marks: Marks, tiles: Mask) -> bool:
    return marks.naming(tiles, Tile.BLANK).is_possible


def _covered_look(marks: Marks, unopened: Mask, grounds: Grounds) -> Mask:
    """Flags can be plain too, and can be the more. So tiles that may be safe count first."""
    mines = marks.proved_mines
    may_be_safe = unopened if mines is None else unopened & ~mines
    typical = grounds.usual(may_be_safe if may_be_safe.sum() >= _WIDE else unopened)
    return grounds.chained(typical, unopened)
