"""A screenshot with the marks in it must read as the board without them."""

import pytest

from benchmarks.stills import screenshot
from bot.board import Board, Level
from bot.coach.advice import advise
from bot.coach.panels import hint_panels
from bot.coach.reveal import Reveal
from bot.looks import read_picture
from bot.overlay.marked_monitor import stencil
from bot.practice.paint.looks import Style
from calibration.pixels import from_image, to_image
from tests.support.classic.painter import SKINS, paint

COVERED = "#" * 10
WITH_A_WRONG_FLAG = [
    COVERED,
    "####F#####",
    "##2121####",
    "##1..1####",
    "##1112####",
    *[COVERED] * 3,
]
WITH_A_GROUP = [*[COVERED] * 6, "112#######", "..1#######"]
STUCK = [COVERED, "#1########", *[COVERED] * 6]


@pytest.mark.parametrize("look", [*SKINS, "google"])
@pytest.mark.parametrize(
    ("lines", "reveal"),
    [
        (WITH_A_WRONG_FLAG, Reveal.NUDGE),
        (WITH_A_WRONG_FLAG, Reveal.ALL),
        (WITH_A_GROUP, Reveal.MOVE),
        (STUCK, Reveal.MOVE),
    ],
)
def test_a_board_reads_the_same_with_the_marks_on_it(look, lines, reveal):
    board = Board(tuple(lines))
    if look in SKINS:
        picture = paint(lines, SKINS[look])
    else:
        picture = to_image(screenshot(board, Level(10, 8, 10), Style(scale=0.6), 20).pixels)
    grid = read_picture(from_image(picture)).shot.calibration.grid
    drawn = stencil(hint_panels(advise(board), reveal)[0].marks, board, grid)
    picture.paste(drawn, mask=drawn, box=(0, 0))
    assert drawn.getbbox() and read_picture(from_image(picture)).shot.board == board
