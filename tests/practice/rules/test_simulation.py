import multiprocessing
import os
import random

import pytest

from bot.board import LEVELS, Level
from bot.errors import InputError
from bot.practice.rules.dealing import Rules, dig_while_certain
from bot.practice.rules.rates import WinRate, paired_interval
from bot.practice.rules.series import Series
from bot.practice.rules.simulation import play_games
from bot.solver import Solver


def test_the_games_are_the_same_whatever_the_jobs():
    series = Series(LEVELS["expert"], Rules.CLASSIC, seed=3)
    alone = list(play_games(series.play, 20, jobs=1))
    assert list(play_games(series.play, 20, jobs=2)) == alone
    assert {outcome.won for outcome in alone} == {True, False}


def test_stopping_early_leaves_no_worker():
    outcomes = play_games(Series(LEVELS["easy"], Rules.GOOGLE, seed=0).play, 10**9, jobs=2)
    next(outcomes)
    assert multiprocessing.active_children()
    outcomes.close()
    assert not multiprocessing.active_children()


def test_no_guess_boards_are_won_with_no_guess():
    series = Series(LEVELS["hard"], Rules.GOOGLE, seed=0, no_guess=True)
    assert set(play_games(series.play, 15, jobs=1)) == {(True, 0)}


@pytest.mark.parametrize(("columns", "rows"), [(1, 2), (1, 12), (2, 9), (6, 6)])
def test_any_density_is_played_to_its_end_and_lost_only_on_a_guess(columns, rows):
    for mines in range(1, columns * rows):
        series = Series(Level(columns, rows, mines), Rules.CLASSIC, seed=0)
        assert all(won or guesses for won, guesses in play_games(series.play, 2, jobs=1))


def test_the_solver_plays_well_without_the_mine_total():
    series = Series(level := LEVELS["intermediate"], Rules.MODERN, seed=0)

    def wins(mines):
        solver, tile, to_open = Solver(16, 16, None), series.first, 16 * 16 - level.mines
        while tile not in mines:
            solver.learn_safe(tile)
            if not (to_open := to_open - dig_while_certain(solver, level, mines)):
                return True
            tile = solver.guess().position
        return False

    assert sum(wins(series.deal(game, series.first)) for game in range(50)) > 35


def test_the_interval_is_wilsons():
    assert WinRate(100, 50).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert WinRate(10, 10).interval == pytest.approx((0.7225, 1), abs=1e-4)


@pytest.mark.parametrize(("only_one", "only_other"), [(0.1, 0.04), (0.01, 0.0), (0.3, 0.3)])
def test_the_paired_interval_holds_the_true_difference_19_times_in_20(only_one, only_other):
    rng, held, games = random.Random(0), 0, 200
    for _ in range(1000):
        drawn = rng.choices("abc", [only_one, only_other, 1 - only_one - only_other], k=games)
        low, high = paired_interval(drawn.count("a"), drawn.count("b"), games)
        held += low <= only_one - only_other <= high
    assert 935 <= held <= (975 if only_other else 1000)


def test_a_worker_that_dies_ends_the_run():
    with pytest.raises(InputError, match="has died"):
        list(play_games(os._exit, 100, jobs=2))
