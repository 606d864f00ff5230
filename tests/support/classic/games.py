"""Paints whole games, click by click, and judges how each picture is read.

`python -m tests.support.classic.games FIRST LAST` tries those seeds in every skin.
"""

import random
import sys
from collections import Counter

from bot.board import LEVELS, State, Tile
from bot.looks.classic import Classic
from bot.practice.rules.dealing import Rules, deal
from bot.practice.rules.game import Minefield
from bot.vision.screenshot import Extent
from calibration.errors import NoBoardError
from calibration.pixels import from_image
from tests.support.classic.painter import SKINS, paint


def positions(level, seed):
    """A game before each click, and after the last. With an odd seed, the player flags."""
    rng = random.Random(seed)
    game = Minefield(level, lambda first: deal(level, first, Rules.GOOGLE, rng))
    yield game
    game.dig((rng.randrange(level.columns), rng.randrange(level.rows)))
    while not game.state.is_over:
        yield game
        tile = rng.choice(game.board().find(Tile.COVERED))
        while tile in game.mines:
            if seed % 2 and game[tile] is Tile.COVERED:
                game.flag(tile)
            tile = rng.choice(game.board().find(Tile.COVERED))
        game.dig(tile)
    yield game


def judge(game, skin, change=lambda image: image):
    board = game.board()
    image = paint(board.lines, skin, game.level.mines - len(board.find(Tile.FLAG)))
    try:
        shot = Classic().read_saved(from_image(change(image)), 1, Extent.ANY).shot
    except NoBoardError:
        return "refused"
    if (shot.board.columns, shot.board.rows) != (board.columns, board.rows):
        return "wrong size"
    if any(tile not in (board[at], Tile.UNKNOWN) for at, tile in shot.board.tiles()):
        return "wrong tile"
    if shot.board != board or shot.board.cut_edges:
        return "taken for a part" if shot.board.cut_edges else "unread tile"
    # With no counter, nothing shows a win while a mine touches no number.
    is_enclosed = any(set(game.neighbours[mine]) <= game.mines for mine in game.mines)
    may_hide_its_win = game.state is State.WON and is_enclosed and not skin.panel
    return "right" if shot.state is game.state or may_hide_its_win else "wrong state"


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]), int(sys.argv[2]) + 1)
    for name, skin in SKINS.items():
        levels = [(LEVELS["intermediate" if seed % 5 == 4 else "beginner"], seed) for seed in seeds]
        print(name, dict(Counter(judge(it, skin) for each in levels for it in positions(*each))))
