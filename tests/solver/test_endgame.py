from bot.board import Board
from bot.solver import endgame
from bot.solver.endgame import endgame_dig, search_endgame
from tests.support.brute_force import layouts, scattered, stuck_game_of, wins_by_first_dig


def test_the_search_finds_a_dig_that_wins_most_even_where_the_safest_does_not():
    safest_fell_short = 0
    for seed in range(120):
        board, _ = scattered(seed, 4, 3, 4, 3)
        if stuck := stuck_game_of(board, 4):
            wins = wins_by_first_dig(board, 4)
            safest = min(stuck.unsettled, key=stuck.safest_first)
            assert wins[endgame_dig(stuck) or safest] == max(wins.values()), str(board)
            safest_fell_short += wins[safest] < max(wins.values())
    assert safest_fell_short


def test_a_search_over_budget_leaves_the_choice_to_others(monkeypatch):
    stuck = stuck_game_of(Board.parse("1###\n####\n####"), 3)
    assert endgame_dig(stuck)
    monkeypatch.setattr(endgame, "SEARCH_BUDGET", 50)
    assert endgame_dig(stuck) is None


def test_the_chance_that_it_reports_is_that_of_perfect_play():
    stuck = stuck_game_of(board := Board.parse("1###\n####\n####"), 3)
    best = max(wins_by_first_dig(board, 3).values())
    assert search_endgame(stuck, 100).chance == best / len(layouts(board, 3))
