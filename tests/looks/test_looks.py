import pytest

from bot.looks import ask_looks
from calibration.errors import HiddenBoardError, NoBoardError


def answer(look):
    if isinstance(look, Exception):
        raise look
    return look.upper()


def test_the_first_look_that_sees_a_board_answers():
    assert ask_looks(answer, [HiddenBoardError(), "one", "two"]) == ("one", "ONE")


def test_a_hidden_board_is_reported_rather_than_none():
    with pytest.raises(HiddenBoardError):
        ask_looks(answer, [NoBoardError(), HiddenBoardError(), NoBoardError()])
