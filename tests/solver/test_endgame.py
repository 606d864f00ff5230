from bot.board import Board
from bot.solver import endgame
from bot.solver.endgame import perfect_dig
from tests.solver.brute_force import scattered, stuck_game_of, wins_by_first_dig


def test_the_search_finds_a_dig_that_wins_most_even_where_the_safest_does_not():
    safest_fell_short = 0
    for seed in range(120):
        board, _ = scattered(seed, 4, 3, 4, 3)
        if stuck := stuck_game_of(board, 4):
            wins = wins_by_first_dig(board, 4)
            safest = min(stuck.unsettled, key=stuck.safest_first)
            assert wins[perfect_dig(stuck) or safest] == max(wins.values()), str(board)
            safest_fell_short += wins[safest] < max(wins.values())
    assert safest_fell_short


def test_a_search_over_budget_leaves_the_choice_to_others(monkeypatch):
    stuck = stuck_game_of(Board.parse("1###\n####\n####"), 3)
    assert perfect_dig(stuck)
    monkeypatch.setattr(endgame, "SEARCH_BUDGET", 50)
    assert perfect_dig(stuck) is None
