import random

import pytest

from bot.board import Board, MineTotal, Source, Tile
from bot.solver import ImpossibleBoardError, Solver, analyse
from tests.support.brute_force import layouts, numbers_of, scattered


def clash_of(board, mines=None):
    with pytest.raises(ImpossibleBoardError) as caught:
        analyse(board, mines)
    return caught.value


def misread(board, position, number):
    column, row = position
    lines = [list(line) for line in board.lines]
    lines[row][column] = Tile.showing(number).value
    return Board(tuple(map("".join, lines)))


def test_a_number_too_large_for_its_corner_is_named_alone():
    error = clash_of(Board.parse("4###\n###1"))
    assert error.numbers == ((0, 0),)
    assert "the number at [0, 0]" in str(error)


def test_a_chain_of_numbers_is_named_from_end_to_end_and_no_further():
    error = clash_of(Board.parse("1#1#2#1###"))
    assert error.numbers == ((0, 0), (2, 0), (4, 0))
    assert "[0, 0], [2, 0], [4, 0] clash" in str(error)


@pytest.mark.parametrize("mines", [-1, 0, 4, 10**30])
def test_a_total_that_cannot_fit_is_blamed(mines):
    error = clash_of(Board.parse("#1###"), mines)
    assert error.numbers == ()
    assert "total" in str(error)


def test_a_number_cannot_change():
    solver = Solver(3, 3, MineTotal(2, Source.USER))
    solver.learn((1, 1), 2)
    solver.learn((1, 1), 2)
    with pytest.raises(ImpossibleBoardError, match=r"\[1, 1\]"):
        solver.learn((1, 1), 1)


def test_a_proved_mine_cannot_open():
    solver = Solver(4, 1, None)
    solver.learn((0, 0), 1)
    solver.deduce()
    with pytest.raises(ImpossibleBoardError, match=r"\[0, 0\]"):
        solver.learn_safe((1, 0))


def test_a_misread_board_is_refused_just_when_impossible_and_each_named_number_is_needed():
    refused = 0
    for seed in range(150):
        rng = random.Random(seed)
        board, _ = scattered(seed, 4, 4, 5, 7)
        board = misread(board, rng.choice(list(numbers_of(board))), rng.randrange(4))
        if layouts(board, None):
            analyse(board)
            continue
        refused += 1
        named = set(clash_of(board).numbers)
        assert not layouts(board, None, named)
        assert len(named) == 1 or all(layouts(board, None, named - {one}) for one in named)
    assert refused > 30


def test_a_misread_on_a_huge_board_is_traced_to_a_few_numbers():
    board, _ = scattered(0, 100, 100, 2000, 7000)
    position = next(place for place in board.find(Tile.ONE) if min(place) > 50)
    named = clash_of(misread(board, position, 0)).numbers
    assert position in named
    assert len(named) <= 6
