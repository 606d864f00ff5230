from bot.board import Board
from bot.solver import lookahead
from bot.solver.lookahead import best_by_lookahead
from tests.solver.brute_force import scattered, stuck_game_of, wins_by_first_dig


def test_among_equal_risks_a_corner_is_best():
    stuck = stuck_game_of(Board(("#" * 30,) * 16), 99)
    assert best_by_lookahead(stuck) == (0, 0)


def test_a_tile_that_can_tell_nothing_is_passed_over_though_safest():
    board = Board.parse("""
        #22##
        #4###
        #3###
    """)
    stuck = stuck_game_of(board, 6)
    assert min(stuck.unsettled, key=stuck.safest_first) == (0, 1)
    assert best_by_lookahead(stuck) not in (None, (0, 1))


def test_looking_ahead_wins_more_layouts_than_the_safest_tile():
    gain = 0
    for seed in range(120):
        board, _ = scattered(seed, 4, 3, 4, 3)
        if (stuck := stuck_game_of(board, 4)) and (tile := best_by_lookahead(stuck)):
            wins = wins_by_first_dig(board, 4)
            gain += wins[tile] - wins[min(stuck.unsettled, key=stuck.safest_first)]
    assert gain > 0


def test_with_no_budget_it_leaves_the_choice_to_others(monkeypatch):
    monkeypatch.setattr(lookahead, "LOOK_BUDGET", 0)
    assert best_by_lookahead(stuck_game_of(Board.parse("1###\n####\n####"), 3)) is None
