from bot.board import Board
from bot.solver.guessing import forced_guess
from bot.solver.lookahead.candidates import _rim, candidates
from bot.solver.stuck_game import ring
from tests.support.brute_force import scattered, stuck_game_of, wins_by_first_dig


def test_a_forced_guess_wins_as_often_as_perfect_play():
    forced = 0
    for seed in range(150):
        board, _ = scattered(seed, 6, 2, 3, 3)
        if (stuck := stuck_game_of(board, 3)) and (tile := forced_guess(stuck)):
            wins = wins_by_first_dig(board, 3)
            assert wins[tile] == max(wins.values()), str(board)
            forced += 1
    assert forced > 10


def test_the_last_few_tiles_that_touch_no_number_are_all_tried():
    stuck = stuck_game_of(Board.parse(["1####", *["#####"] * 4]), 4)
    assert len(stuck.odds.outside.group) == 21
    assert stuck.odds.outside.group <= set(candidates(stuck))


def test_the_rim_is_every_tile_that_is_not_surrounded():
    tiles = frozenset((x, y) for x in range(-1, 9) for y in range(-1, 7)) - {(3, 3), (8, 0)}
    assert set(_rim(tiles)) == {tile for tile in tiles if not ring(tile) <= tiles} != tiles
