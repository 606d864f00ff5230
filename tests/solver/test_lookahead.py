from bot.board import Board
from bot.solver import lookahead
from bot.solver.lookahead import most_promising
from tests.solver.brute_force import scattered, standstill_of, wins_by_first_dig


def test_among_equal_risks_a_corner_promises_most():
    standstill = standstill_of(Board(("#" * 30,) * 16), 99)
    assert most_promising(standstill) == (0, 0)


def test_a_tile_that_can_tell_nothing_is_passed_over_though_safest():
    board = Board.parse("""
        #22##
        #4###
        #3###
    """)
    standstill = standstill_of(board, 6)
    assert min(standstill.unsettled, key=standstill.promise) == (0, 1)
    assert most_promising(standstill) not in (None, (0, 1))


def test_looking_ahead_wins_more_layouts_than_the_safest_tile():
    gain = 0
    for seed in range(120):
        board, _ = scattered(seed, 4, 3, 4, 3)
        if (standstill := standstill_of(board, 4)) and (tile := most_promising(standstill)):
            wins = wins_by_first_dig(board, 4)
            gain += wins[tile] - wins[min(standstill.unsettled, key=standstill.promise)]
    assert gain > 0


def test_with_no_budget_it_leaves_the_choice_to_others(monkeypatch):
    monkeypatch.setattr(lookahead, "LOOK_BUDGET", 0)
    assert most_promising(standstill_of(Board.parse("1###\n####\n####"), 3)) is None
