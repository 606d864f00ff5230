import json

import msgspec
import numpy as np
import pytest
from PIL import Image

from bot.board import Board
from bot.coach.advice import advise
from bot.coach.drawing import draw
from bot.coach.marks import Marks
from bot.coach.painting import paint
from bot.coach.panels import Panel, hint_panels
from bot.coach.picture import illustrate, marked, plain_board
from bot.coach.reveal import Reveal
from bot.coach.shapes import Label, Shape
from calibration.geometry import Grid

PITCH = 30


def drawn_on_grey(marks, board):
    """Which pixels of each tile are drawn on: [row, column, y, x]."""
    grid = Grid(0, 0, PITCH, board.columns, board.rows)
    grey = Image.new("RGB", (grid.field.right, grid.field.bottom), "grey")
    changed = (np.array(marked(marks, board, grey, grid)) != np.array(grey)).any(axis=2)
    return changed.reshape(board.rows, PITCH, board.columns, PITCH).swapaxes(1, 2)


def test_the_marks_differ_in_shape():
    kinds = {"safe": frozenset([(0, 0)]), "mines": frozenset([(0, 0)]), "guess": (0, 0)}
    kinds |= {"known_mines": frozenset([(0, 0)]), "fatal": (0, 0)}
    shapes = [drawn_on_grey(Marks(**{name: it}), Board(("#",))) for name, it in kinds.items()]
    for index, one in enumerate(shapes):
        assert all((one & other).sum() < 0.7 * (one | other).sum() for other in shapes[:index])


@pytest.mark.parametrize(
    ("reveal", "expected"),
    [
        (Reveal.NONE, "..........."),
        (Reveal.PATTERN, "..x.x......"),
        (Reveal.MOVE, "...xxx....."),
        (Reveal.ALL, "...x.x.x.x."),
    ],
)
def test_no_more_is_drawn_than_was_asked_for(reveal, expected):
    board = Board.parse("..1#1###1##")
    drawn = drawn_on_grey(hint_panels(advise(board), reveal)[0].marks, board).any(axis=(2, 3))
    assert "".join(".x"[int(it)] for it in drawn.flat) == expected


def test_a_drawing_is_plain_data_with_the_letters_and_what_each_number_still_needs():
    board = Board.parse("###\n35*\n***")
    shapes = draw(hint_panels(advise(board), Reveal.MOVE)[0].marks, board)
    assert [it.text for it in shapes if isinstance(it, Label)] == ["A", "A", "1", "1"]
    sent = json.dumps(msgspec.to_builtins(shapes))
    assert msgspec.json.decode(sent, type=list[Shape]) == shapes


def test_the_move_comes_first_and_then_the_steps_that_it_leans_on():
    move, earlier = hint_panels(advise(Board.parse("1#1#")), Reveal.MOVE)
    assert move.text.startswith("Step 2 of 2.\nSimple count: with the known mine (dotted)")
    assert (move.marks.safe, move.marks.known_mines) == ({(3, 0)}, earlier.marks.mines)


def test_the_odds_away_from_the_numbers_are_given_once_in_words():
    far, near = (hint_panels(advise(Board.parse(it)), Reveal.ALL)[0] for it in ("#1######", "#1#"))
    assert "touches no number" in far.text and "touches no number" not in near.text


@pytest.mark.parametrize("pitch", [12, 25, 90])
def test_every_row_and_column_has_a_label_and_the_words_are_below(pitch):
    background, grid = (
        Image.new("RGB", (12 * pitch, 11 * pitch), "green"),
        Grid(0, 0, pitch, 12, 11),
    )
    panels = [Panel("Some words.", Marks())]
    pixels = np.array(illustrate(panels, Board(("#" * 12,) * 11), background, grid))
    (top, left), *_, last = np.argwhere((pixels == (0, 128, 0)).all(axis=2))
    (bottom, right), ink = last + 1, pixels.max(axis=2) < 128
    assert (right - left) / 12 >= 20, "tiny tiles are enlarged"
    assert all(strip.any() for strip in np.split(ink[:top, left:right], 12, axis=1))
    assert all(strip.any() for strip in np.split(ink[top:bottom, :left], 11))
    assert ink[bottom:].any()


def test_a_text_board_shows_its_numbers():
    one, two = (np.array(plain_board(Board((text,)), 36)[0]) for text in ("#1", "#2"))
    assert (one[:, :36] == two[:, :36]).all() and (one[:, 36:] != two[:, 36:]).any()


def test_a_mark_lands_on_its_tile_where_tiles_are_not_square():
    grid = Grid(0, 0, 30, 2, 4, aspect=1.5)
    shapes = draw(Marks(mines=frozenset([(1, 3)])), Board(("##",) * 4))
    left, top, right, bottom = paint(shapes, grid, (60, 180)).getbbox()
    assert 30 <= left < right <= 60 and 135 <= top < bottom <= 180
