import pytest

from benchmarks.playouts import Standstill
from benchmarks.tactics import RIVALS, leads
from bot.board import Level
from bot.practice.rules.dealing import Rules
from bot.practice.rules.series import Series
from bot.solver.guessing import TACTICS


def test_playing_on_from_the_first_difference_is_as_good_as_two_whole_playouts():
    series, rivals = Series(Level(8, 8, 13), Rules.CLASSIC, seed=0), list(RIVALS.values())
    changed = 0
    for game in range(15):
        start = Standstill.opening(series, game)
        expected = [start.score(TACTICS) - start.score(rival) for rival in rivals]
        assert leads(series, game, rivals) == pytest.approx(expected)
        changed += any(expected)
    assert changed
