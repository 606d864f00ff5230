import multiprocessing

import pytest

from bot.board import LEVELS, Level
from bot.practice.rules.dealing import Rules
from bot.practice.rules.simulation import Series, play_series, win_interval
from bot.solver import Solver


def test_the_games_are_the_same_whatever_the_jobs():
    series = Series(LEVELS["expert"], Rules.CLASSIC, seed=3)
    alone = list(play_series(series, 20, jobs=1))
    assert list(play_series(series, 20, jobs=2)) == alone
    assert {outcome.won for outcome in alone} == {True, False}


def test_stopping_early_leaves_no_worker():
    outcomes = play_series(Series(LEVELS["easy"], Rules.GOOGLE, seed=0), 10**9, jobs=2)
    next(outcomes)
    assert multiprocessing.active_children()
    outcomes.close()
    assert not multiprocessing.active_children()


def test_no_guess_boards_are_won_with_no_guess():
    series = Series(LEVELS["hard"], Rules.GOOGLE, seed=0, no_guess=True)
    assert set(play_series(series, 15, jobs=1)) == {(True, 0)}


@pytest.mark.parametrize(("columns", "rows"), [(1, 2), (1, 12), (2, 9), (6, 6)])
def test_any_density_is_played_to_its_end_and_lost_only_on_a_guess(columns, rows):
    for mines in range(1, columns * rows):
        series = Series(Level(columns, rows, mines), Rules.CLASSIC, seed=0)
        assert all(won or guesses for won, guesses in play_series(series, 2, jobs=1))


def test_the_solver_plays_well_without_the_mine_total():
    class Untold(Solver):
        def __init__(self, columns, rows, mines):
            super().__init__(columns, rows, None)

    series = Series(LEVELS["intermediate"], Rules.MODERN, seed=0)
    assert sum(series.play(game, player=Untold).won for game in range(50)) > 35


def test_the_interval_is_wilsons():
    assert win_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert win_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)
