"""Another program, which knows nothing of the marks, must read the same board through them."""

import pytest

from bot.board import Board
from bot.coach.advice import advise
from bot.coach.marks import marks_for
from bot.coach.reveal import Reveal
from bot.looks import read_picture
from bot.overlay.drawing import draw_marks
from calibration.pixels import from_image
from tests.support.classic.painter import SKINS, paint

WITH_A_WRONG_FLAG = [
    "#########",
    "####F####",
    "##2121###",
    "##1..1###",
    "##1112###",
    *["#" * 9] * 2,
]
STUCK = ["#########", "#1#######", *["#########"] * 5]


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize(
    ("lines", "reveal"),
    [(WITH_A_WRONG_FLAG, Reveal.NUDGE), (WITH_A_WRONG_FLAG, Reveal.ALL), (STUCK, Reveal.MOVE)],
)
def test_a_classic_board_reads_the_same_with_the_marks_on_it(skin, lines, reveal):
    picture = paint(lines, SKINS[skin])
    plain = read_picture(from_image(picture)).shot
    marks = marks_for(advise(Board(tuple(lines))), reveal)
    drawn = draw_marks(marks, plain.board, plain.calibration.grid, has_bevels=True)
    picture.paste(drawn, mask=drawn, box=(0, 0))
    marked = read_picture(from_image(picture)).shot
    assert drawn.getbbox() and marked.board == plain.board and marked.board.lines == tuple(lines)
