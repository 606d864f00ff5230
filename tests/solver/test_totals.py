"""What proves a mine total, and what an assumed one may be used for."""

import pytest

from bot.board import Board, Edge, MineTotal, Source, State
from bot.solver import Solver, analyse
from bot.solver.totals import MineCounter, total_for, with_total

# The numbers prove 6 mines, and say nothing of the four tiles in the corner.
CORNER = ("####2....", "####2....", "##421....", "221......", *["........."] * 5)
FREE = {(0, 0), (1, 0), (2, 0), (0, 1)}


def flagged(lines, flags):
    return Board(tuple("\n".join(lines).replace("#", "F", flags).split()))


def test_a_given_total_outranks_the_boards_own_and_that_the_levels():
    lines, counted = ("#" * 10,) * 8, MineTotal(12, Source.COUNTER)
    assert total_for(Board(lines, counted), 7) == MineTotal(7, Source.USER)
    assert total_for(Board(lines, counted)) == counted
    assert total_for(Board(lines)) == MineTotal(10, Source.LEVEL)
    assert total_for(Board(lines, custom=True)) is None
    assert total_for(Board(lines, cut_edges=frozenset({Edge.LEFT})), 7) is None


@pytest.mark.parametrize("source", Source)
def test_only_a_proved_total_settles_a_tile_but_any_guides_the_guess(source):
    total = MineTotal(1, source)
    solver = Solver(4, 1, total)
    solver.learn((1, 0), 1)
    solver.deduce()
    assert solver.safe == ({(3, 0)} if source in (Source.USER, Source.COUNTER) else set())
    assert solver.guess() == ((3, 0), 0, total.is_certain)
    assert solver.risks() == ({(0, 0): 0.5, (2, 0): 0.5, (3, 0): 0}, total.is_certain, total)


def test_an_assumed_total_that_leaves_nothing_to_dig_still_gives_a_guess():
    analysis = analyse(Board(CORNER))
    assert analysis.mines.isdisjoint(FREE) and analysis.guess in FREE
    assert analyse(Board(CORNER), 10).mines >= FREE


@pytest.mark.parametrize(
    ("flags", "counter", "total"),
    [
        (3, MineCounter(4, 3), MineTotal(7, Source.COUNTER)),
        (6, MineCounter(1, 3), MineTotal(7, Source.COUNTER)),  # With -1, there would be only 5.
        (7, MineCounter(1, 3), MineTotal(8, Source.DOUBTED_COUNTER)),  # Or 6.
        (7, MineCounter(1), MineTotal(8, Source.COUNTER)),
        (7, MineCounter(-1, 3), MineTotal(6, Source.COUNTER)),
        (6, MineCounter(0, 3), MineTotal(6, Source.COUNTER)),
        (8, MineCounter(0, 3), MineTotal(8, Source.DOUBTED_COUNTER)),  # Or 6, or 7.
        (9, MineCounter(2, 3), MineTotal(7, Source.DOUBTED_COUNTER)),  # 11 have no room.
        (3, None, MineTotal(10, Source.LEVEL)),
    ],
)
def test_a_counter_proves_a_total_unless_a_clipped_one_would_show_the_same(flags, counter, total):
    assert with_total(flagged(CORNER, flags), State.PLAYING, counter).total == total


@pytest.mark.parametrize(
    ("flags", "counter", "is_proved"),
    [
        (0, MineCounter(999, 3), False),
        (5, MineCounter(999, 3), False),
        (0, MineCounter(998, 3), True),
        (0, MineCounter(999, 4), True),
        (0, MineCounter(99, 3), True),
        (0, MineCounter(99, 2), False),
        (120, MineCounter(-99, 3), False),
        (120, MineCounter(-98, 3), True),
    ],
)
def test_a_counter_at_its_limit_proves_nothing(flags, counter, is_proved):
    total = with_total(flagged(["#" * 50] * 50, flags), State.PLAYING, counter).total
    assert bool(total and total.is_certain) == is_proved


def test_of_the_totals_that_a_counter_allows_the_levels_is_assumed():
    board = with_total(flagged(["#" * 9] * 9, 11), State.PLAYING, MineCounter(1, 3))
    assert board.total == MineTotal(10, Source.LEVEL)


def test_a_tile_that_may_hide_a_flag_spoils_the_proof():
    board = with_total(flagged(CORNER, 3), State.PLAYING, MineCounter(4, 3), hidden=1)
    assert total_for(board) is None
