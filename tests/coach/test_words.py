import json
import re
import statistics

import pytest
from hypothesis import given

from bot.board import Board, State
from bot.coach.advice import advise
from bot.coach.marks import Marks
from bot.coach.panels import hint_panels
from bot.coach.phrases import percent
from bot.coach.reveal import Reveal
from bot.coach.words import words
from tests.support.coach_positions import small_positions
from tests.support.outside import SHARED, needs_shared


def said(text, mines=None, state=State.PLAYING, reveal=Reveal.ALL):
    return "\n".join(words(advise(Board.parse(text), mines, state), reveal))


def tiles_in(text):
    return {(int(column), int(row)) for column, row in re.findall(r"\[(\d+),(\d+)\]", text)}


def test_a_step_names_the_step_that_it_leans_on():
    assert said("1#1#").splitlines()[:3] == [
        "Dig [3,0] (column 3, row 0): it is safe.",
        "1. Simple count: the 1 at [0,0] needs 1 mine and has just 1 covered tile left, "
        "so [1,0] is a mine.",
        "2. Simple count: with the mine at [1,0] (step 1), the 1 at [2,0] has all its mines, "
        "so [3,0] is safe.",
    ]


@pytest.mark.parametrize(
    ("board", "mines", "sentence"),
    [
        ("#F#\n121", None, "Wrong flags, to take off: [1,0]."),
        ("F##\n121", None, "chord (middle-click a number that has all its flags, to dig the"),
        ("F##\n121", None, "around it): [0,1]."),
        ("##\n11", 1, "50%.\n[0,0] and [1,0] are a true 50/50"),
        ("#1#####", 2, "its chance of being a mine is 25%."),
        ("#1#####", None, "its chance of being a mine is about 20%."),
        ("##\n11", None, "The mine total is unknown"),
        ("#########\n" * 9, None, "This assumes 10 mines in all."),
        ("###\n###", 1, "Nothing is open yet, so try [1,1]"),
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


def test_a_lost_game_gets_no_hint_but_is_pointed_to_review():
    assert said("*#\n11", state=State.LOST).startswith(
        "This game is lost. `minesweeper-bot review`"
    )
    assert "`minesweeper-bot review`" in said("*#\n11", reveal=Reveal.MOVE)


def test_each_level_tells_more():
    none, nudge, pattern, move, everything = (
        said("1#1####1#1", reveal=reveal).splitlines() for reveal in Reveal
    )
    assert not none and nudge == ["There is a safe move. Look near the left."]
    assert pattern[:2] == [
        *nudge,
        "It takes a simple count, with the 1 at [0,0] and the 1 at [2,0].",
    ]
    assert move[0] == everything[0] == "Dig [3,0] (column 3, row 0): it is safe."
    assert len(move) == 3 and move == everything[:3] and "Safe: " in everything[-3]


@pytest.mark.parametrize("reveal", list(Reveal)[1:])
def test_a_wrong_flag_is_mentioned_at_every_level(reveal):
    advice = advise(Board.parse("1#1###F1#1"))
    for text in " ".join(words(advice, reveal)), hint_panels(advice, reveal)[0].text:
        assert "wrong" in text.lower() and (reveal.names_tiles or "[6,0]" not in text)


def test_a_stuck_board_gets_its_guess_and_no_steps():
    assert said("1#2###", 3, reveal=Reveal.MOVE).splitlines() == [
        "No tile is safe, so guess [4,0] (column 4, row 0): its chance of being a mine is 50%.",
        "[4,0] and [5,0] are a true 50/50: no number will ever settle them.",
        "This assumes 3 mines in all.",
    ]


def test_a_mine_count_does_not_spell_out_every_mine_before_it():
    board = ".1#1" * 3 + ".1###"
    move = said(board, 4, reveal=Reveal.MOVE).splitlines()
    assert move[1].startswith("With 4 mines found first") and move[2].startswith("1. Mine count")
    assert len(move) == 4 and "5. Mine count" in said(board, 4)


def test_the_shortest_of_equally_simple_moves_is_taken():
    # On the left a mine must be found first. On the right it has its flag.
    assert advise(Board.parse("1#1###1F1")).tile == (5, 0)


@needs_shared
def test_on_real_positions_the_answer_is_first_and_short_and_a_nudge_names_no_tile():
    lengths = []
    for line in (SHARED / "positions.jsonl").read_text().splitlines():
        known = json.loads(line)
        advice = advise(Board(tuple(known["board"])), known["mines"])
        has_safe = any(0 in row for row in known["probability"])
        move, nudge = words(advice, Reveal.MOVE), " ".join(words(advice, Reveal.NUDGE))
        first = move[0].split(". ")[0]
        ((column, row),) = tiles_in(first)
        risk = known["probability"][row][column]
        if has_safe:
            assert first.startswith("Dig ") and risk == 0 and "a safe move" in nudge
        else:
            assert first.startswith("No tile is safe") and "have to guess" in nudge
            assert abs(int(re.search(r"(\d+)%", first)[1]) - 100 * risk) <= 1
        assert not tiles_in(nudge) and "column" not in nudge
        assert hint_panels(advice, Reveal.NUDGE)[0].marks == Marks(area=advice.area)
        assert (column, row) not in tiles_in(" ".join(words(advice, Reveal.PATTERN)))
        lengths.append(len(" ".join(move).split()))
    assert statistics.median(lengths) < 80 and max(lengths) < 250


def test_a_risk_is_never_rounded_to_a_certainty():
    assert [percent(chance) for chance in (0.001, 0.5, 0.999)] == ["<1%", "50%", ">99%"]


@given(small_positions)
def test_words_and_json_list_the_same_tiles_and_each_step_names_its_numbers(position):
    advice = advise(*position)
    lines, data = words(advice), advice.as_json()
    for key in ("safe", "mines"):
        listed = " ".join(line for line in lines if line.lower().startswith(key))
        assert tiles_in(listed) == set(data[key])
    numbered = [line for line in lines if re.match(r"\d+\. ", line)]
    assert [step["text"] for step in data["steps"]] == [it.split(". ", 1)[1] for it in numbered]
    for step, line in zip(advice.steps, numbered, strict=True):
        assert tiles_in(line) >= {*step.numbers, *step.tiles}
        assert line.isascii()
