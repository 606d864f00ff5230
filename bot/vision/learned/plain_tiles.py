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
    tiles = _PlainTiles(marks, plain, grounds)
    tiles.name_floods()
    tiles.name_other_patches()
    tiles.name_lit_tiles()
    # A pressed tile looks blank. Wider patches touch covered tiles in games that flood no corners.
    is_pressed = beside(tiles.covered) & (count_around(tiles.blank) == 1)
    return marks.naming(tiles.covered, Tile.COVERED).naming(tiles.blank & ~is_pressed, Tile.BLANK)


class _PlainTiles:
    """It begins with the tiles that the numbers prove covered, and each step names more."""

    def __init__(self, marks: Marks, plain: Mask, grounds: Grounds) -> None:
        self._marks, self._plain, self._grounds = marks, plain, grounds
        labels = regions(plain)
        self._patches = [labels == label for label in range(1, labels.max() + 1)]
        self._to_opened = grounds.distance(marks.opened, grounds.opened)
        if marks.where(Tile.BLANK).sum() >= _WIDE:
            self._to_opened += np.inf  # A game that writes its zeros needs no ground to tell them.
        self._like_opened = like_opened = plain & (self._to_opened <= IDENTICAL)
        self._unopened = _cannot_be_blank(marks, self._patches)
        if not self._unopened.any():  # The rules do not tell, but the ground of the numbers may.
            others = _without(self._patches, like_opened)
            self._unopened = _cannot_be_blank(marks.naming(like_opened, Tile.BLANK), others)
        self.covered = _covered_look(marks, self._unopened & ~like_opened, grounds)
        self.blank = np.zeros_like(plain)
        to_covered = grounds.distance(self.covered, grounds.covered)
        self._to_covered = np.where(like_opened, np.inf, to_covered)
        self._like_covered = self._to_covered < np.minimum(SAME_LOOK, self._to_opened / 2)

    def name_floods(self) -> None:
        """Name the wide blank patches. Those hold no mines, so more tiles are proved covered."""
        is_shaded = self._to_covered < np.minimum(SHADED, self._to_opened / 3)
        near_covered, grounds = self._like_covered | is_shaded, self._grounds
        for patch in self._undecided():
            if patch.sum() >= _WIDE and near_covered[patch].mean() < 0.5:
                self.blank |= grounds.chained(
                    grounds.usual(patch) | patch & self._like_opened, patch
                )
        flooded = self._marks.naming(self.blank, Tile.BLANK)
        self._unopened |= _cannot_be_blank(flooded, self._undecided())
        self.covered |= self._unopened & near_covered

    def name_other_patches(self) -> None:
        """By their look. With no flood to compare, one that numbers enclose is blank."""
        marks, to_covered, has_floods = self._marks, self._to_covered, self.blank.any()
        to_blank = np.minimum(self._to_opened, self._grounds.distance(self.blank))
        like_blank = to_blank < np.minimum(2 * SAME_LOOK, to_covered / 2)
        may_be_open = marks.opened | self._plain & ~self._unopened
        for patch in self._undecided():
            is_enclosed = marks.digits.any() and may_be_open[beside(patch)].all()
            is_new = not has_floods and to_covered[patch].min() > 2 * SAME_LOOK
            if (seeds := patch & self._like_covered).any():
                # A wide one amid numbers may be a flood, and differ in a way that is not measured,
                # unless another flood shows that the difference is measured.
                if has_floods or not (is_enclosed and patch.sum() >= _WIDE):
                    self.covered |= self._grounds.chained(seeds, patch & ~self._like_opened)
            elif like_blank[patch].all() or (
                is_enclosed and is_new and _can_be_blank(marks, patch)
            ):
                self.blank |= patch

    def name_lit_tiles(self) -> None:
        unnamed = self._plain & ~self.covered & ~self.blank
        lit = unnamed & (beside(self.covered) | self._unopened) & (self._to_covered < SHADED)
        if lit.sum() <= _MOST_LIT:
            self.covered |= lit

    def _undecided(self) -> list[Mask]:
        return _without(self._patches, self._unopened | self.blank)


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
