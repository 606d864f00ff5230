import numpy as np
import pytest

from bot import Board, InputError, analyse


def test_every_tile_has_its_integer_by_row_and_column():
    board = Board((".1234", "5678#", "F*?##"))
    codes = [[0, 1, 2, 3, 4], [5, 6, 7, 8, -1], [-2, -3, -4, -1, -1]]
    assert board.to_array().tolist() == codes
    for array in codes, board.to_array(), np.array(codes, float):
        assert Board.from_array(array) == board


@pytest.mark.parametrize(
    ("array", "words"),
    [
        ([[1, 2], [1]], "differ in length"),
        ([1, 2], r"shape \(2,\)"),
        ([[]], r"shape \(1, 0\)"),
        (None, "shape"),
        (np.zeros((1, 101)), "1 to 100"),
        ([["1", "#"]], "-1 covered"),
        ([[True, False]], "of bool"),
        ([[0, 0], [9, 0]], "Row 1, column 0 holds 9"),
        ([[0, 0.5]], "holds 0.5"),
        ([[np.nan]], "holds nan"),
        (np.array([[255]], np.uint8), "holds 255"),
    ],
)
def test_an_array_that_is_no_board_is_refused(array, words):
    with pytest.raises(InputError, match=words):
        Board.from_array(array)


def test_risks_are_floats_with_nan_where_a_tile_is_open():
    risks = analyse(Board.parse(["1##", "###"]), mines=2).to_array()
    np.testing.assert_allclose(risks, [[np.nan, 1 / 3, 1 / 2], [1 / 3, 1 / 3, 1 / 2]])
