import random

import pytest

from bot.board import Board, Tile
from bot.coach.steps import Pattern
from bot.errors import InputError
from bot.study.drilling import Drilling
from bot.study.drills import NAMED_FOR_NUMBERS, Drill
from tests.support.drill_checker import check_drill

DRILLS = [*map(Drill, Pattern), *(Drill(it, subtracts=True) for it in NAMED_FOR_NUMBERS)]


@pytest.mark.parametrize("drill", DRILLS, ids=str)
def test_the_pattern_solves_its_drill_and_nothing_simpler_does(drill):
    rng = random.Random(1)
    for _ in range(3):
        check_drill(drill.deal(rng).board, drill.pattern.value, drill.subtracts)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("###\n121\nMines: 2", "1-1"),
        ("###\n121\nMines: 2", "case analysis"),
        ("####\n11##\nMines: 2", "1-2"),
        ("#1#1F\nMines: 2", "1-1"),
    ],
)
def test_the_check_refuses_a_position_of_another_pattern(text, name):
    with pytest.raises(AssertionError):
        check_drill(Board.parse(text), name, subtracts=False)


def answer(drills, *, right):
    analysis = drills._advice.analysis
    covered = drills.board.find(Tile.COVERED)
    drills.dig(next(at for at in covered if (at in analysis.safe) == right))


def test_after_three_right_answers_there_are_known_mines_to_subtract():
    drills = Drilling(Pattern.ONE_ONE, random.Random(2))
    for subtracts in (False, False, False, True):
        check_drill(drills.board, "1-1", subtracts)
        assert ("subtract" in drills.slides()[0].panel.text) == subtracts
        answer(drills, right=True)
        drills.deal()
    assert (drills.right, drills.streak) == (4, 4)


def test_neither_a_wrong_answer_nor_a_hinted_one_scores():
    drills = Drilling(Pattern.ONE_TWO, random.Random(2))
    answer(drills, right=False)
    assert not drills.is_right and drills.slides()[0].panel.marks.numbers
    drills.deal()
    drills.hint()
    answer(drills, right=True)
    assert drills.is_right and (drills.asked, drills.right, drills.streak) == (2, 0, 0)


def test_own_misses_come_round_again_if_they_have_a_safe_move():
    missed, forced = Board.parse("###\n121"), Board.parse("##\n11")
    drills = Drilling(None, random.Random(), [forced, missed])
    drills.dig((0, 0))
    assert drills.slides()[0].panel.text.startswith("A mistake")
    drills.deal()
    assert drills.board == missed and drills.is_open
    with pytest.raises(InputError, match="missed nothing"):
        Drilling(None, random.Random(), [forced])
