from bot.board import Board, Tile
from bot.cli.board_view import board_view
from bot.cli.marked_view import marked_view
from bot.coach.advice import advise
from bot.coach.panels import hint_panels
from bot.coach.reveal import Reveal


def test_the_view_has_coordinates_and_marks():
    view = board_view(Board(("###", "121")), marks={(1, 0): ("S", "cyan")})
    assert view.plain.splitlines() == [
        "    0 1 2",
        "0 | # S #",
        "1 | 1 2 1",
    ]


def test_column_numbers_past_nine_are_stacked():
    assert board_view(Board(("#" * 12,))).plain.splitlines() == [
        "                        1 1",
        "    0 1 2 3 4 5 6 7 8 9 0 1",
        "0 | # # # # # # # # # # # #",
    ]


def test_a_narrow_view_keeps_its_labels():
    assert board_view(Board(("#" * 12,)), narrow=True).plain.splitlines() == [
        "             11",
        "   012345678901",
        "0 |############",
    ]


def test_every_tile_is_plain_ascii():
    assert board_view(Board(("".join(tile.value for tile in Tile),))).plain.isascii()


def test_advice_is_marked_and_only_its_marks_are_in_the_key():
    advice = advise(Board.parse("FF#\n121"))
    assert marked_view(advice.board, hint_panels(advice, Reveal.ALL)).plain.splitlines() == [
        "    0 1 2",
        "0 | F ! M",
        "1 | 1 2 1",
        "M mine  ! wrong flag",
    ]


def test_a_group_has_the_letter_of_the_words():
    advice = advise(Board.parse("###\n11#"))
    assert "0 | A A S" in marked_view(advice.board, hint_panels(advice, Reveal.MOVE)).plain
