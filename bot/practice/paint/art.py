"""Our own drawings: the flag, the header, the level menu, the tutorial and the score cards."""

import math
from dataclasses import dataclass
from functools import lru_cache

from bot.board import GOOGLE_LEVELS, Level
from bot.practice.paint import looks
from bot.practice.paint.looks import BLACK, HEADER_HEIGHT, LIGHT, WHITE, Theme, mix
from bot.practice.paint.shapes import Box, Outline, Picture, Polygon, Shape, Text, disc, placed

SKY, GOLD, INK = 0x4DC1F9, 0xFBC02D, 0x303030
CARD_WIDTH, CARD_HEIGHT, CARD_GAP, BUTTON_HEIGHT = 300, 225, 10, 65
CARD_TILE = 25
TUTORIAL_SIDE = 120
ROOMY_HEADER = 400
"""A narrower header has room for the counter and the timer only."""

# Icons fill a unit square.
FLAG = (
    Polygon(looks.FLAG_RED, ((0.28, 0.14), (0.88, 0.34), (0.28, 0.55))),
    Polygon(looks.POLE_RED, ((0.19, 0.13), (0.3, 0.13), (0.3, 0.8), (0.19, 0.8))),
    Polygon(looks.POLE_RED, ((0.17, 0.78), (0.32, 0.78), (0.37, 0.89), (0.13, 0.89))),
)
FLAG_FOOT = (0.25, 0.89)
CROSS = (
    Polygon(looks.FLAG_RED, ((0.15, 0.25), (0.25, 0.15), (0.85, 0.75), (0.75, 0.85))),
    Polygon(looks.FLAG_RED, ((0.75, 0.15), (0.85, 0.25), (0.25, 0.85), (0.15, 0.75))),
)
MINE = disc(BLACK, 0.5, 0.5, looks.MINE_RADIUS)
SPEAKER = (
    Polygon(WHITE, ((0, 0.35), (0.25, 0.35), (0.55, 0), (0.55, 1), (0.25, 0.65), (0, 0.65))),
    Polygon(WHITE, ((0.7, 0.1), (1, 0.35), (1, 0.65), (0.7, 0.9), (0.85, 0.5))),
)
SHARE = (Polygon(WHITE, ((0, 0.5), (0.9, 0), (0.9, 0.2), (0.35, 0.5), (0.9, 0.8), (0.9, 1))),)
HANDS = (Polygon(INK, ((0.44, 0.2), (0.53, 0.2), (0.53, 0.46), (0.74, 0.34), (0.44, 0.62))),)
ARROW = (Polygon(INK, ((0, 0), (1, 0), (0.5, 0.5))),)


def _petals(count: int, corners: int = 48) -> Outline:
    angles = [math.tau * corner / corners for corner in range(corners)]
    rays = [(angle, 0.4 + 0.1 * math.cos(count * angle)) for angle in angles]
    return tuple((0.5 + r * math.cos(angle), 0.5 + r * math.sin(angle)) for angle, r in rays)


PIECES: dict[str, tuple[Outline, ...]] = {
    "square": (((0, 0), (1, 0), (1, 1), (0, 1)),),
    "confetti": (((0, 0.2), (1, 0.2), (1, 0.8), (0, 0.8)),),
    "flag": tuple(part.points for part in FLAG),
    "flower": (_petals(6),),
}
"""The outlines of what flies or grows over the field, each in one colour."""


@dataclass(frozen=True)
class Layout:
    """Everything that is drawn around and over one level's field."""

    header: Picture
    counter: Picture
    timer: Picture
    menu_button: Picture
    menu: dict[str, Picture]
    tutorial: Picture
    won_card: Picture
    lost_card: Picture
    won_button: Picture
    lost_button: Picture


