"""Slow and plain answers to check the solver by, and small boards to check it on."""

import random
from functools import cache
from itertools import combinations

from bot.board import Board, MineTotal, Source, Tile, neighbourhoods
from bot.solver import Solver
from bot.solver.stuck_game import StuckGame


def show(columns, rows, mines, opened):
    """The board that a player sees."""
    neighbours = neighbourhoods(columns, rows)

    def mark(tile):
        return Tile.showing(len(mines & set(neighbours[tile]))).value if tile in opened else "#"

    return Board(tuple("".join(mark((x, y)) for x in range(columns)) for y in range(rows)))


def scattered(seed, columns, rows, mines, opened):
    """A board with so many tiles opened at random, and where its mines are."""
    tiles = random.Random(seed).sample(list(neighbourhoods(columns, rows)), mines + opened)
    return show(columns, rows, set(tiles[:mines]), set(tiles[mines:])), set(tiles[:mines])


def numbers_of(board):
    return {place: tile.number for place, tile in board.tiles() if tile.number is not None}


def layouts(board, mines, numbers=None):
    """Every layout that fits the numbers, or just those given. None is any number of mines."""
    covered = board.find(Tile.COVERED)
    shown = numbers_of(board)
    checks = [(set(board.neighbours(place)), shown[place]) for place in numbers or shown]
    return [
        frozenset(layout)
        for size in (range(len(covered) + 1) if mines is None else [mines])
        for layout in combinations(covered, size)
        if all(len(around.intersection(layout)) == number for around, number in checks)
    ]


def wins_by_first_dig(board, mines):
    """For each covered tile: in how many layouts digging it, then perfect play, wins."""

    def wins_after(tile, possible, covered):
        by_number = {}
        for layout in possible:
            if tile not in layout:
                number = len(layout.intersection(board.neighbours(tile)))
                by_number.setdefault(number, set()).add(layout)
        return sum(wins(frozenset(same), covered - {tile}) for same in by_number.values())

    @cache
    def wins(possible, covered):
        if len(possible) == 1:
            return 1
        return max(wins_after(tile, possible, covered) for tile in covered)

    covered = frozenset(board.find(Tile.COVERED))
    return {tile: wins_after(tile, layouts(board, mines), covered) for tile in covered}


def solver_for(board, mines):
    solver = Solver(
        board.columns, board.rows, None if mines is None else MineTotal(mines, Source.USER)
    )
    for position, number in numbers_of(board).items():
        solver.learn(position, number)
    return solver


def stuck_game_of(board, mines):
    """The board as the tactics see it; None if there is no need to guess."""
    solver = solver_for(board, mines)
    while solver.deduce():
        pass
    if solver.safe or not solver.odds().risks():
        return None
    return StuckGame(solver.odds(), neighbourhoods(board.columns, board.rows), frozenset())
