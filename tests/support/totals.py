"""Plays games with a custom mine total on each level's grid, refereed.

`python -m tests.support.totals FIRST LAST` plays those seeds.
"""

import random
import sys
from collections import Counter

from bot.board import GOOGLE_LEVELS, Level, Tile
from bot.desktop.ports import Button
from bot.practice.desktop import PracticeDesktop
from tests.support.referee import play_refereed


def play_custom_total(seed):
    """Odd seeds take over a game in which the user has planted flags, right or wrong."""
    rng = random.Random(seed)
    usual = list(GOOGLE_LEVELS.values())[seed % 3]
    mines = usual.mines + rng.choice([-1, 1]) * rng.choice([1, 2, 3, usual.mines // 4])
    level = Level(usual.columns, usual.rows, mines)
    desktop = PracticeDesktop(level, seed=seed, scale=0.6)
    game = desktop.game
    if seed % 2:
        desktop.click(desktop.grid.centre((level.columns // 2, level.rows // 2)), Button.DIG)
        covered = game.board().find(Tile.COVERED)
        for tile in rng.sample(covered, rng.randint(1, 5)):
            desktop.click(desktop.grid.centre(tile), Button.FLAG)
        desktop.sleep(2)
        if game.state.is_over:
            return "won by the user's click"
    (finished,) = play_refereed(desktop)
    assert list(desktop.games) == [game], "the user's game was restarted"
    return finished.result.value, "after a guess" if finished.guesses else "by logic"


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]), int(sys.argv[2]) + 1)
    print(dict(Counter(map(play_custom_total, seeds))))
