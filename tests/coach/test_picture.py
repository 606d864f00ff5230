import numpy as np
import pytest
from hypothesis import given, settings
from PIL import Image

from bot.board import Board, Tile
from bot.coach.advice import advise
from bot.coach.marks import Marks, marks_for
from bot.coach.picture import illustrate, plain_board
from bot.coach.reveal import Reveal
from calibration.geometry import Grid
from tests.support.coach_positions import small_positions

MARGIN = 40


def drawn_on_grey(advice, marks, pitch=30):
    """The picture, where its tiles are, and which pixels differ from its wide background."""
    grid = Grid(MARGIN, MARGIN, pitch, advice.board.columns, advice.board.rows)
    background = Image.new("RGB", (grid.field.right + 300, grid.field.bottom + MARGIN), "grey")
    picture = illustrate(advice, marks, background, grid)
    return picture, grid, (np.array(picture) != np.array(background)).any(axis=2)


def marked_tiles(advice, reveal):
    _, grid, changed = drawn_on_grey(advice, marks_for(advice, reveal))
    by_tile = changed[grid.field.slices].reshape(grid.rows, 30, grid.columns, 30).any(axis=(1, 3))
    return "".join(".x"[int(is_marked)] for is_marked in by_tile.flat)


@settings(max_examples=40)
@given(small_positions)
def test_safe_tiles_and_mines_can_be_told_in_shades_of_grey(position):
    advice = advise(*position)
    picture, grid, _ = drawn_on_grey(advice, marks_for(advice, Reveal.ALL), pitch=36)
    shades = {}
    for tile in advice.board.find(Tile.COVERED, Tile.FLAG):
        x, y = grid.centre(tile)
        shades[tile] = picture.convert("L").getpixel((x, y + grid.pitch // 3 - 1))
    assert {tile for tile, shade in shades.items() if shade == 255} == advice.analysis.safe
    assert {tile for tile, shade in shades.items() if shade == 0} == advice.analysis.mines


@pytest.mark.parametrize(
    ("reveal", "marked"),
    [(Reveal.PATTERN, "..x.x......"), (Reveal.MOVE, "..xxxx....."), (Reveal.ALL, "..xxxx.x.x.")],
)
def test_no_more_is_drawn_than_was_asked_for(reveal, marked):
    assert marked_tiles(advise(Board.parse("..1#1###1##")), reveal) == marked


def test_the_odds_away_from_the_numbers_are_given_once_below_the_board():
    def has_caption(board):
        advice = advise(Board.parse(board))
        _, grid, changed = drawn_on_grey(advice, marks_for(advice, Reveal.ALL))
        return changed[grid.field.bottom :].any()

    assert has_caption("#1######") and not has_caption("#1#")


@pytest.mark.parametrize("pitch", [12, 25, 90])
def test_every_row_and_column_has_a_label_even_where_the_picture_has_no_room(pitch):
    advice = advise(Board(("#" * 12,) * 11))
    background = Image.new("RGB", (12 * pitch, 11 * pitch), "green")
    pixels = np.array(illustrate(advice, Marks(), background, Grid(0, 0, pitch, 12, 11)))
    top, left = np.argwhere((pixels == (0, 128, 0)).all(axis=2))[0]
    ink = pixels.max(axis=2) < 128
    assert (pixels.shape[1] - left) / 12 >= 20, "tiny tiles are enlarged"
    assert all(strip.any() for strip in np.split(ink[:top, left:], 12, axis=1))
    assert all(strip.any() for strip in np.split(ink[top:, :left], 11))


def test_a_text_board_shows_its_numbers():
    one, two = (np.array(plain_board(Board((text,)))[0]) for text in ("#1", "#2"))
    assert (one[:, :36] == two[:, :36]).all() and (one[:, 36:] != two[:, 36:]).any()
