"""The game's colours and sizes. Sizes are CSS pixels, or shares of a tile where they say so."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from bot.board import Level

Colour = int
"""0xRRGGBB."""

WHITE, BLACK = 0xFFFFFF, 0x000000
DIGIT_COLOURS = (0x1976D2, 0x388E3C, 0xD32F2F, 0x7B1FA2, 0xFF8F00, 0x0097A7, 0x424242, 0x9E9E9E)
MINE_COLOURS = (0xF4C20D, 0xDB3236, 0x4885ED, 0xED44B5, 0xB648F2, 0x48E6F1, 0xF4840D, 0x008744)
WATER = (0x90CAF9, 0x83C4F7)
FLAG_RED, POLE_RED = 0xF23607, 0xE63307

HOVER_WHITE = 0.25
MINE_DISC_BLACK = 0.35
CARD_SHADE_BLACK = 0.7

HEADER_HEIGHT = 60
SMALLEST_TILE, LARGEST_TILE = 25, 45
FITTED_WIDTH, FITTED_HEIGHT = 540, 500
LONGEST_TIME = 999  # The timer stops at so many seconds.

# Shares of a tile.
EDGE_WIDTH = 0.08
DIGIT_SIZE = 0.62 * 96 / 72
DIGIT_BASELINE = 0.8
MINE_RADIUS = 0.25


@dataclass(frozen=True)
class Theme:
    """Pairs are for tiles whose column + row is even, then odd."""

    grass: tuple[Colour, Colour]
    dirt: tuple[Colour, Colour]
    edge: Colour
    header: Colour
    page: Colour


LIGHT = Theme((0xAAD751, 0xA2D149), (0xE5C29F, 0xD7B899), 0x87AF3A, 0x4A752C, WHITE)
DARK = Theme((0x47404F, 0x423C49), (0x1C1821, 0x151219), 0x2E2933, 0x262428, 0x202124)


@dataclass(frozen=True)
class Style:
    """How a screen shows the game.

    A field that is not sharp is drawn at 100% and stretched, as Google's 2023 version is.
    The font is a TrueType file for the digits, in place of bold Roboto.
    """

    scale: float = 1.0
    theme: Theme = LIGHT
    sharp: bool = True
    font: Path | None = None


def tile_size(level: Level) -> int:
    """45, 30 and 25 on Google's three levels, and the like on others."""
    fitting = min(FITTED_WIDTH // level.columns, FITTED_HEIGHT // level.rows)
    return max(SMALLEST_TILE, min(LARGEST_TILE, fitting))


def field_size(level: Level) -> tuple[int, int]:
    return level.columns * tile_size(level), level.rows * tile_size(level)


@lru_cache(maxsize=4096)
def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """The colour with that share of the other in it."""
    channels = zip(colour.to_bytes(3, "big"), other.to_bytes(3, "big"), strict=True)
    return int.from_bytes(bytes(round(a + (b - a) * share) for a, b in channels), "big")
