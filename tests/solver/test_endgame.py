from bot.board import Board
from bot.solver import endgame
from bot.solver.endgame import perfect_dig
from tests.solver.brute_force import scattered, standstill_of, wins_by_first_dig


def test_the_search_finds_a_dig_that_wins_most_even_where_the_safest_does_not():
    safest_fell_short = 0
    for seed in range(120):
        board, _ = scattered(seed, 4, 3, 4, 3)
        if standstill := standstill_of(board, 4):
            wins = wins_by_first_dig(board, 4)
            safest = min(standstill.unsettled, key=standstill.promise)
            assert wins[perfect_dig(standstill) or safest] == max(wins.values()), str(board)
            safest_fell_short += wins[safest] < max(wins.values())
    assert safest_fell_short


def test_a_search_over_budget_leaves_the_choice_to_others(monkeypatch):
    standstill = standstill_of(Board.parse("1###\n####\n####"), 3)
    assert perfect_dig(standstill)
    monkeypatch.setattr(endgame, "SEARCH_BUDGET", 50)
    assert perfect_dig(standstill) is None
