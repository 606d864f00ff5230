import pytest
from rich.console import Console
from rich.text import Text

from bot.board import LEVELS, Board
from bot.cli.board_view import board_view
from bot.cli.marked_view import marked_view
from bot.cli.one_screen import on_one_screen
from bot.coach.marks import Marks
from bot.coach.panels import Panel


def laid_out(level, words, width, height):
    board = Board(("#" * level.columns,) * level.rows)
    boards = [board_view(board, narrow=narrow) + Text("\nS safe") for narrow in (False, True)]
    view = on_one_screen(Console(width=width, height=height), boards, Text("word " * words)).plain
    lines = view.split("\n")
    assert len(lines) <= height and max(map(len, lines)) <= width
    return view


@pytest.mark.parametrize("name", LEVELS)
def test_every_level_fits_a_small_terminal_with_a_usual_hint(name):
    level = LEVELS[name]
    view = laid_out(level, 80, 60, 24)
    assert (view.count("#"), view.count("word")) == (level.columns * level.rows, 80)


def test_the_longest_key_leaves_room_for_a_review_beside_hard():
    marks = Marks(safe=frozenset([(0, 0), (1, 0)]), mines=frozenset([(2, 0)]), fatal=(3, 0))
    board = marked_view(Board(("F" + "#" * 23,) * 20), [Panel("", marks)], narrow=True)
    view = on_one_screen(Console(width=60, height=24), [board], Text("word " * 120)).plain
    assert view.count("word") == 120 and "19 |" in view and "X fatal" in view


def test_the_board_is_only_narrowed_when_it_has_to_be():
    assert "# #" in laid_out(LEVELS["hard"], 80, 100, 24)


def test_words_that_are_cut_say_so():
    view = laid_out(LEVELS["hard"], 500, 60, 24)
    assert view.count("#") == 480 and "Enlarge for more" in view


@pytest.mark.parametrize(("width", "height"), [(40, 24), (80, 15)])
def test_a_board_that_cannot_fit_says_so_and_leaves_the_words(width, height):
    view = laid_out(LEVELS["hard"], 20, width, height)
    assert "does not fit" in view and (view.count("#"), view.count("word")) == (0, 20)
