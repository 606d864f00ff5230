import random

import pytest

from bot.board import Board, Level, neighbourhoods
from bot.errors import InputError
from bot.practice.rules.dealing import Rules, deal
from bot.solver import Effort, Reason, Rule, Solver, analyse
from bot.solver.counting import count
from tests.support.brute_force import numbers_of, scattered, show, solver_for


def test_a_blank_makes_its_neighbours_safe_until_they_are_read():
    solver = Solver(3, 2, Level(3, 2, 1).total)
    solver.learn((0, 0), 0)
    assert solver.safe == {(1, 0), (0, 1), (1, 1)}
    solver.learn((1, 0), 1)
    assert solver.safe == {(0, 1), (1, 1)}


def test_each_deduction_is_returned_once_with_its_reason():
    solver = solver_for(Board.parse("1#1#"), None)
    mine, safe = solver.deduce()
    assert mine == (set(), {(1, 0)}, Reason(Rule.SINGLE, ((0, 0),)))
    assert safe == ({(3, 0)}, set(), Reason(Rule.SINGLE, ((2, 0),)))
    assert solver.deduce() == []


@pytest.mark.parametrize(
    ("text", "effort", "rule", "safe"),
    [
        ("####\n11##", Effort.OVERLAPS, Rule.SUBSET, {(2, 0), (2, 1)}),
        ("####\n#13#", Effort.OVERLAPS, Rule.OVERLAP, {(0, 0), (0, 1)}),
        (
            "#1###1#\n###3###",
            Effort.COUNTING,
            Rule.COUNTING,
            {(0, 0), (0, 1), (1, 1), (5, 1), (6, 0), (6, 1)},
        ),
    ],
)
def test_a_rule_needs_its_effort(text, effort, rule, safe):
    solver = solver_for(Board.parse(text), None)
    assert solver.deduce(Effort(effort - 1)) == []
    assert solver.deduce(effort)[0].reason.rule is rule
    assert solver.safe == safe


def test_a_costlier_rule_waits_while_a_cheaper_one_frees_a_tile():
    solver = solver_for(Board.parse("1#1###"), 1)
    assert {step.reason.rule for step in solver.deduce()} == {Rule.SINGLE}
    assert [step.safe for step in solver.deduce()] == [{(4, 0), (5, 0)}]


@pytest.mark.parametrize("seed", range(40))
def test_unread_numbers_never_mislead(seed):
    board, mines = scattered(seed, 9, 9, 18, 35)
    rng = random.Random(seed)
    solver = Solver(9, 9, Level(9, 9, len(mines)).total)
    for position, number in numbers_of(board).items():
        if rng.random() < 0.4:
            solver.learn_safe(position)
        else:
            solver.learn(position, number)
        solver.deduce(rng.choice(list(Effort)))
        assert solver.safe.isdisjoint(mines)
        assert solver.mines <= mines


@pytest.mark.parametrize("seed", range(12))
def test_reused_results_equal_a_fresh_analysis_after_every_move(seed):
    rng = random.Random(seed)
    neighbours = neighbourhoods(10, 8)
    mines = deal(Level(10, 8, 18), (0, 0), Rules.CLASSIC, rng)
    solver, opened, seen = Solver(10, 8, Level(10, 8, len(mines)).total), set(), []
    while free := sorted(neighbours.keys() - mines - opened):
        tile = rng.choice(sorted(solver.safe) or free)
        opened.add(tile)
        solver.learn(tile, len(mines.intersection(neighbours[tile])))
        while solver.deduce():
            pass
        board = show(10, 8, mines, opened)
        seen.append((board, set(solver.safe), set(solver.mines), solver.odds().risks()))
    for board, safe, proved, risks in seen:
        count.cache_clear()
        fresh = analyse(board, len(mines))
        assert (fresh.safe, fresh.mines) == (safe, proved)
        assert {(x, y): fresh.probability[y][x] for x, y in risks} == risks


def test_a_guess_states_its_risk():
    guess = solver_for(Board.parse("1#\n##"), 1).guess()
    assert (guess.risk, guess.exact) == (1 / 3, True)


def test_a_guess_without_a_total_is_marked():
    assert not solver_for(Board.parse("1####\n#####\n#####"), None).guess().exact


def test_a_safe_tile_beats_any_guess():
    assert solver_for(Board.parse("1#1###"), 2).guess() == ((3, 0), 0, True)


def test_a_cleared_board_cannot_be_guessed_on():
    with pytest.raises(InputError, match="No tile is left"):
        solver_for(Board.parse("1#"), 1).guess()


def test_a_tile_off_the_board_is_refused():
    with pytest.raises(InputError, match=r"\[3, 0\] is off the board"):
        Solver(3, 3, None).learn((3, 0), 1)
