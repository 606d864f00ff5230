import pytest

from benchmarks.weights import Sample, fit_chances, fit_cost, play
from bot.board import Level
from bot.practice.rules.dealing import Rules
from bot.practice.rules.simulation import Series


def test_the_fit_recovers_the_chances_behind_its_samples():
    one_with_few = [Sample(1, 0, 0.1, stuck=index < 3) for index in range(10)]
    two_with_many = [Sample(0, 2, 0.1, stuck=index < 1) for index in range(4)]
    assert fit_chances(one_with_few + two_with_many) == (0.3, 0.5)


def test_the_cost_is_the_loss_of_wins_that_the_next_risk_does_not_explain():
    stuck = [Sample(0, 0, 0.15, stuck=True, won=index < 4) for index in range(10)]
    others = [Sample(1, 0, 0.15, stuck=False, won=index < 5) for index in range(10)]
    assert fit_cost(stuck + others) == pytest.approx(0.05)


def test_samples_carry_the_result_of_the_same_game_in_a_simulation():
    series = Series(Level(8, 8, 13), Rules.CLASSIC, seed=0)
    results = {
        (each.won, series.play(game).won) for game in range(40) for each in play(series, game)
    }
    assert results == {(True, True), (False, False)}
