import numpy as np
import pytest
from hypothesis import given, settings
from PIL import Image

from bot.board import Board, Tile
from bot.coach.advice import advise
from bot.coach.picture import illustrate, plain_board, save_picture
from bot.errors import InputError
from calibration.geometry import Grid
from tests.coach.positions import small_positions


@settings(max_examples=40)
@given(small_positions)
def test_safe_tiles_and_mines_can_be_told_in_shades_of_grey(position):
    advice = advise(*position)
    background, grid = plain_board(advice.board)
    grey = illustrate(advice, background, grid).convert("L")
    shades = {}
    for tile in advice.board.find(Tile.COVERED, Tile.FLAG):
        x, y = grid.centre(tile)
        shades[tile] = grey.getpixel((x, y + grid.pitch // 3 - 1))
    assert {tile for tile, shade in shades.items() if shade == 255} == advice.analysis.safe
    assert {tile for tile, shade in shades.items() if shade == 0} == advice.analysis.mines


def test_only_covered_tiles_and_cited_numbers_are_drawn_on():
    advice = advise(Board.parse("..1#1##"))
    background, grid = Image.new("RGB", (230, 50), "grey"), Grid(10, 10, 30, 7, 1)
    changed = (np.array(illustrate(advice, background, grid)) != np.array(background)).any(axis=2)
    assert [changed[10:40, x : x + 30].any() for x in range(10, 220, 30)] == [0, 0, 1, 1, 1, 1, 1]
    assert changed.sum() == changed[grid.field.slices].sum()


def test_tiny_tiles_are_enlarged():
    background, grid = Image.new("RGB", (24, 24)), Grid(0, 0, 12, 2, 2)
    assert illustrate(advise(Board.parse("##\n11")), background, grid).size == (48, 48)


def test_a_place_that_cannot_be_written_is_a_clear_error(tmp_path):
    with pytest.raises(InputError, match="Cannot write"):
        save_picture(Image.new("RGB", (1, 1)), tmp_path / "missing" / "hint.png")
