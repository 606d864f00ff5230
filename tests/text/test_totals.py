import pytest

from bot import Board, InputError, analyse
from bot.text.parsing import parse

ROWS = ("#1F##", "#1###", "#####")
BOARD = "\n".join(ROWS)


@pytest.mark.parametrize(
    "text",
    [
        f"4\n{BOARD}",
        f"5x3x4\n{BOARD}",
        f"5 × 3 / 4\n{BOARD}",
        f"3 5 4\n{BOARD}",
        f"Custom (5x3, 4 mines)\n{BOARD}",
        f"Custom 5x3/4\n\n{BOARD}",
        f"# mines = 4\n{BOARD}",
        f"Mines,4,,,\n{BOARD}",
        f"{BOARD}\n\nThere are 4 mines in total.",
        f"{BOARD}\nMines left: 3  Time: 12",
        f'{{"mines": 4, "grid": {list(ROWS)}}}',
    ],
)
def test_a_stated_total_is_taken_and_said(text):
    read = parse(text)
    assert (read.rows, read.mines) == (ROWS, 4)
    assert "mine total of 4" in read.notes[0]


@pytest.mark.parametrize(
    "caption",
    [
        "I found 3 mines",
        "Flagged mines: 1",
        "Mines: 1/4",
        "Mines: 1,000",
        "Part of 30x16, 99 mines",
        "Mines: 4\nMines: 5",
    ],
)
def test_a_count_that_may_be_something_else_is_not_used(caption):
    read = parse(f"{caption}\n{BOARD}")
    assert (read.rows, read.mines) == (ROWS, None)
    assert "--mines" in read.notes[0]


def test_a_number_over_a_square_board_may_be_its_side():
    assert parse("3\n###\n121\n...").mines is None


@pytest.mark.parametrize("text", ["11\n##", "2 2\n# #\n# #", "2 3 2\n# # #\n# # #"])
def test_a_first_row_of_numbers_stays_a_row(text):
    assert str(Board.parse(text)) == text.replace(" ", "")


def test_a_board_that_is_smaller_than_its_header_is_refused():
    with pytest.raises(InputError, match="promises 5 x 4 tiles, but the board has 5 x 3"):
        Board.parse(f"5x4x4\n{BOARD}")


def test_the_analysis_counts_on_a_stated_total():
    board = Board.parse("#1###\nMines: 1")
    assert analyse(board).safe == {(3, 0), (4, 0)}
    assert analyse(board, mines=3).mines == {(3, 0), (4, 0)}


@pytest.mark.parametrize(("left", "is_certain"), [(3, True), (1, False), (0, False)])
def test_mines_left_prove_a_total_only_as_a_counter_would(left, is_certain):
    total = Board.parse(f"#1FFF###\nMines left: {left}").total
    assert (total.count, total.is_certain) == (left + 3, is_certain)
