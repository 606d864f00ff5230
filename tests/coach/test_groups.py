"""The argument of each step: its groups, its chain, and the letters that name them."""

import json
import re

from hypothesis import given, settings

from bot.board import Board, Edge
from bot.coach import cases
from bot.coach.advice import advise, explain
from bot.coach.marks import step_marks
from bot.coach.reasons import pictured_reason
from tests.support.coach_positions import scattered, small_positions
from tests.support.outside import SHARED, needs_shared
from tests.support.step_checker import check_steps


def check(board, total):
    advice = advise(board, total)
    check_steps(board, advice.as_json()["steps"], total, advice.right_flags)
    return advice


@settings(max_examples=60)
@given(small_positions)
def test_every_group_holds_in_every_layout(position):
    check(*position)


def test_every_link_of_a_chain_follows_and_the_words_use_only_letters_and_colours_that_are_drawn():
    chains = 0
    for seed in range(200):
        advice = check(*scattered(6, 4, seed, 0.3, 0.4))
        for step in advice.steps:
            chains += bool(step.chain)
            said, marks = pictured_reason(step, advice.board), step_marks(step, advice.board)
            argument = said.split("\nA small circle")[0]
            assert set(re.findall(r"\b[A-Z]\b", argument)) == {it.letter for it in marks.shadings}
            framed = {f"{it.colour} {advice.board[it.position].number}" for it in marks.numbers}
            assert set(re.findall(r"[Tt]he (\w+ \d)\b", said)) <= framed and "[" not in said
    assert chains > 30


@needs_shared
def test_real_positions_hold_too():
    for line in (SHARED / "positions.jsonl").read_text().splitlines()[::5]:
        known = json.loads(line)
        check(Board(tuple(known["board"])), known["mines"])


def test_a_one_one_names_the_tiles_that_are_its_argument():
    (step,) = explain(Board(("###", "11#")))
    assert [(it.letter, it.tiles, it.least, it.most) for it in step.groups] == [
        ("A", [(0, 0), (1, 0)], 1, 1),
        (None, [(2, 0), (2, 1)], 0, 0),
    ]
    assert "needs 1 mine in A ([0,0] and [1,0]). All of A touches the 1 at [1,1]" in step.text


def test_a_group_that_reaches_out_of_view_may_have_its_mine_there():
    (step,) = explain(Board(("###", "11#"), cut_edges=frozenset({Edge.BOTTOM})))
    assert step.groups[0].tiles == [(0, 0), (1, 0)] and "2 out of view" in step.text
    assert (step.groups[0].least, step.groups[0].most) == (0, 1)


def test_of_all_tiles_the_one_with_the_shortest_chain_is_taken_and_a_bare_statement_says_so(
    monkeypatch,
):
    boards = [scattered(6, 4, seed, 0.3, 0.4)[0] for seed in range(200)]
    firsts = ((board, advise(board).steps) for board in boards)
    chained = [(board, steps[0].chain) for board, steps in firsts if steps and steps[0].chain]
    assert len(chained) >= 5
    for board, chain in chained:
        monkeypatch.setattr(cases, "LONGEST_CHAIN", len(chain.cited) - 1)
        first = explain(board)[0]
        assert not first.chain and "No short chain" in first.text


def test_a_mine_count_adds_up_groups_that_share_no_tile():
    (step,) = explain(Board(("#1###1###",)), 2)
    assert step.text == (
        "Mine count: 2 mines of 2 are still to be found. A ([0,0] and [2,0]) holds 1 for the 1 at "
        "[1,0] and B ([4,0] and [6,0]) holds 1 for the 1 at [5,0]. That leaves none for any "
        "other tile, so [3,0], [7,0] and [8,0] are safe."
    )
