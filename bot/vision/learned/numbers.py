"""Tells which number a glyph is: by its shape, or else by the rules."""

from collections.abc import Mapping, Sequence

from bot.board import Tile
from bot.vision.learned.glyphs import Glyph
from bot.vision.learned.grounds import IDENTICAL, SAME_LOOK, Grounds
from bot.vision.learned.marks import Marks
from bot.vision.tile_masks import count_around
from calibration.learned.calibrated import Kind
from calibration.pixels import Mask

_MOST_TRIED = 16  # Kinds that are put to the rules. Each takes the solver a few runs.
_TWIN_SHAPE = 0.7  # The least correlation of two glyphs for one number.


def numbers_by_shape(glyphs: Sequence[Glyph], kinds: Sequence[Kind]) -> dict[Glyph, int]:
    """The commonest first. A game writes all numbers in one size, and each in one way."""
    numbers: dict[Glyph, int] = {}
    for glyph in glyphs:
        known = next((Tile(kind.mark).number for kind in kinds if glyph.is_of(kind)), None)
        first = next(iter(numbers), None)
        number, has_the_size = glyph.number_beside(first), glyph.has_height_of(first or glyph)
        if known is not None and known in glyph.likely_numbers:
            numbers[glyph] = known
        elif number is not None and has_the_size and _is_like_its_twin(glyph, number, numbers):
            numbers[glyph] = number
    return numbers


def numbers_by_rules(
    marks: Marks, glyphs: Sequence[Glyph], named: Mapping[Glyph, int], grounds: Grounds
) -> tuple[Marks, list[Glyph]]:
    """Name each glyph that can be only one number. Also returns those that can be none."""
    to_opened = grounds.distance(marks.opened, grounds.opened)
    to_covered = grounds.distance(marks.where(Tile.COVERED), grounds.covered)
    looks_opened = (to_opened < SAME_LOOK) & (to_opened + IDENTICAL < to_covered / 2)
    choices = {glyph: list(range(9)) for glyph in glyphs[:_MOST_TRIED]}
    named, before = dict(named), None
    while marks is not before and (mines := marks.proved_mines) is not None:
        before = marks
        for glyph, numbers in list(choices.items()):
            numbers[:] = [it for it in numbers if _can_be(marks, glyph.tiles, it, mines)]
            likely = [number for number in numbers if number in glyph.likely_numbers]
            if len(likely) != 1 or not _is_like_its_twin(glyph, likely[0], named):
                continue
            as_mines = marks.naming(glyph.tiles, Tile.MINE)
            if looks_opened[glyph.tiles].all() or not as_mines.is_possible:
                marks = marks.naming(glyph.tiles, Tile.showing(likely[0]))
                named[glyph] = likely[0]
                del choices[glyph]
    return marks, [glyph for glyph, numbers in choices.items() if not numbers]


def _is_like_its_twin(glyph: Glyph, number: int, numbers: Mapping[Glyph, int]) -> bool:
    """Whether it is like the commonest glyph for that number, if there is one."""
    twin = next((other for other in numbers if numbers[other] == number), glyph)
    return glyph.has_ink_of(twin) and bool(glyph.shape @ twin.shape > _TWIN_SHAPE)


def _can_be(marks: Marks, tiles: Mask, number: int, mines: Mask) -> bool:
    """Counting the proved mines first spares the solver most of its runs."""
    if mines[tiles].any() or count_around(mines)[tiles].max() > number:
        return False
    return marks.naming(tiles, Tile.showing(number)).is_possible
