from math import comb

from bot.solver.counting import count, list_layouts
from bot.solver.rules import Clue


def row(*columns):
    return frozenset((column, 0) for column in columns)


LINKED = frozenset({Clue((0, 1), row(0, 1, 2), 1), Clue((3, 1), row(2, 3, 4), 1)})


def test_layouts_are_tallied_by_their_mines():
    part = count(LINKED)
    assert (part.fewest, part.layouts) == (1, (1, 4))
    mined = dict(zip(part.groups, part.mined, strict=True))
    assert mined == {row(0, 1): (0, 2), row(2): (1, 0), row(3, 4): (0, 2)}


def test_a_long_frontier_is_counted_without_listing_it():
    chain = frozenset(Clue((x, 1), row(*range(x, x + 8)), 4) for x in range(0, 160, 4))
    groups = 41  # Of four tiles each. They hold k and 4 - k mines by turns.
    assert sum(count(chain).layouts) == sum(comb(4, k) ** groups for k in range(5))


def test_counting_gives_up_past_its_budget():
    assert count(LINKED, budget=3) is None


def test_listing_keeps_to_the_total():
    tiles = sorted(row(0, 1, 2, 3, 4, 9))
    found = list_layouts(LINKED, tiles, mines=2)
    assert sorted([x for i, (x, _) in enumerate(tiles) if bits >> i & 1] for bits in found) == [
        [0, 3],
        [0, 4],
        [1, 3],
        [1, 4],
        [2, 9],
    ]
