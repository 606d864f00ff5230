"""Seeded games that a careless player loses, and a judge that shares no code with the coach."""

import random
from collections import Counter
from fractions import Fraction
from math import comb
from typing import NamedTuple

from bot.board import Board, Level, neighbourhoods
from tests.support.coach_positions import layouts

SMALL_LEVELS = Level(10, 8, 10), Level(9, 9, 10), Level(7, 7, 11), Level(6, 6, 9)


class LostGame(NamedTuple):
    level: Level
    before: Board
    fatal: tuple[int, int]
    mines: frozenset

    def showing(self, mines):
        lines = [list(line) for line in self.before.lines]
        for column, row in mines:
            lines[row][column] = "*"
        return Board(tuple(map("".join, lines)))


def exact_risks(board, total):
    """Lists every layout beside the numbers, and weighs it by the ways to lay the other mines."""
    numbers = [at for at, tile in board.tiles() if tile.number is not None]
    found, beside = layouts(board, numbers)
    others = [at for at, tile in board.tiles() if tile.number is None and at not in beside]
    mined, ways = Counter(), 0
    for layout in found:
        if 0 <= (left := total - len(layout)) <= len(others):
            ways += (weight := comb(len(others), left))
            mined.update(dict.fromkeys(layout, weight))
            mined["other"] += Fraction(weight * left, len(others) or 1)
    risks = {at: Fraction(mined[at], ways) for at in beside}
    return risks | dict.fromkeys(others, mined["other"] / ways)


def lost_games(count, levels=SMALL_LEVELS):
    seed = 0
    while count:
        if game := _play(levels[seed % len(levels)], random.Random(seed)):
            yield game
            count -= 1
        seed += 1


def _play(level, chance):
    around = neighbourhoods(level.columns, level.rows)
    first = chance.choice(list(around))
    mines = frozenset(
        chance.sample([at for at in around if at not in (first, *around[first])], level.mines)
    )
    slips, opened, waiting = chance.choice([0, 0, 0.3]), {}, [first]
    while True:
        while waiting:
            if (tile := waiting.pop()) not in opened:
                opened[tile] = len(mines.intersection(around[tile]))
                waiting += () if opened[tile] else around[tile]
        if len(opened) + level.mines == len(around):
            return None
        board = Board(
            tuple(
                "".join(str(opened.get((x, y), "#") or ".") for x in range(level.columns))
                for y in range(level.rows)
            )
        )
        risks = exact_risks(board, level.mines)
        by_risk = sorted(risks, key=lambda at: (risks[at], at))
        if chance.random() < slips:
            waiting = [chance.choice(by_risk)]
        elif not (waiting := [at for at in by_risk if not risks[at]]):
            waiting = [chance.choice([by_risk[0], chance.choice(by_risk)])]
        if waiting[0] in mines:
            return LostGame(level, board, waiting[0], mines)


def _is_never_settled(game, risks):
    """Whether the tiles that stand or fall with the fatal one can swap, unseen by any number."""
    board = game.before
    found, beside = layouts(board, [at for at, tile in board.tiles() if tile.number is not None])
    room = len(risks) - len(beside)
    found = [it for it in found if 0 <= game.level.mines - len(it) <= room]
    tied = {at for at in beside if len({(at in it) == (game.fatal in it) for it in found}) == 1}
    mined, free = tied & game.mines, tied - game.mines
    onlookers = [
        set(board.neighbours(at))
        for at, _ in board.tiles()
        if at not in tied and risks.get(at) != 1
    ]
    return len(mined) == len(free) > 0 and all(
        len(it & mined) == len(it & free) for it in onlookers
    )


def verdict_on(dig, risks, best_guess):
    """Its `fatal` tile need not be a mine. The solver names the best guess, but not its risk."""
    risk = risks[dig.fatal]
    if risk in (0, 1):
        return "mistake" if risk else "safe"
    if 0 in risks.values():
        return "good guess" if _is_never_settled(dig, risks) else "needless guess"
    return "poor guess" if risk - risks[tuple(best_guess)] > Fraction(5, 100) else "good guess"


def assert_agrees(review, game):
    """Judges a review's JSON."""
    risks = exact_risks(game.before, game.level.mines)
    risk, safe = risks[game.fatal], sorted(at for at in risks if not risks[at])
    verdict = verdict_on(game, risks, review["guess"]).replace("good guess", "bad luck")
    assert (review["verdict"], tuple(review["tile"])) == (verdict, game.fatal), game
    assert abs(review["probability"] - risk) < 1e-9
    assert list(map(tuple, review["safe"])) == safe
