"""Groups the tiles with a glyph into kinds, and scores each kind's shape against the digits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bot.vision.digit_shapes import likeness, likeness_to_question_mark, normalise
from bot.vision.learned.appearance import Appearance
from bot.vision.tile_masks import count_around
from calibration.learned.calibrated import Kind
from calibration.learned.regions import regions
from calibration.pixels import Floats, Mask, length, middle

# Correlations of two shapes.
_SAME_SHAPE = 0.88
SIMILAR_SHAPE = 0.8
_PLAINLY_READ = 0.85
_FAIRLY_READ = 0.75
_CLEAR_LEAD, _RIVAL_LEAD = 0.08, 0.15  # Over the next best digit.

_SAME_GROUND = 30  # A distance between grounds.
_SAME_HUE = 0.9  # The cosine between two inks, as they differ from their faces.
_SAME_HEIGHT = 1.3  # A ratio.
_ROUND = 0.8  # The share of a blot that lies in a disc of its own area.
_MOST_LOPSIDED = 0.11  # How far off its middle its weight lies, as a share. A pole adds more.
_SLANT = 0.2  # Of italics.
_MANY = 5  # Tiles. With so many of a kind, the rules will notice a wrong number.
_MOST_GROUPS = 100  # A game has a dozen, or some dozens in a blurred picture.
_SHAPE_SCALE = 400  # Puts the values of a stored shape within a signed byte.


@dataclass(frozen=True, eq=False)
class Glyph:
    """Tiles that show the same glyph on the same ground."""

    tiles: Mask
    """[row, column]."""
    ground: Floats
    ink: Floats
    shape: Floats
    height: float
    contrast: float
    is_round: bool
    is_question_mark: bool
    scores: Floats
    """How much it looks like each of 0 to 9."""

    @property
    def count(self) -> int:
        return int(self.tiles.sum())

    @property
    def is_texture(self) -> bool:
        """Of all glyphs but 0, only the pattern on a covered tile fills three tiles by three."""
        return self.number != 0 and bool((count_around(self.tiles) == 9).any())

    @property
    def number(self) -> int | None:
        """What the shape plainly says."""
        return self._best_number(_PLAINLY_READ)

    def number_beside(self, first: "Glyph | None") -> int | None:
        """Less will do for a common first number, and for a later one on the first one's ground."""
        if first is None:
            is_backed = self.count >= _MANY and self.scores.argmax() in (1, 2)
        else:
            is_backed = float(length(self.ground - first.ground)) < _SAME_GROUND / 3
        return self._best_number(_FAIRLY_READ if is_backed else _PLAINLY_READ)

    def _best_number(self, least: float) -> int | None:
        second, best = np.sort(self.scores)[-2:]
        digit, lead = int(self.scores.argmax()), _CLEAR_LEAD + max(0, _PLAINLY_READ - best)
        return digit if best >= least and digit < 9 and best - second >= lead else None

    @property
    def likely_numbers(self) -> list[int]:
        """All that the shape may say. An unfamiliar one may say anything."""
        best = self.scores.max()
        return [
            it for it in range(9) if best < _FAIRLY_READ or self.scores[it] > best - _RIVAL_LEAD
        ]

    def has_ink_of(self, other: "Glyph | Kind") -> bool:
        mine, theirs = self.ink - self.ground[:3], np.subtract(other.ink, other.ground[:3])
        return bool(mine @ theirs > _SAME_HUE * length(mine) * length(theirs))

    def has_height_of(self, other: "Glyph") -> bool:
        return 1 / _SAME_HEIGHT < self.height / other.height < _SAME_HEIGHT

    def is_of(self, kind: Kind) -> bool:
        if not kind.shape or length(self.ground - kind.ground) > _SAME_GROUND:
            return False
        shape = np.frombuffer(bytes.fromhex(kind.shape), dtype=np.int8) / _SHAPE_SCALE
        return self.has_ink_of(kind) and bool(self.shape @ shape > _SAME_SHAPE)

    def as_kind(self, mark: str) -> Kind:
        shape = (self.shape * _SHAPE_SCALE).round().clip(-127, 127).astype(np.int8)
        ground, ink = (tuple(it.round().astype(int).tolist()) for it in (self.ground, self.ink))
        return Kind(mark, ground, ink, shape.tobytes().hex())


