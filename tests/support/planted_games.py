"""Seeded games with errors planted in them, and a check of their review by exact odds."""

import random
from typing import NamedTuple

from bot.board import Level, neighbourhoods
from tests.support.brute_force import show
from tests.support.lost_games import SMALL_LEVELS, LostGame, exact_risks, verdict_on

SLIPS, SLIPS_WHEN_STUCK, LUCK = 0.2, 0.5, 0.5


class PlantedGame(NamedTuple):
    level: Level
    mines: frozenset
    clicks: list

    @property
    def result(self):
        return "lost" if self.clicks[-1] in self.mines else "won"

    def after(self, clicks):
        around = neighbourhoods(self.level.columns, self.level.rows)
        opened, waiting = set(), [at for at in clicks if at not in self.mines]
        while waiting:
            if (tile := waiting.pop()) not in opened:
                opened.add(tile)
                waiting += around[tile] if self.mines.isdisjoint(around[tile]) else ()
        return show(self.level.columns, self.level.rows, self.mines, opened)

    def positions(self):
        """The fresh board, and the board after each click. The last shows a fatal mine."""
        boards = [self.after(self.clicks[:count]) for count in range(len(self.clicks) + 1)]
        last = LostGame(self.level, boards[-1], None, self.mines)
        return [*boards[:-1], last.showing(self.mines & {self.clicks[-1]})]

    def write(self, folder, start=0):
        """As `watch --record` does."""
        boards = self.positions()
        states = ["fresh", *["playing"] * (len(boards) - 2), self.result]
        for number, (board, state) in enumerate(zip(boards, states, strict=True), start):
            text = f"{board}\nMines: {self.level.mines}\nGame: {state}\n"
            (folder / f"{number:06}.board.txt").write_text(text)


def planted_game(seed, levels=SMALL_LEVELS):
    """The player digs the safest tile, but now and then any tile, and often has luck."""
    level, chance = levels[seed % len(levels)], random.Random(seed)
    around = neighbourhoods(level.columns, level.rows)
    first = chance.choice(list(around))
    room = [at for at in around if at not in (first, *around[first])]
    game = PlantedGame(level, frozenset(chance.sample(room, level.mines)), [first])
    while game.result == "won":
        risks = exact_risks(game.after(game.clicks), level.mines)
        if len(risks) == level.mines:
            break
        tiles = sorted(risks)
        chance.shuffle(tiles)
        if chance.random() > (SLIPS if 0 in risks.values() else SLIPS_WHEN_STUCK):
            tiles.sort(key=risks.get)
        elif chance.random() < LUCK:
            tiles = [at for at in tiles if at not in game.mines]
        game.clicks.append(tiles[0])
    return game


def check_review(judged, game, *, clicks_were_seen=False):
    """Every verdict must be that of the exact odds, and the moves must replay the game.

    Pictures do not show which tile began a flood, so there any order that replays it will do.
    """
    tiles = [move.tile for move in judged.moves]
    assert judged.result == game.result
    reached = [game.after(tiles[:count]) for count in range(len(tiles) + 1)]
    played = [game.after(game.clicks[:count]) for count in range(len(game.clicks) + 1)]
    assert set(played) <= set(reached) and (tiles == game.clicks or not clicks_were_seen)
    for click, before, after in zip(game.clicks, played, played[1:], strict=False):
        if click in game.mines or after[click].number:
            assert tiles[reached.index(before)] == click
    for move, before in zip(judged.moves, reached, strict=False):
        assert before[move.tile].number is None
        dig = LostGame(game.level, before, move.tile, game.mines)
        expected = verdict_on(dig, exact_risks(before, game.level.mines), move.best_guess)
        assert move.verdict.value == expected, (dig, move.verdict)
