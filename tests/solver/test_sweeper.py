import pytest

from bot.board import Level, neighbourhoods
from bot.practice.rules.dealing import Rules, dig_while_certain
from bot.practice.rules.series import PackedField, Series
from bot.solver import Solver
from bot.solver.bitboard import grid_of
from bot.solver.guessing import TACTICS
from bot.solver.sweeper import Sweeper


@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (1, 5), (5, 1), (4, 3)])
def test_no_count_leaks_round_the_edge_of_the_grid(columns, rows):
    grid = grid_of(columns, rows)
    counts = grid.count_near(grid.everything)
    assert list(grid.unpack(grid.everything)) == list(grid.neighbours)
    for tile, around in grid.neighbours.items():
        assert grid.field(counts, tile) == 1 + len(around)


@pytest.mark.parametrize("size", ["expert", "hard", "beginner", "7x7/20", "2x20/9", "20x1/4"])
def test_it_gets_stuck_where_the_solver_does_and_makes_the_same_guess(size):
    level = Level.parse(size)
    series, neighbours = Series(level, Rules.CLASSIC, 0), neighbourhoods(level.columns, level.rows)
    guesses = 0
    for game in range(15):
        tile, field = series.first, PackedField(level, series.deal(game, series.first))
        solver, sweeper = Solver(level.columns, level.rows, level.total), Sweeper(level)
        while tile not in field.mines:
            field.dig(sweeper, tile)
            solver.learn(tile, len(field.mines.intersection(neighbours[tile])))
            dig_while_certain(solver, level, field.mines)
            if not sweeper.unsettled:
                assert not solver.odds().risks()
                break
            assert sweeper.stuck_game().risks == solver.odds().risks()
            tile, guesses = sweeper.guess(TACTICS), guesses + 1
            assert tile == solver.guess().position
    assert guesses
