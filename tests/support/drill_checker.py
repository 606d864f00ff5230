"""Checks a drill by trying layouts. It shares no code with the coach or the dealer."""

from itertools import combinations

from bot.board import Tile
from tests.support.coach_positions import proved
from tests.support.lost_games import exact_risks


def check_drill(board, name, subtracts):
    flags, risks = frozenset(board.find(Tile.FLAG)), exact_risks(board, board.total.count)
    assert all(risks[flag] == 1 for flag in flags) and 0 in risks.values()
    needs = {
        at: tile.number - len(flags.intersection(board.neighbours(at)))
        for at, tile in board.tiles()
        if tile.number is not None and any(board[it] is Tile.COVERED for it in board.neighbours(at))
    }

    def frees(numbers):
        return bool(proved(board, numbers, mines=flags)[0])

    def settling(*wanted):
        groups = combinations(needs, len(wanted))
        fitting = (it for it in groups if sorted(map(needs.get, it)) == list(wanted))
        return [it for it in fitting if any(proved(board, it, mines=flags))]

    if name == "simple count":
        assert any(frees([at]) for at in needs)
        return
    assert not any(any(proved(board, [at], mines=flags)) for at in needs), "a count does"
    one_ones, one_twos = settling(1, 1), settling(1, 2)
    assert name == "1-1" or not one_ones, "a 1-1 does"
    if name in ("case analysis", "mine count"):
        assert not one_twos, "a 1-2 does"
        by_numbers = proved(board, list(needs), mines=flags)
        assert by_numbers[0] if name == "case analysis" else not any(by_numbers)
        return
    wanted = [int(digit) for digit in name.split("-")]
    lines = (
        [(column + right * step, row + down * step) for step in range(len(wanted))]
        for column, row in needs
        for right, down in ((1, 0), (0, 1))
    )
    runs = [
        line
        for line in lines
        if [*map(needs.get, line)] == wanted and all({*pair} <= {*line} for pair in one_twos)
    ]
    assert any(
        frees(numbers) and any(needs[at] != board[at].number for at in numbers) == subtracts
        for numbers in {"1-1": one_ones, "1-2": one_twos}.get(name, runs)
    )
