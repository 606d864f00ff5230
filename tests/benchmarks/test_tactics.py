from benchmarks.tactics import compare
from bot.board import Level
from bot.practice.rules.dealing import Rules
from bot.practice.rules.simulation import Series
from bot.solver.guessing import TACTICS


def test_sparing_the_second_game_misses_no_turned_result():
    series = Series(Level(8, 8, 13), Rules.CLASSIC, seed=0)
    turned = 0
    for game in range(40):
        won = series.play(game).won
        expected = {
            (tactic.__name__, won)
            for tactic in TACTICS
            if series.play(game, [other for other in TACTICS if other is not tactic]).won != won
        }
        assert set(compare(series, game)) == expected
        turned += len(expected)
    assert turned
