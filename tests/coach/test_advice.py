import pytest

from bot.board import Board, State
from bot.coach.advice import advise
from bot.errors import InputError


def test_a_flag_on_a_safe_tile_is_wrong_and_is_not_believed():
    advice = advise(Board.parse("#F#\n121"))
    assert advice.wrong_flags == {(1, 0)}
    assert advice.analysis.mines == {(0, 0), (2, 0)}
    assert not advice.chords


def test_a_chord_is_ready_once_its_flags_are_complete_and_right():
    assert advise(Board.parse("F##\n121")).chords == {(0, 1)}
    assert advise(Board.parse("F#F\n121")).chords == {(0, 1), (1, 1), (2, 1)}


def test_a_flag_that_may_be_wrong_readies_no_chord():
    assert not advise(Board.parse("F#\n11")).chords


def test_two_tiles_that_every_number_sees_alike_are_a_true_fifty_fifty():
    assert advise(Board.parse("##\n11")).fifty_fifties == ({(0, 0), (1, 0)},)


def test_a_square_in_a_corner_is_a_true_fifty_fifty_only_by_the_total():
    board = Board.parse("""
        ##1.
        ##21
        12*1
        .111
    """)
    assert advise(board, mines=3).fifty_fifties == ({(0, 0), (1, 0), (0, 1), (1, 1)},)
    assert not advise(board).fifty_fifties


def test_even_odds_are_no_true_fifty_fifty_if_a_covered_tile_could_tell():
    advice = advise(Board.parse("#1###"), mines=2)
    assert advice.risk((0, 0)) == advice.risk((2, 0)) == 0.5
    assert not advice.fifty_fifties


def test_a_finished_game_is_not_analysed():
    # Water has washed the numbers away, so no layout would fit.
    advice = advise(Board.parse("#.\n.."), mines=1, state=State.WON)
    assert not (advice.analysis.safe or advice.analysis.mines or advice.analysis.guess)


def test_a_total_that_does_not_fit_is_named_if_it_was_given_and_dropped_if_assumed():
    board = Board(("#1.......", "11.......", *["........."] * 7))
    with pytest.raises(InputError, match=r"total of 10 does not fit.*--mines"):
        advise(board, 10)
    assert (advise(board).total, advise(board).analysis.mines) == (None, {(0, 0)})
