"""Positions for the coach's tests, and a brute-force judge that shares no code with it."""

import random
from itertools import product

from hypothesis import strategies as st

from bot.board import Board, Tile, neighbourhoods


def scattered(columns, rows, seed, density=0.22, opened=0.5, marks="#"):
    """A board with tiles opened here and there, which makes for hard reasoning, and its total."""
    chance = random.Random(seed)
    around = neighbourhoods(columns, rows)
    mines = {tile for tile in around if chance.random() < density}

    def mark(tile):
        if tile in mines or chance.random() > opened:
            return chance.choice(marks)
        return Tile.showing(len(mines.intersection(around[tile]))).value

    lines = ("".join(mark((column, row)) for column in range(columns)) for row in range(rows))
    return Board(tuple(lines)), len(mines)


small_positions = st.builds(
    scattered,
    columns=st.integers(3, 6),
    rows=st.integers(2, 4),
    seed=st.integers(0, 10**6),
    density=st.sampled_from([0.2, 0.35]),
    opened=st.sampled_from([0.4, 0.7]),
    marks=st.sampled_from(["#", "####F", "######F?"]),
)


def layouts(board, numbers, safe=frozenset(), mines=frozenset(), total=None):
    """Every set of mines that fits these numbers alone, and the total if there is one."""
    covered = {position for position, tile in board.tiles() if tile.number is None}
    found, decided = [frozenset(mines)], {*safe, *mines}
    wanted = [(covered.intersection(board.neighbours(at)), board[at].number) for at in numbers]
    for tiles, count in wanted + ([] if total is None else [(covered, total)]):
        free = sorted(tiles - decided)
        decided |= tiles
        choices = [frozenset(filter(None, pick)) for pick in product(*[(None, t) for t in free])]
        found = [a | b for a in found for b in choices if len((a | b) & tiles) == count]
    return found, decided


def proved(board, numbers, safe=frozenset(), mines=frozenset(), total=None):
    """The further tiles that are safe in all those layouts, and those that are mines."""
    found, decided = layouts(board, numbers, safe, mines, total)
    assert found
    return decided - safe - frozenset.union(*found), frozenset.intersection(*found) - mines
