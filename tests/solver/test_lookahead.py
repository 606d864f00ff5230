import subprocess
import sys
from pathlib import Path

import pytest

from bot.board import Board
from bot.solver.guessing import best_by_lookahead
from bot.solver.lookahead import table
from bot.solver.lookahead.future_fifty_fifties import fifty_fifties_avoided
from bot.solver.lookahead.outcomes import first_digs
from tests.support.brute_force import layouts, scattered, stuck_game_of, wins_by_first_dig


def test_among_equal_risks_a_corner_is_best():
    stuck = stuck_game_of(Board(("#" * 30,) * 16), 99)
    assert best_by_lookahead(stuck) == (0, 0)


def test_a_tile_that_can_tell_nothing_is_passed_over_though_safest():
    board = Board.parse("""
        #22##
        #4###
        #3###
    """)
    stuck = stuck_game_of(board, 6)
    assert min(stuck.unsettled, key=stuck.safest_first) == (0, 1)
    assert best_by_lookahead(stuck) not in (None, (0, 1))


def test_looking_ahead_wins_more_layouts_than_the_safest_tile():
    gain = 0
    for seed in range(120):
        board, _ = scattered(seed, 4, 3, 4, 3)
        if (stuck := stuck_game_of(board, 4)) and (tile := best_by_lookahead(stuck)):
            wins = wins_by_first_dig(board, 4)
            gain += wins[tile] - wins[min(stuck.unsettled, key=stuck.safest_first)]
    assert gain > 0


def test_with_no_budget_it_leaves_the_choice_to_others(monkeypatch):
    stuck = stuck_game_of(Board.parse("1###\n####\n####"), 3)
    assert best_by_lookahead(stuck)
    monkeypatch.setattr(table, "SHARED_LAYOUTS", 0)
    monkeypatch.setattr(table, "LAYOUT_BUDGET", 0)
    assert best_by_lookahead(stuck) is None


def test_the_chance_of_each_number_and_the_risks_after_it_are_those_of_brute_force():
    checked = 0
    for seed in range(40):
        board, _ = scattered(seed, 5, 3, 4, 2)
        if not (stuck := stuck_game_of(board, 4)):
            continue
        tiles, every = sorted(stuck.unsettled), layouts(board, 4)
        (whole,) = table.tables(stuck, tiles)
        outcomes, _ = first_digs(whole)
        expected = []
        for tile in tiles:
            free = [layout for layout in every if tile not in layout]
            shown = [len(layout.intersection(board.neighbours(tile))) for layout in free]
            for number in sorted(set(shown)):
                expected.append(
                    (tile, [it for it, n in zip(free, shown, strict=True) if n == number])
                )
        rows = zip(expected, outcomes.chance, outcomes.risks, strict=True)
        for (tile, left), chance, risks in rows:
            assert chance == pytest.approx(len(left) / len(every))
            for other in stuck.unsettled - {tile}:
                risk = sum(other in layout for layout in left) / len(left)
                assert risks[whole.column[other]] == pytest.approx(risk, abs=1e-6)
                checked += 1
    assert checked > 1000


def test_a_dig_in_a_fifty_fifty_is_credited_with_ending_it_and_a_dig_far_off_is_not():
    stuck = stuck_game_of(Board.parse("1###########\n1###########"), 2)
    (whole,) = table.tables(stuck, [(1, 0), (7, 0)])
    inside, far_off = fifty_fifties_avoided(whole)
    assert 1 <= inside < 1.1
    assert 0 <= far_off < 0.2


def test_numpy_is_loaded_only_for_the_first_guess():
    code = "import sys, bot.solver; sys.exit('numpy' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2]).returncode == 0
    )
