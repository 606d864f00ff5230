from benchmarks.solver import measure
from bot.board import LEVELS
from bot.practice.rules.dealing import Rules
from bot.practice.rules.series import Series


def test_every_tile_of_a_won_game_is_counted_once():
    timing = measure(Series(LEVELS["easy"], Rules.GOOGLE, seed=0, no_guess=True), range(3))
    assert timing.tiles_opened == 3 * 70
    assert timing.slowest_decision <= timing.seconds
