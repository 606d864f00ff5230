import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.board import Board, MineTotal, Source, Tile
from bot.solver import Rule, analyse
from tests.support.brute_force import layouts, scattered
from tests.support.outside import SHARED, needs_shared

seeds = st.integers(0, 10**6)


def test_one_two_one_is_safe_only_beside_the_two():
    analysis = analyse(Board.parse("###\n121"))
    assert analysis.safe == {(1, 0)}
    assert analysis.mines == {(0, 0), (2, 0)}
    assert analysis.guess is None


@needs_shared
def test_probabilities_match_an_independent_solver():
    lines = (SHARED / "positions.jsonl").read_text().splitlines()
    assert lines
    for position in map(json.loads, lines):
        analysis = analyse(Board(tuple(position["board"])), position["mines"])
        assert analysis.exact, position["name"]
        for found, expected in zip(analysis.probability, position["probability"], strict=True):
            assert list(found) == pytest.approx(expected, abs=1e-6), position["name"]


@settings(max_examples=300)
@given(seeds, st.integers(1, 9), st.integers(4, 9))
def test_analysis_agrees_with_brute_force(seed, mines, opened):
    board, _ = scattered(seed, 5, 4, mines, opened)
    possible = layouts(board, mines)
    risks = {
        tile: sum(tile in layout for layout in possible) / len(possible)
        for tile in board.find(Tile.COVERED)
    }
    analysis = analyse(board, mines)
    assert analysis.exact
    assert {(x, y): analysis.probability[y][x] for x, y in risks} == risks
    assert analysis.safe == {tile for tile, risk in risks.items() if risk == 0}
    assert analysis.mines == {tile for tile, risk in risks.items() if risk == 1}
    assert (analysis.guess is not None) == (0 < min(risks.values()) < 1)
    explained = [tile for step in analysis.deductions for tile in step.safe | step.mines]
    assert sorted(explained) == sorted(analysis.safe | analysis.mines)


@given(seeds, st.integers(1, 7))
def test_without_a_total_only_the_numbers_give_certainty(seed, mines):
    board, _ = scattered(seed, 4, 4, mines, 6)
    possible = layouts(board, None)
    analysis = analyse(board)
    assert not analysis.exact
    assert analysis.safe == set(board.find(Tile.COVERED)).difference(*possible)
    assert analysis.mines == frozenset.intersection(*possible)


def test_a_named_size_gives_an_assumed_total():
    analysis = analyse(Board(("#" * 10,) * 8))
    assert not analysis.exact
    assert analysis.probability[3][3] == 10 / 80


def test_the_total_clears_the_tiles_that_no_number_touches():
    analysis = analyse(Board.parse("#1###"), mines=1)
    assert analysis.safe == {(3, 0), (4, 0)}
    assert [step.reason.rule for step in analysis.deductions] == [Rule.MINE_TOTAL]


def test_a_flag_is_only_an_opinion():
    assert analyse(Board.parse("#F#\n121")).safe == {(1, 0)}


def test_a_shown_mine_counts_for_its_numbers_and_the_total():
    analysis = analyse(Board.parse("*1###"), mines=2)
    assert analysis.safe == {(2, 0)}
    assert analysis.probability == ((1.0, None, 0.0, 0.5, 0.5),)


def test_an_unreadable_tile_may_be_a_mine_and_is_never_offered():
    analysis = analyse(Board.parse("?1#?"), mines=1)
    assert analysis.safe == set()
    assert analysis.guess == (2, 0)
    assert analysis.probability[0][2] == 0.5


def test_a_cleared_board_has_no_guess():
    assert analyse(Board.parse("#1."), mines=1).guess is None


@pytest.mark.parametrize("side", [30, 100])
def test_a_tangled_board_gets_an_estimate_that_claims_only_what_is_true(side):
    board, mines = scattered(1, side, side, side * side // 3, side * side // 5)
    analysis = analyse(board, len(mines))
    assert not analysis.exact
    assert analysis.safe
    assert analysis.safe.isdisjoint(mines)
    assert analysis.mines <= mines
    assert all(analysis.probability[y][x] > 0 for x, y in mines)


def test_the_boards_own_total_counts_unless_another_is_given():
    board = Board(("1##", "###"), MineTotal(1, Source.COUNTER))
    assert analyse(board).safe == {(2, 0), (2, 1)}
    assert analyse(board, 3).mines == {(2, 0), (2, 1)}