@lru_cache(maxsize=16)
def layout(level: Level, theme: Theme = LIGHT) -> Layout:
    width, height = looks.field_size(level)
    card_x = (width - CARD_WIDTH) // 2
    card_y = (HEADER_HEIGHT + height - CARD_HEIGHT - CARD_GAP - BUTTON_HEIGHT) // 2
    button_y = card_y + CARD_HEIGHT + CARD_GAP
    return Layout(
        header=_header(width, theme),
        counter=_readout(width // 2 - 61, "{counter}"),
        timer=_readout(width // 2 + 26, "{timer}"),
        menu_button=_menu_button(level) if width >= ROOMY_HEADER else Picture(0, 0, 0, 0),
        menu={name: _menu_item(name, row) for row, name in enumerate(GOOGLE_LEVELS)},
        tutorial=_tutorial(width, height),
        won_card=_card(card_x, card_y, "{timer}", _meadow()),
        lost_card=_card(card_x, card_y, "---", _minefield()),
        won_button=_card_button(card_x, button_y, "Play again"),
        lost_button=_card_button(card_x, button_y, "Try again"),
    )


def _header(width: int, theme: Theme) -> Picture:
    shapes: list[Shape] = [
        Box(theme.header, 0, 0, width, HEADER_HEIGHT),
        *placed(FLAG, width // 2 - 106, 11, 38),
        *_clock(width // 2 + 1, 33, 15),
    ]
    if width >= ROOMY_HEADER:
        shapes += placed(SPEAKER, width - 85, 19, 22) + placed(SHARE, width - 47, 20, 20)
    return Picture(0, 0, width, HEADER_HEIGHT, tuple(shapes))


def _clock(x: float, y: float, radius: float) -> tuple[Shape, ...]:
    return (
        Box(GOLD, x - radius / 3, y - radius * 4 / 3, radius * 2 / 3, radius / 2, radius / 8),
        disc(GOLD, x, y, radius),
        disc(0xF1F1F1, x, y, radius * 0.75),
        *placed(HANDS, x - radius, y - radius, 2 * radius),
    )


def _readout(x: int, text: str) -> Picture:
    return Picture(x, 15, 48, 30, (Text(WHITE, 0, 23, 20, text),))


def _menu_button(level: Level) -> Picture:
    name = next((name for name, known in GOOGLE_LEVELS.items() if known == level), "custom")
    width = 16 + 11 * len(name)
    shapes: tuple[Shape, ...] = (
        Box(WHITE, 0, 0, width, 30, 5),
        Text(INK, 5, 20, 15, name.title(), "Bold"),
        *placed(ARROW, width - 16, 13, 8),
    )
    return Picture(16, 15, width, 30, shapes)


def _menu_item(name: str, row: int) -> Picture:
    shapes = (Box(WHITE, 0, 0, 100, 28), Text(INK, 24, 19, 15, name.title(), "Bold"))
    return Picture(16, 45 + 28 * row, 100, 28, shapes)


def _tutorial(width: int, height: int) -> Picture:
    side, x, y = TUTORIAL_SIDE, width // 2, HEADER_HEIGHT + height // 2
    if min(width, height) < 2 * side:  # It would hide a small custom grid, or cut it in two.
        return Picture(0, 0, 0, 0)
    shapes: tuple[Shape, ...] = (
        Box(0x2B3A1A, 0, 0, side, side, 16),
        Box(LIGHT.dirt[0], 18, 16, 36, 36),
        Text(looks.DIGIT_COLOURS[0], 36, 45, 30, "1", "Bold", "center"),
        Box(LIGHT.grass[0], 66, 16, 36, 36),
        *placed(FLAG, 66, 16, 36),
        Box(WHITE, 45, 62, 30, 44, 14),
        Box(INK, 59, 62, 2, 18),
        Box(INK, 45, 80, 30, 2),
    )
    return Picture(x - side // 2, y - side // 2, side, side, shapes)


def _card(x: int, y: int, score: str, scenery: list[Shape]) -> Picture:
    shapes = (
        Box(SKY, 0, 0, CARD_WIDTH, CARD_HEIGHT, 8),
        *_clock(CARD_WIDTH / 2, 56, 24),
        Text(WHITE, CARD_WIDTH / 2, 115, 28, score, align="center"),
        *scenery,
    )
    return Picture(x, y, CARD_WIDTH, CARD_HEIGHT, shapes)


def _strip_tile(column: int, colour: int) -> Box:
    return Box(colour, column * CARD_TILE, CARD_HEIGHT - CARD_TILE, CARD_TILE, CARD_TILE)


def _grass_strip() -> list[Shape]:
    columns = range(CARD_WIDTH // CARD_TILE)
    return [_strip_tile(column, LIGHT.grass[column % 2]) for column in columns]


def _meadow() -> list[Shape]:
    shapes: list[Shape] = []
    for index, colour in enumerate(looks.MINE_COLOURS[:5]):
        x, y = 40 + 55 * index, 150 + 12 * (index % 2)
        shapes += [Box(LIGHT.edge, x - 2, y, 4, 50)]
        shapes += placed([Polygon(colour, _petals(6))], x - 20, y - 20, 40)
    return shapes + _grass_strip()


def _minefield() -> list[Shape]:
    shapes = _grass_strip()
    shapes += [_strip_tile(column, LIGHT.dirt[column % 2]) for column in range(1, 10)]
    for column, colour in zip((2, 3, 7), looks.MINE_COLOURS, strict=False):
        x, y = (column + 0.5) * CARD_TILE, CARD_HEIGHT - CARD_TILE / 2
        core = disc(mix(colour, BLACK, looks.MINE_DISC_BLACK), x, y, CARD_TILE * looks.MINE_RADIUS)
        shapes += [_strip_tile(column, colour), core]
    return [*shapes, *placed(FLAG, 245, 160, 45)]


def _card_button(x: int, y: int, label: str) -> Picture:
    shapes = (
        Box(LIGHT.header, 0, 0, CARD_WIDTH, BUTTON_HEIGHT, 8),
        Text(WHITE, CARD_WIDTH / 2, 40, 20, label, align="center"),
    )
    return Picture(x, y, CARD_WIDTH, BUTTON_HEIGHT, shapes)
