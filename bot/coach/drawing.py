"""The one drawing of the coach's marks, for the overlay, a picture and a web page alike.

Shapes carry the meaning, and colour only helps. A mark keeps to the face of a covered tile and to
the rim of an opened one, so it hides no bevel, seam or digit, and the board still reads the same.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from bot.board import Board, Position, Tile
from bot.coach.area import Area
from bot.coach.boards import is_on_board
from bot.coach.groups import Shading
from bot.coach.marks import Framed, Marks
from bot.coach.phrases import percent
from bot.coach.shapes import Disc, Frame, Label, Line, Polygon, Shape, Spot
from calibration.inks import ALARM, DARK, LIGHT, MINE, SAFE, TINTS

# In tiles.
_FACE = 0.3  # From a covered tile's centre to where its bevel may begin.
_SEAM = 0.055  # Along an opened tile's sides, where some games draw a line.
_FRAME, _LINING, _BADGE, _DASH = 0.105, 0.025, 0.24, 0.25
_BESIDE_A_FLAG, _SHRUNK = (0.68, 0.66), 0.55  # Where a mark goes so that the flag still shows.

_SHADE = 0.75  # Opacity.

# Around the centre of a face, which reaches from -1 to 1.
_SQUARE = (-1, -1), (1, -1), (1, 1), (-1, 1)
_DIAMOND = (0, -1.1), (1.1, 0), (0, 1.1), (-1.1, 0)
_TICK = (-0.8, 0.05), (-0.25, 0.6), (0.8, -0.7)
_STAR = tuple(
    (reach * math.sin(point * math.pi / 5), 0.08 - reach * math.cos(point * math.pi / 5))
    for point, reach in enumerate((1.1, 0.5) * 5)
)


class _Face(NamedTuple):
    """The part of a covered tile to draw on."""

    centre: Spot
    reach: float

    @classmethod
    def of(cls, tile: Position, board: Board) -> "_Face":
        if board[tile] is Tile.FLAG:
            return cls(_spot(tile, *_BESIDE_A_FLAG), _FACE * _SHRUNK)
        return cls(_spot(tile, 0.5, 0.5), _FACE)

    def points(self, outline: tuple[Spot, ...]) -> tuple[Spot, ...]:
        (x, y), reach = self
        return tuple((x + reach * across, y + reach * down) for across, down in outline)


def draw(marks: Marks, board: Board) -> list[Shape]:
    shapes: list[Shape] = [*_outline(marks.area)] if marks.area else []
    for number in marks.numbers:
        shapes += _frame(number.position, TINTS[number.colour])
    for tile in filter(None, (marks.fatal, marks.asked)):
        shapes += _frame(tile, ALARM)
    taken = marks.safe | marks.mines
    for shading in marks.shadings:
        for tile in sorted(at for at in shading.tiles if is_on_board(at, board)):
            shapes += _shade(_Face.of(tile, board), shading, is_taken=tile in taken)
    signs = (
        (_known_safe, marks.known_safe - taken),
        (_known_mine, marks.known_mines - taken),
        (_tick, marks.safe),
        (_star, marks.mines),
        (_question, filter(None, [marks.guess])),
    )
    for sign, tiles in signs:
        for tile in sorted(tiles):
            shapes += sign(_Face.of(tile, board))
    lettered = {tile for shading in marks.shadings for tile in shading.tiles}
    shapes += (_odds(at, risk) for at, risk in marks.odds.items() if at not in lettered)
    for number in marks.numbers:
        shapes += _still_needed(number, board)
    return shapes


def _shade(face: _Face, shading: Shading, *, is_taken: bool) -> Iterator[Shape]:
    """The letter moves to the corner of a tile that also has a tick or a star."""
    tint, points = TINTS[shading.colour], face.points(_DIAMOND if shading.are_mines else _SQUARE)
    yield Polygon(points, tint, _SHADE)
    yield Line((*points, points[0]), DARK if shading.are_mines else tint, 0.15 * face.reach)
    if is_taken:
        yield from _badge(face.points(((-1.1, -1.1),))[0], 0.7 * face.reach, shading.letter, tint)
    else:
        yield Label(face.centre, shading.letter, 1.6 * face.reach, DARK, tint)


def _tick(face: _Face) -> Iterator[Shape]:
    yield Line(face.points(_TICK), LIGHT, 0.8 * face.reach)
    yield Line(face.points(_TICK), SAFE, 0.45 * face.reach)


def _star(face: _Face) -> Iterator[Shape]:
    points = face.points(_STAR)
    yield Line((*points, points[0]), LIGHT, 0.25 * face.reach)
    yield Polygon(points, MINE)


def _known_mine(face: _Face) -> Iterator[Shape]:
    yield Disc(face.centre, 0.6 * face.reach, LIGHT)
    yield Disc(face.centre, 0.48 * face.reach, MINE)


def _known_safe(face: _Face) -> Iterator[Shape]:
    yield Disc(face.centre, 0.6 * face.reach, DARK)
    yield Disc(face.centre, 0.35 * face.reach, LIGHT)


def _question(face: _Face) -> Iterator[Shape]:
    yield Disc(face.centre, 0.95 * face.reach, SAFE)
    yield Label(face.centre, "?", 1.7 * face.reach, LIGHT)


def _odds(tile: Position, risk: float) -> Shape:
    """Only a single digit keeps its % sign, so that it is not taken for a tile's number."""
    text = percent(risk)
    return Label(_spot(tile, 0.5, 0.5), text[:-1] if len(text) > 2 else text, 0.42, DARK, LIGHT)


def _still_needed(number: Framed, board: Board) -> Iterator[Shape]:
    """On its lower right corner, unless that is on the board's edge."""
    if number.needs is not None:
        column, row = number.position
        corner = min(column + 1, max(1, board.columns - 1)), min(row + 1, max(1, board.rows - 1))
        yield from _badge(corner, _BADGE, str(number.needs), TINTS[number.colour])


def _badge(centre: Spot, radius: float, text: str, tint: str) -> Iterator[Shape]:
    yield Disc(centre, radius, DARK)
    yield Disc(centre, 0.86 * radius, tint)
    yield Label(centre, text, 1.6 * radius, DARK)


def _frame(tile: Position, colour: str) -> Iterator[Shape]:
    """Its dark lining shows on any ground."""
    corners = _spot(tile, _SEAM, _SEAM), _spot(tile, 1 - _SEAM, 1 - _SEAM)
    yield Frame(*corners, DARK, _FRAME + _LINING)
    yield Frame(*corners, colour, _FRAME)


def _outline(area: Area) -> Iterator[Shape]:
    """Dashes where the tiles meet, which leave most of each tile's side bare."""
    (left, right), (top, bottom) = ((it.start, it.stop) for it in (area.columns, area.rows))
    dashes = [
        ((max(left, x - _DASH), y), (min(right, x + _DASH), y))
        for x in range(left, right + 1)
        for y in (top + _FRAME, bottom - _FRAME)
    ]
    dashes += [
        ((x, max(top, y - _DASH)), (x, min(bottom, y + _DASH)))
        for y in range(top, bottom + 1)
        for x in (left + _FRAME, right - _FRAME)
    ]
    for colour, width in (DARK, 2 * _FRAME), (TINTS["yellow"], _FRAME):
        yield from (Line(dash, colour, width) for dash in dashes)


def _spot(tile: Position, across: float, down: float) -> Spot:
    return tile[0] + across, tile[1] + down
