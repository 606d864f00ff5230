"""Names each kind of tile where its shape and the rules agree, or the rules leave no choice."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bot.board import Edge, Tile
from bot.vision.learned.appearance import appearance_of
from bot.vision.learned.glyphs import Glyph, group_glyphs
from bot.vision.learned.grounds import IDENTICAL, SAME_LOOK, Grounds
from bot.vision.learned.marks import Marks, beside
from bot.vision.learned.numbers import numbers_by_rules, numbers_by_shape
from bot.vision.learned.plain_tiles import name_plain_tiles
from bot.vision.learned.signs import name_plain_flags, name_signs
from calibration.errors import unproved
from calibration.learned.calibrated import LearnedCalibration
from calibration.pixels import Mask, Pixels


class Naming(NamedTuple):
    marks: Marks
    mines: Mask
    """Those that the numbers prove."""
    grounds: Grounds
    glyphs: Sequence[Glyph]


def name_tiles(pixels: Pixels, calibration: LearnedCalibration, cut: frozenset[Edge]) -> Naming:
    """Raises NoBoardError if the shapes and the rules disagree."""
    size = calibration.grid.rows, calibration.grid.columns
    seen = appearance_of(pixels, calibration.grid)
    grounds = Grounds.of(seen.grounds.reshape(*size, -1), calibration.kinds)
    glyphs, plain = group_glyphs(seen, size), ~seen.has_glyph.reshape(size)
    textured = np.any([np.zeros_like(plain), *(it.tiles for it in glyphs if it.is_texture)], axis=0)
    glyphs = [glyph for glyph in glyphs if not glyph.is_texture]

    numbers = numbers_by_shape(glyphs, calibration.kinds)
    while True:
        marks = name_plain_tiles(_with_numbers(size, cut, numbers), plain | textured, grounds)
        on_covered = _on_covered_ground(marks, glyphs, next(iter(numbers), None), grounds)
        if on_covered.isdisjoint(numbers):
            break
        # A flag can look like a digit.
        numbers = {glyph: number for glyph, number in numbers.items() if glyph not in on_covered}

    rest = [glyph for glyph in glyphs if glyph not in numbers]
    signs = [glyph for glyph in rest if glyph in on_covered or glyph.is_question_mark]
    marks, no_numbers = numbers_by_rules(
        marks, [it for it in rest if it not in signs], numbers, grounds
    )
    if (mines := marks.proved_mines) is None:
        raise unproved(calibration.grid, _why_impossible(marks))
    marks = name_signs(marks, no_numbers + signs, on_covered, mines)
    marks = name_plain_flags(marks, plain, grounds, mines)

    doubted = marks.where(Tile.BLANK) & (textured | beside(marks.where(Tile.FLAG, Tile.MINE)))
    if glyphs:
        doubted |= seen.may_hide_a_glyph(glyphs[0].contrast).reshape(size)
    return Naming(marks.naming(doubted, Tile.UNKNOWN), mines, grounds, glyphs)


def _with_numbers(
    size: tuple[int, int], cut: frozenset[Edge], numbers: Mapping[Glyph, int]
) -> Marks:
    marks = Marks(np.full(size, Tile.UNKNOWN.value), cut)
    for glyph, number in numbers.items():
        marks = marks.naming(glyph.tiles, Tile.showing(number))
    return marks


def _on_covered_ground(
    marks: Marks, glyphs: Sequence[Glyph], commonest_number: Glyph | None, grounds: Grounds
) -> set[Glyph]:
    blank = marks.where(Tile.BLANK)
    opened = blank | commonest_number.tiles if commonest_number else blank
    to_opened = grounds.distance(opened, grounds.opened)
    to_covered = grounds.distance(marks.where(Tile.COVERED), grounds.covered)
    is_covered = (to_covered < SAME_LOOK) & (to_covered + IDENTICAL < to_opened) & ~beside(blank)
    return {glyph for glyph in glyphs if is_covered[glyph.tiles].mean() > 0.5}


def _why_impossible(marks: Marks) -> str:
    without_blanks = marks.naming(marks.where(Tile.BLANK), Tile.UNKNOWN)
    if without_blanks.is_possible and not marks.where(Tile.COVERED).any():
        return "the plain tiles could be covered as well as opened"
    return "no layout of mines fits the numbers"
