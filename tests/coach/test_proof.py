from itertools import product

import pytest
from hypothesis import given, settings

from bot.board import Board
from bot.coach import cases
from bot.coach.advice import advise
from bot.coach.steps import Pattern
from bot.coach.words import words
from tests.support.coach_positions import proved, scattered, small_positions

# Spaces part the rows. s is a covered tile that the pattern proves safe, m one it proves a mine.
NAMED = [
    ("simple count", "m1 11"),
    ("simple count", "*s 1s"),
    ("1-1", "##s 11s"),
    ("1-1", "##s 35* ***"),
    ("1-2", "##m 13*"),
    ("1-2", "s##m *23*"),
    ("1-2-1", "msm 121"),
    ("1-2-1", "smsms 11211"),
    ("1-2-1", "smsms 12321 .1*1."),
    ("1-2-2-1", "smms 1221"),
    ("1-2-2-1", "ssmmss *2222*"),
    ("1-2-2-1", "smms 2331 1*1."),
]


def turned(picture, transpose, flip, mirror):
    rows = picture.split()
    rows = list(map("".join, zip(*rows, strict=True))) if transpose else rows
    return [row[::-1] if mirror else row for row in (rows[::-1] if flip else rows)]


def where(rows, letter):
    return {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == letter}


@pytest.mark.parametrize("symmetry", list(product([False, True], repeat=3)))
@pytest.mark.parametrize(("name", "picture"), NAMED)
def test_a_pattern_gets_its_name_and_its_tiles_whichever_way_it_faces(name, picture, symmetry):
    rows = turned(picture, *symmetry)
    advice = advise(Board(tuple(row.replace("s", "#").replace("m", "#") for row in rows)))
    first = advice.steps[0]
    assert (first.safe, first.mines) == (where(rows, "s"), where(rows, "m"))
    assert any(line.lower().startswith(f"1. {name}: ") for line in words(advice))


def assert_steps_hold(advice):
    """Every certain tile is explained once, from tiles that are settled by then."""
    safe, mines = set(), set(advice.right_flags)
    for step in advice.steps:
        assert step.given_safe <= safe and step.given_mines <= mines
        assert step.tiles and step.tiles.isdisjoint(safe | mines)
        safe |= step.safe
        mines |= step.mines
    assert (safe, mines) == (advice.analysis.safe, advice.analysis.mines)


def assert_numbers_suffice(advice):
    for step in advice.steps:
        total = advice.total if step.pattern is Pattern.MINE_COUNT else None
        safe, mines = proved(advice.board, step.numbers, step.given_safe, step.given_mines, total)
        assert step.safe <= safe and step.mines <= mines


@settings(max_examples=300)
@given(small_positions)
def test_the_cited_numbers_are_enough_to_prove_each_step(position):
    advice = advise(*position)
    assert_steps_hold(advice)
    assert_numbers_suffice(advice)


@given(small_positions)
def test_reasons_still_hold_with_no_budget_to_shorten_them(position):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cases, "SEARCH_BUDGET", 0)
        advice = advise(*position)
    assert_steps_hold(advice)
    assert_numbers_suffice(advice)


def test_the_mine_count_cites_only_the_numbers_that_it_needs():
    board = Board.parse("""
        ####
        11##
    """)
    last = advise(board, mines=1).steps[-1]
    assert last.pattern is Pattern.MINE_COUNT
    assert len(last.numbers) == 1
    assert last.safe == {(3, 0), (3, 1)}


def test_a_simple_count_comes_before_a_pattern_wherever_it_lies():
    board = Board.parse("""
        ###
        121
        ...
        .11
        .1#
    """)
    assert [step.pattern for step in advise(board).steps] == [Pattern.COUNT, Pattern.ONE_TWO_ONE]


def test_the_first_move_is_a_safe_tile_with_only_the_steps_that_it_needs():
    board = Board.parse("""
        #1..1#
        11..2#
        ....2#
        ....1#
    """)
    advice = advise(board)
    assert advice.first_move[-1].safe
    assert (0, 0) in advice.analysis.mines
    assert all((0, 0) not in step.mines for step in advice.first_move)


def test_the_largest_tangled_board_is_explained_in_full():
    assert_steps_hold(advise(*scattered(100, 100, seed=1, opened=0.4)))
