import pytest

from bot.board import Board, Edge, State
from bot.looks.asking import ask_looks
from bot.looks.second_opinion import overrules
from bot.vision.screenshot import Reading, SeenBoard
from calibration.errors import HiddenBoardError, NoBoardError
from calibration.geometry import Region


def answer(look):
    if isinstance(look, Exception):
        raise look
    return look.upper()


def test_the_first_look_that_sees_a_board_answers():
    assert ask_looks(answer, [HiddenBoardError(), "one", "two"]) == ("one", "ONE")


def test_a_hidden_board_is_reported_rather_than_none():
    with pytest.raises(HiddenBoardError):
        ask_looks(answer, [NoBoardError(), HiddenBoardError(), NoBoardError()])


def test_a_doubtful_part_is_overruled_only_by_a_board_in_its_place():
    def reading(side, left, cut=()):
        board = Board(("#" * side,) * side, cut_edges=frozenset(cut))
        return Reading(SeenBoard(None, board, State.PLAYING), None, Region(left, 0, side, side))

    part = reading(5, 0, Edge)
    assert overrules(reading(9, 0), part) and not overrules(reading(9, 20), part)
