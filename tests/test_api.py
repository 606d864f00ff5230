"""The public API, as its manual gives it."""

import io
import os
import random
import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import bot
from bot.solver import Rule

ROOT = Path(__file__).resolve().parents[1]
MANUAL = (ROOT / "docs/api.md").read_text(encoding="utf-8")
SCREENSHOT = ROOT / "fixtures/screenshots/medium.png"


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def as_the_solver(board, mines):
    analysis = bot.analyse(board, mines)
    return min(analysis.safe, default=analysis.guess)


@pytest.mark.parametrize(
    ("index", "printed"), [(0, r"^\[\("), (1, "games=50, won=4"), (2, "^(won|lost)\n")]
)
def test_the_manuals_examples_run(index, printed, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    (tmp_path / "example.py").write_text(blocks("python")[index])
    runpy.run_path(str(tmp_path / "example.py"), run_name="__main__")
    assert re.search(printed, capsys.readouterr().out)


def test_the_manuals_race_prints_what_it_shows(tmp_path):
    (tmp_path / "safest.py").write_text(blocks("python")[1])
    command = [sys.executable, "-m", "bot", *blocks("sh")[0].split()[1:]]
    settings = os.environ | {"PYTHONPATH": str(ROOT)}
    shown = subprocess.check_output(command, cwd=tmp_path, env=settings, text=True)
    assert shown.partition("Time")[0] == blocks("text")[0].partition("Time")[0]


def test_the_manual_has_every_name_and_every_rule():
    assert all(getattr(bot, name) and f"`{name}" in MANUAL for name in bot.__all__)
    assert all(f"| `{rule.value}` |" in MANUAL for rule in Rule)


def test_an_image_in_memory_reads_as_its_file_does():
    with Image.open(SCREENSHOT) as image:
        sources = image, np.asarray(image.convert("RGB")), io.BytesIO(SCREENSHOT.read_bytes())
        assert {*map(bot.read_image, sources)} == {bot.read_image(SCREENSHOT)}
    with pytest.raises(bot.BadFileError):
        bot.read_image(None)


def test_a_game_shows_no_mine_until_it_is_lost():
    game = bot.Game("expert", rules="classic", seed=2)
    assert (game.state, game.board.total.count) == (bot.State.FRESH, 99)
    while not game.state.is_over:
        assert not game.board.find(bot.Tile.MINE)
        game.dig(last := game.board.find(bot.Tile.COVERED)[0])
    assert (game.state, game.board.find(bot.Tile.MINE)) == (bot.State.LOST, [last])
    with pytest.raises(bot.InputError, match="lost already"):
        game.dig((29, 15))


def test_a_game_without_a_seed_can_be_played_again():
    game = bot.Game("expert")
    again = bot.Game("expert", seed=game.seed)
    game.dig((9, 9))
    again.dig(np.array([9, 9]))
    again.dig([9, 9])
    assert game.board == again.board
    assert len({bot.Game("expert").seed for _ in range(3)}) > 1


@pytest.mark.parametrize("position", [(9, 0), (0, -1), (1.0, 2), (1, 2, 3), "a1", 5, None])
def test_a_dig_that_names_no_tile_changes_nothing(position):
    game = bot.Game("beginner")
    with pytest.raises(bot.InputError, match=r"\(column, row\)"):
        game.dig(position)
    assert game.state is bot.State.FRESH


@pytest.mark.parametrize(
    "wrong",
    [
        {"level": "huge"},
        {"level": None},
        {"rules": "mine"},
        {"seed": 0.5},
        {"games": 0},
        {"games": "9"},
        {"strategy": "a:b"},
    ],
)
def test_a_senseless_argument_is_bad_input(wrong):
    with pytest.raises(bot.InputError, match="Give"):
        bot.simulate(**{"level": "easy"} | wrong)


def test_a_strategy_that_plays_as_the_solver_wins_the_same_games():
    def from_the_corner(board, mines):
        return (0, 0) if board[0, 0] is bot.Tile.COVERED else as_the_solver(board, mines)

    for seed in range(5):
        ours = bot.simulate("6x6/8", games=6, rules="classic", seed=seed)
        assert bot.simulate("6x6/8", 6, "classic", seed, from_the_corner) == ours


@pytest.mark.parametrize(
    ("fault", "words", "cause"),
    [
        (lambda: 1 / 0, r"ZeroDivisionError.*test_api\.py, line", ZeroDivisionError),
        (sys.exit, "SystemExit", SystemExit),
        (lambda: (4, 4), r"\(4, 4\) is open already", type(None)),
        (lambda: (4, 9), "off the board", type(None)),
        (lambda: None, "None is no tile", type(None)),
    ],
)
def test_a_failing_strategy_is_told_how_to_get_the_board_again(fault, words, cause):
    def strategy(board, mines):
        return (4, 4) if board[4, 4] is bot.Tile.COVERED else fault()

    with pytest.raises(bot.StrategyError, match=words) as caught:
        bot.simulate("beginner", seed=5, strategy=strategy)
    game = bot.Game("beginner", seed=5, number=0)
    game.dig((4, 4))
    assert "game 0 of seed 5 (9x9/10, google rules, opened at (4, 4))" in str(caught.value)
    assert str(caught.value).endswith(str(game.board))
    assert isinstance(caught.value.__cause__, cause)


def test_the_callers_random_numbers_are_left_as_they_were():
    before = random.getstate()
    bot.simulate("easy", 2, strategy=lambda board, _: random.choice(board.find(bot.Tile.COVERED)))
    assert random.getstate() == before
