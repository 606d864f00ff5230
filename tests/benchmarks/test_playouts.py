import random
from collections import Counter
from math import sqrt
from statistics import fmean, stdev

import pytest

from benchmarks.playouts import Standstill, laid_again
from bot.board import Board, Level
from bot.practice.rules.dealing import Rules
from bot.practice.rules.series import Series
from tests.support.brute_force import layouts, stuck_game_of


@pytest.mark.parametrize("free", [(5, 1), (2, 1), (7, 0)])
def test_mines_that_are_laid_again_are_a_fair_draw(free):
    board = Board.parse("#1###1##\n#1######")
    stuck, every = stuck_game_of(board, 4), layouts(board, 4)
    rng, draws = random.Random(0), 4000
    unlucky = [layout for layout in every if free in layout]
    drawn = Counter(laid_again(stuck, rng.choice(unlucky), free, rng) for _ in range(draws))
    allowed = set(every) - set(unlucky)
    assert set(drawn) == allowed
    each = draws / len(allowed)
    chi_squared = sum((times - each) ** 2 / each for times in drawn.values())
    assert chi_squared < len(allowed) + 4 * sqrt(2 * len(allowed))


def test_scores_average_to_the_win_rate_with_less_noise():
    series, games = Series(Level(4, 4, 5), Rules.CLASSIC, seed=0), 2000
    wins = [float(series.play(game, ()).won) for game in range(games)]
    scores = [Standstill.opening(series, game).score(()) for game in range(games)]
    assert fmean(scores) == pytest.approx(fmean(wins), abs=3 * stdev(wins) / sqrt(games))
    assert stdev(scores) < 0.7 * stdev(wins)
