"""Shows true layouts to the coach in every way, and checks all that it calls certain.

`python -m tests.support.certainty FIRST LAST` tries those seeds.
"""

import json
import random
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import typer
from typer.testing import CliRunner

import bot
from bot.board import GOOGLE_LEVELS, LEVELS, Tile
from bot.cli.hint import hint
from bot.cli.read import read
from bot.cli.replay import replay
from bot.cli.review import review
from bot.practice.rules.dealing import Rules, deal
from bot.practice.rules.game import Minefield
from bot.solver.totals import total_for
from tests.support.classic.painter import SKINS, paint
from tests.support.pictures import picture

FEW_LEFT = 12  # Tiles to open. While there are more, a lucky guess keeps the game going.
DISPLAYS = {
    "true": lambda left: left,
    "no minus": abs,
    "stops at 0": lambda left: max(0, left),
    "none": lambda _: None,
}

_app = typer.Typer()
for _command in (hint, read, replay, review):
    _app.command()(_command)


def run(*arguments, typed=None):
    return CliRunner().invoke(_app, list(map(str, arguments)), typed, catch_exceptions=False).stdout


def stuck_game(level, rng):
    """Played until the numbers alone prove nothing, late enough for the total to matter."""
    while True:
        game = Minefield(level, lambda first: deal(level, first, Rules.MODERN, rng))
        to_dig = [(level.columns // 2, level.rows // 2)]
        while to_dig and not game.state.is_over:
            for tile in to_dig:
                game.dig(tile)
            board = replace(game.board(), custom=True)
            free = sorted(set(board.find(Tile.COVERED)) - game.mines)
            to_dig = bot.analyse(board).safe or (
                rng.sample(free, 1) if len(free) > FEW_LEFT else []
            )
        if not game.state.is_over:
            return game


def check(seed, folder, *, names=tuple(LEVELS)):
    """Raises AssertionError for a false certainty. Returns what kind of case it was."""
    rng = random.Random(seed)
    name, display = rng.choice(names), rng.choice(list(DISPLAYS))
    level = replace(LEVELS[name], mines=LEVELS[name].mines + rng.choice([-2, -1, 0, 1, 1, 2, 3]))
    game = stuck_game(level, rng)
    covered = game.board().find(Tile.COVERED)
    flags = min(len(covered), rng.choice([0, level.mines - 1, level.mines + 1, level.mines + 2]))
    for tile in sorted(covered, key=lambda at: (at not in game.mines, rng.random()))[:flags]:
        game.flag(tile)
    board, counter = game.board(), DISPLAYS[display](level.mines - flags)

    if name in GOOGLE_LEVELS:
        image, field = picture(board, level)
        if counter is None:
            middle = field.left + field.width // 2
            image.paste("#4A752C", (middle - 100, field.top - 60, middle + 100, field.top))
    else:
        skin = replace(SKINS[rng.choice(["small", "boxed", "dark"])], panel=counter is not None)
        image = paint(board.lines, skin, counter)
    image.save(shot := Path(folder) / "shot.png")
    text = f"{board}\n" + ("" if counter is None else f"Mines left: {counter}")

    direct = run("hint", shot, "--json")
    assert run("hint", "-", "--json", typed=run("read", shot)) == direct
    assert run("hint", "-", "--json", typed=run("read", shot, "--json")) == direct
    printed = [direct, run("hint", "-", "--json", typed=text), run("replay", folder, "--json")]
    answers = [json.loads(answer) for answer in printed]
    for seen in (bot.Board.parse(text), bot.read_image(shot)):
        answers.append(vars(bot.analyse(seen)))
        total = total_for(seen)
        assert not (total and total.is_certain) or total.count == level.mines
    for answer in answers:
        assert game.mines.isdisjoint(map(tuple, answer["safe"]))
        assert game.mines.issuperset(map(tuple, answer["mines"]))

    if answers[0]["total"] is None or not answers[0]["total_assumed"]:
        return "proved total" if answers[0]["total"] else "no total"
    trusting = bot.analyse(board, answers[0]["total"])
    misleads = trusting.safe & game.mines or trusting.mines - game.mines
    return "misleading assumption" if misleads else "harmless assumption"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        seeds = range(int(sys.argv[1]), int(sys.argv[2]) + 1)
        print(dict(Counter(check(seed, scratch) for seed in seeds)))
