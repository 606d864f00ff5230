from bot.board import Board
from bot.solver.fifty_fifty import forced_fifty_fifty
from tests.support.brute_force import scattered, stuck_game_of, wins_by_first_dig


def test_a_pair_that_nothing_can_tell_apart_is_taken():
    board = Board.parse("""
        1######
        1######
    """)
    assert forced_fifty_fifty(stuck_game_of(board, 4)) == (1, 0)


def test_a_pair_that_a_later_number_may_decide_is_left():
    assert forced_fifty_fifty(stuck_game_of(Board.parse("##1###"), 2)) is None


def test_a_chain_of_pairs_is_taken():
    assert forced_fifty_fifty(stuck_game_of(Board.parse("#1#1#1#"), 2)) == (0, 0)


def test_taking_a_fifty_fifty_at_once_never_costs_a_win():
    taken = 0
    for seed in range(300):
        board, _ = scattered(seed, 6, 2, 3, 3)
        if (stuck := stuck_game_of(board, 3)) and (tile := forced_fifty_fifty(stuck)):
            wins = wins_by_first_dig(board, 3)
            assert wins[tile] == max(wins.values()), str(board)
            taken += 1
    assert taken > 10