def group_glyphs(seen: Appearance, size: tuple[int, int]) -> list[Glyph]:
    """The commonest first. `size` is the rows and the columns."""
    places = np.flatnonzero(seen.has_glyph)
    if not len(places):
        return []
    shapes, scores = normalise(seen.glyphs), _likeness(seen.glyphs)
    question_marks = likeness_to_question_mark(seen.glyphs)
    grounds, heights = seen.grounds[places], seen.glyphs.max(axis=2).clip(0, 0.5).sum(axis=1) + 1
    offsets = seen.inks - grounds[:, :3]
    hues, digits = offsets / np.maximum(length(offsets), 1)[:, None], scores.argmax(axis=1)
    groups: list[Glyph] = []
    dots: list[int] = []
    is_left = np.ones(len(places), dtype=bool)
    for first in np.argsort(-scores.max(axis=1), kind="stable").tolist():
        if not is_left[first] or len(groups) == _MOST_GROUPS:
            continue
        alike = is_left & (shapes @ shapes[first] > _SAME_SHAPE) & (hues @ hues[first] > _SAME_HUE)
        alike &= length(grounds - grounds[first]) < _SAME_GROUND
        alike &= np.abs(np.log(heights / heights[first])) < np.log(_SAME_HEIGHT)
        if scores[first].max() >= _FAIRLY_READ:  # A 3 and an 8 can be as alike as two 3s.
            alike &= digits == digits[first]
        alike[first] = True
        is_left &= ~alike
        tiles = np.isin(np.arange(len(seen.grounds)), places[alike]).reshape(size)
        mean_scores = scores[alike].mean(axis=0)
        is_question_mark = question_marks[alike].mean() > max(SIMILAR_SHAPE, mean_scores.max())
        groups.append(
            Glyph(
                tiles,
                grounds[first],
                seen.inks[first],
                shapes[first],
                float(heights[first]),
                float(seen.contrast[places[first]]),
                _is_round(seen.glyphs[first] > 0),
                bool(is_question_mark),
                mean_scores * (not is_question_mark),
            )
        )
        dots.append(_count_dots(seen.glyphs[first]))
    return sorted(_read_as_dots(groups, dots) or groups, key=lambda glyph: -glyph.count)


def _likeness(glyphs: Floats) -> Floats:
    """To upright digits, or to italic ones if most of the glyphs are more like those."""
    upright = likeness(glyphs, blocky_too=True)
    side = glyphs.shape[1]
    places = np.arange(side, dtype=np.float32)
    sources = places + _SLANT * (side / 2 - places[:, None])
    shears = np.maximum(0, 1 - np.abs(places[:, None] - sources[:, None]))  # [y, from x, to x]
    italic = likeness((glyphs.swapaxes(0, 1) @ shears).swapaxes(0, 1), blocky_too=True)
    return max(upright, italic, key=lambda scores: float(middle(scores.max(axis=1))))


def _read_as_dots(groups: Sequence[Glyph], dots: Sequence[int]) -> list[Glyph]:
    """Nothing, unless the game counts in dots. Elsewhere a dot is a mine or a flag."""
    dotted = sum(glyph.count for glyph, count in zip(groups, dots, strict=True) if count)
    written = sum(
        it.count for it, count in zip(groups, dots, strict=True) if it.number and not count
    )
    if dotted <= written or not {1, 2} <= set(dots):
        return []
    return [
        replace(glyph, height=1, scores=np.float32(count > 0) * (np.arange(10) == count))
        for glyph, count in zip(groups, dots, strict=True)
    ]


def _count_dots(glyph: Floats) -> int:
    """0 if it is anything but round dots of one size."""
    parts = regions(glyph > 0.7)
    areas = np.bincount(parts.ravel())[1:]
    if not 0 < len(areas) <= 8 or areas.max() > 2 * areas.min():
        return 0
    return len(areas) if all(_is_round(parts == it + 1) for it in range(len(areas))) else 0


def _is_round(blot: Mask) -> bool:
    if not len(places := np.argwhere(blot)):
        return False
    centre, low, high = places.mean(axis=0), places.min(axis=0), places.max(axis=0) + 1
    is_balanced = (np.abs(centre + 0.5 - (low + high) / 2) < _MOST_LOPSIDED * (high - low)).all()
    in_disc = np.pi * ((places - centre) ** 2).sum(axis=1) <= len(places)
    return bool(is_balanced and in_disc.mean() > _ROUND)
