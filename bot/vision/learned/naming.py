"""Names each kind of tile where its shape and the rules agree, or the rules leave no choice."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bot.board import Edge, Tile
from bot.vision.learned.appearance import Appearance, appearance_of, nearest
from bot.vision.learned.glyphs import Glyph, group_glyphs
from bot.vision.learned.marks import Marks, beside
from bot.vision.learned.plain_tiles import IDENTICAL, SAME_LOOK, Grounds, name_plain_tiles
from bot.vision.learned.signs import name_plain_flags, name_signs
from bot.vision.tile_masks import count_around
from calibration.geometry import Grid
from calibration.learned.calibrated import MOST_KINDS, Kind, LearnedCalibration
from calibration.pixels import Floats, Mask, Pixels

_MOST_TRIED = 16  # Kinds that are put to the rules. Each takes the solver a few runs.
_TWIN_SHAPE = 0.7  # A correlation.
_FAINT = 0.2  # A share of the contrast of the numbers.
_OVER_GRAIN = 2.5  # Times that of the usual plain tile.
_UNOPENED = Tile.COVERED.value + Tile.FLAG.value


class NoNamingError(Exception):
    """Its text is the reason."""


class Naming(NamedTuple):
    marks: Marks
    mines: Mask
    """Those that the numbers prove."""
    grounds: Grounds
    glyphs: Sequence[Glyph]


def name_tiles(pixels: Pixels, calibration: LearnedCalibration, cut: frozenset[Edge]) -> Naming:
    """Raises NoNamingError."""
    grid, kinds = calibration.grid, calibration.kinds
    size = grid.rows, grid.columns
    seen = appearance_of(pixels, grid)
    covered = _grounds_of([kind for kind in kinds if kind.mark == Tile.COVERED.value])
    opened = _grounds_of([kind for kind in kinds if kind.mark not in _UNOPENED])
    grounds = Grounds(seen.grounds.reshape(*size, -1), covered, opened)
    glyphs, plain = group_glyphs(seen, size), ~seen.has_glyph.reshape(size)
    textured = np.zeros_like(plain)
    for texture in list(filter(_is_texture, glyphs)):
        glyphs.remove(texture)
        textured |= texture.tiles

    numbers = _numbers_by_shape(glyphs, kinds)
    while True:
        marks = Marks.unknown(size, cut)
        for glyph, number in numbers.items():
            marks = marks.naming(glyph.tiles, Tile.showing(number))
        marks = name_plain_tiles(marks, plain | textured, grounds)
        on_covered = _on_covered_ground(marks, glyphs, next(iter(numbers), None), grounds)
        if on_covered.isdisjoint(numbers):
            break
        # A flag can look like a digit.
        numbers = {glyph: number for glyph, number in numbers.items() if glyph not in on_covered}

    _proved_mines(marks)
    rest = [glyph for glyph in glyphs if glyph not in numbers]
    doubted = [it for it in rest if it not in on_covered and not it.is_question_mark]
    marks, signs = _numbers_by_rules(marks, doubted, numbers, grounds)
    mines = _proved_mines(marks)
    signs += [glyph for glyph in rest if glyph not in doubted]
    marks = name_signs(marks, signs, on_covered, mines)
    marks = name_plain_flags(marks, plain, grounds, mines)
    is_no_blank = textured | beside(marks.where(Tile.FLAG, Tile.MINE))
    marks = marks.naming(marks.where(Tile.BLANK) & is_no_blank, Tile.UNKNOWN)
    if glyphs:
        marks = marks.naming(_may_hide_a_glyph(seen, glyphs[0]).reshape(size) & plain, Tile.UNKNOWN)
    return Naming(marks, mines, grounds, glyphs)


def kinds_learned(naming: Naming, earlier: tuple[Kind, ...]) -> tuple[Kind, ...]:
    """The earlier kinds, and those of this picture that are new."""
    marks, kinds = naming.marks, list(earlier)
    plain = np.ones_like(naming.mines)
    for glyph in naming.glyphs:
        plain &= ~glyph.tiles
        mark = str(marks.marks[glyph.tiles][0])
        if mark in "F12345678" and not any(map(glyph.is_of, kinds)):
            kinds.append(glyph.as_kind(mark))
    for tile in (Tile.COVERED, Tile.BLANK):
        grounds = naming.grounds.of_tiles[marks.where(tile) & plain].round()
        known = _grounds_of([kind for kind in kinds if kind.mark == tile.value])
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


def _grounds_of(kinds: Sequence[Kind]) -> Floats:
    return np.array([kind.ground for kind in kinds], dtype=np.float32).reshape(-1, 5)


def _is_texture(glyph: Glyph) -> bool:
    """Of all glyphs but 0, only the pattern on a covered tile fills three tiles by three."""
    return glyph.number != 0 and bool((count_around(glyph.tiles) == 9).any())


def _may_hide_a_glyph(seen: Appearance, commonest: Glyph) -> Mask:
    """Where even the numbers are faint, a flag can be too faint to count as a glyph."""
    grain = np.median(seen.contrast[~seen.has_glyph]) if not seen.has_glyph.all() else 1
    return np.asarray(seen.contrast > max(_FAINT * commonest.contrast, _OVER_GRAIN * grain))


def _numbers_by_shape(glyphs: Sequence[Glyph], kinds: Sequence[Kind]) -> dict[Glyph, int]:
    """The commonest first. A game writes all numbers in one size, and each in one ink."""
    numbers: dict[Glyph, int] = {}
    for glyph in glyphs:
        known = next((Tile(kind.mark) for kind in kinds if glyph.is_of(kind)), None)
        first = next(iter(numbers), None)
        number = glyph.number_beside(first)
        if known and known.number in glyph.likely_numbers:
            numbers[glyph] = known.number or 0
        elif (
            number is not None
            and glyph.has_height_of(first or glyph)
            and _fits(glyph, number, numbers)
        ):
            numbers[glyph] = number
    return numbers


def _fits(glyph: Glyph, number: int, numbers: Mapping[Glyph, int]) -> bool:
    """Whether it is like the commonest glyph for that number, if there is one."""
    twin = next((other for other in numbers if numbers[other] == number), glyph)
    return glyph.has_ink_of(twin) and bool(glyph.shape @ twin.shape > _TWIN_SHAPE)


def _on_covered_ground(
    marks: Marks, glyphs: Sequence[Glyph], commonest_number: Glyph | None, grounds: Grounds
) -> set[Glyph]:
    opened = marks.where(Tile.BLANK) | (commonest_number.tiles if commonest_number else False)
    to_covered = grounds.distance(marks.where(Tile.COVERED), grounds.covered)
    is_covered = (to_covered < SAME_LOOK) & (
        to_covered + IDENTICAL < grounds.distance(opened, grounds.opened)
    )
    beside_blank = beside(marks.where(Tile.BLANK))
    return {it for it in glyphs if (is_covered & ~beside_blank)[it.tiles].mean() > 0.5}


def _numbers_by_rules(
    marks: Marks, glyphs: Sequence[Glyph], named: Mapping[Glyph, int], grounds: Grounds
) -> tuple[Marks, list[Glyph]]:
    """Name each glyph that can be only one number. Also returns those that can be none."""
    to_opened = grounds.distance(marks.opened, grounds.opened)
    to_covered = grounds.distance(marks.where(Tile.COVERED), grounds.covered)
    looks_opened = (to_opened < SAME_LOOK) & (to_opened + IDENTICAL < to_covered / 2)
    choices = {glyph: list(range(9)) for glyph in glyphs[:_MOST_TRIED]}
    while True:
        before, mines = marks, _proved_mines(marks)
        for glyph, numbers in list(choices.items()):
            numbers[:] = [it for it in numbers if _can_be(marks, glyph.tiles, it, mines)]
            likely = [number for number in numbers if number in glyph.likely_numbers]
            if (
                len(likely) == 1
                and _fits(glyph, likely[0], named)
                and (
                    looks_opened[glyph.tiles].all()
                    or not marks.naming(glyph.tiles, Tile.MINE).is_possible
                )
            ):
                marks = marks.naming(glyph.tiles, Tile.showing(likely[0]))
                del choices[glyph]
        if marks is before:
            return marks, [glyph for glyph, numbers in choices.items() if not numbers]


def _can_be(marks: Marks, tiles: Mask, number: int, mines: Mask) -> bool:
    """Counting the proved mines first spares the solver most of its runs."""
    if mines[tiles].any() or count_around(mines)[tiles].max() > number:
        return False
    return marks.naming(tiles, Tile.showing(number)).is_possible


def _proved_mines(marks: Marks) -> Mask:
    if (mines := marks.proved_mines()) is None:
        if (
            marks.naming(marks.where(Tile.BLANK), Tile.UNKNOWN).is_possible
            and not marks.where(Tile.COVERED).any()
        ):
            raise NoNamingError("the plain tiles could be covered as well as opened")
        raise NoNamingError("no layout of mines fits the numbers")
    return mines
