import random

import pytest

from bot.board import GOOGLE_LEVELS, Board, Edge
from bot.coach.advice import advise
from bot.coach.words import words
from bot.solver import analyse
from tests.support.pictures import half_played


def test_a_number_at_a_cut_edge_may_have_its_mine_beyond_it():
    lines = ("###", "111")
    assert analyse(Board(lines), 1).mines == {(1, 0)}
    part = analyse(Board(lines, cut_edges=frozenset({Edge.LEFT})), 1)
    assert (part.safe, part.mines, part.exact) == ({(0, 0)}, set(), False)


@pytest.mark.parametrize("seed", range(30))
def test_advice_on_a_part_explains_its_own_tiles_and_holds_for_the_whole(seed):
    rng, board = random.Random(seed), half_played(GOOGLE_LEVELS["medium"], seed)
    left, top = rng.randint(0, 8), rng.randint(0, 6)
    lines = tuple(line[left : left + 10] for line in board.lines[top : top + 8])
    sides = left > 0, top > 0, left < 8, top < 6
    part = Board(lines, cut_edges=frozenset(e for e, cut in zip(Edge, sides, strict=True) if cut))
    advice, whole = advise(part), analyse(board)
    found = advice.analysis
    assert {(x + left, y + top) for x, y in found.safe} <= whole.safe
    assert {(x + left, y + top) for x, y in found.mines} <= whole.mines
    explained = {tile for step in advice.steps for tile in step.tiles}
    assert explained == (found.safe | found.mines) - advice.right_flags
    said = " ".join(words(advice))
    assert "part of a board" in said
    assert "[-1" not in said
    assert ",-1]" not in said
