import re

import pytest
from hypothesis import given

from bot.board import Board, State
from bot.coach.advice import advise
from bot.coach.phrases import percent
from bot.coach.words import words
from tests.coach.positions import small_positions


def said(text, mines=None, state=State.PLAYING):
    return "\n".join(words(advise(Board.parse(text), mines, state)))


def tiles_in(text):
    return {(int(column), int(row)) for column, row in re.findall(r"\[(\d+),(\d+)\]", text)}


def test_a_step_names_the_step_that_it_leans_on():
    assert said("1#1#").splitlines()[:2] == [
        "1. Simple count: the 1 at [0,0] needs 1 mine and has just 1 covered tile left, "
        "so [1,0] is a mine.",
        "2. Simple count: with the mine at [1,0] (step 1), the 1 at [2,0] is full, "
        "so [3,0] is safe.",
    ]


@pytest.mark.parametrize(
    ("board", "mines", "sentence"),
    [
        ("#F#\n121", None, "Wrong flags, to take off: [1,0]."),
        ("F##\n121", None, "Ready to chord: [0,1]."),
        ("##\n11", 1, "Nothing is certain.\n[0,0] and [1,0] are a true 50/50"),
        ("#1#####", 2, "its chance of being a mine is 25%."),
        ("#1#####", None, "its chance of being a mine is about 20%."),
        ("##\n11", None, "The mine total is unknown"),
        ("#########\n" * 9, None, "This assumes 10 mines in all."),
        ("###\n###", 1, "the first click is safe: try [1,1]"),
        ("#1\n11", 1, "this game is won"),
        ("1#?#", 1, "With 1 tile unreadable"),
        (
            "1*##",
            1,
            "Mine count: the total of 1 mine is accounted for, so [2,0] and [3,0] are safe",
        ),
    ],
)
def test_the_words_say_what_matters(board, mines, sentence):
    assert sentence in said(board, mines)


def test_a_lost_game_gets_no_hint():
    assert said("*#\n11", state=State.LOST).startswith("This game is lost.")


def test_a_risk_is_never_rounded_to_a_certainty():
    assert [percent(chance) for chance in (0.001, 0.5, 0.999)] == ["<1%", "50%", ">99%"]


@given(small_positions)
def test_words_and_json_list_the_same_tiles_and_each_step_names_its_numbers(position):
    advice = advise(*position)
    lines, data = words(advice), advice.as_json()
    for key in ("safe", "mines"):
        listed = " ".join(line for line in lines if line.lower().startswith(key))
        assert tiles_in(listed) == set(data[key])
    for step, line in zip(advice.steps, lines, strict=False):
        assert tiles_in(line) >= {*step.numbers, *step.tiles}
        assert line.isascii()
