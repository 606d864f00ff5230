import random

import pytest

from bot.board import LEVELS, Level, neighbourhoods
from bot.errors import InputError
from bot.practice.rules.dealing import Rules, deal, dig_while_certain
from bot.solver import Solver

HARD = LEVELS["hard"]


def logic_clears(mines):
    solver = Solver(HARD.columns, HARD.rows, HARD.total)
    solver.learn_safe((12, 10))
    return dig_while_certain(solver, HARD, mines) == 24 * 20 - 99


@pytest.mark.parametrize(
    ("rules", "is_free"),
    [
        (Rules.CLASSIC, lambda x, y: x == y == 0),
        (Rules.MODERN, lambda x, y: max(abs(x), abs(y)) <= 1),
        (Rules.GOOGLE, lambda x, y: abs(x) + abs(y) <= 2),
    ],
)
def test_a_full_board_shows_what_the_rules_keep_free(rules, is_free):
    room = {(x, y) for x, y in neighbourhoods(7, 7) if not is_free(x - 3, y - 3)}
    assert deal(Level(7, 7, len(room)), (3, 3), rules, random.Random(0)) == room


@pytest.mark.parametrize("rules", Rules)
def test_a_seed_repeats_its_deal(rules):
    one, again, other = (deal(HARD, (0, 5), rules, random.Random(seed)) for seed in (1, 1, 2))
    assert one == again != other
    assert len(one) == HARD.mines


def test_google_mostly_deals_boards_that_need_no_guess():
    def cleared(rules):
        return sum(logic_clears(deal(HARD, (12, 10), rules, random.Random(n))) for n in range(20))

    assert cleared(Rules.GOOGLE) > 10 > cleared(Rules.MODERN)


@pytest.mark.parametrize("rules", Rules)
def test_logic_clears_a_no_guess_board(rules):
    assert logic_clears(deal(HARD, (12, 10), rules, random.Random(0), no_guess=True))


@pytest.mark.parametrize(
    ("level", "first", "rules", "message"),
    [
        (Level(5, 5, 13), (2, 2), Rules.GOOGLE, "room for only 12 mines"),
        (Level(5, 5, 3), (5, 0), Rules.CLASSIC, "off the board"),
        (Level(2, 2, 1), (0, 0), Rules.CLASSIC, "without a guess"),
    ],
)
def test_a_deal_that_cannot_be_made_says_why(level, first, rules, message):
    with pytest.raises(InputError, match=message):
        deal(level, first, rules, random.Random(0), no_guess=True)
