import json

import numpy as np
import pytest
from PIL import Image

from benchmarks.stills import screenshot
from bot.board import Board, Level
from bot.errors import InputError
from bot.practice.paint.brush import FONTS
from bot.practice.paint.looks import DIGIT_COLOURS, Style
from calibration.geometry import Region
from calibration.pixels import from_image, to_rgb
from tests.support.outside import SHARED, needs_shared
from tests.support.practice_moves import EASY, HARD

DIGITS, STRIP = Board.parse("12345678\n#F*.####"), Level(8, 2, 2)


@needs_shared
@pytest.mark.parametrize(("name", "level", "frame"), [("hard", HARD, 22), ("easy-won", EASY, 13)])
def test_a_board_looks_like_googles(name, level, frame):
    folder = SHARED / "recordings" / name
    labels = json.loads((folder / "labels.json").read_text())
    still = labels["frames"][frame]
    theirs = from_image(Image.open(folder / still["file"]))[Region(*labels["field"]).slices]
    ours, grid = screenshot(Board(tuple(still["board"])), level, Style())
    difference = np.abs(to_rgb(ours[grid.field.slices]) - to_rgb(theirs)).max(axis=2)
    assert (difference > 40).mean() < 0.015


def test_each_digit_has_its_colour_and_the_grid_says_where():
    pixels, grid = screenshot(DIGITS, STRIP, Style(1.1), margin=7)
    for column, colour in enumerate(DIGIT_COLOURS):
        x, y = grid.centre((column, 0))
        tile = pixels[Region(x - 20, y - 20, 40, 40).slices] & 0xFFFFFF
        assert set(tile.flat) & set(DIGIT_COLOURS) == {colour}


def test_a_thinner_font_leaves_less_ink():
    def ink(style):
        return np.isin(screenshot(DIGITS, STRIP, style).pixels & 0xFFFFFF, DIGIT_COLOURS).sum()

    assert ink(Style(font=FONTS / "Roboto-Regular.ttf")) < 0.8 * ink(Style())


@pytest.mark.parametrize(
    ("board", "style", "cause"),
    [
        (Board.parse("###"), Style(), "does not fit"),
        (Board.parse("????????\n########"), Style(), "unknown tile"),
        (DIGITS, Style(0), "scale"),
        (DIGITS, Style(font=FONTS / "LICENSE"), "not a font"),
    ],
)
def test_what_cannot_be_painted_is_refused(board, style, cause):
    with pytest.raises(InputError, match=cause):
        screenshot(board, STRIP, style)
