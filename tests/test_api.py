"""The public API, as its manual gives it."""

import io
import os
import random
import re
import runpy
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import repeat
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import bot
from bot.solver import Rule
from tests.support.libraries import require_library
from tests.support.outside import SHARED, needs_shared

ROOT = Path(__file__).resolve().parents[1]
MANUAL = (ROOT / "docs/api.md").read_text(encoding="utf-8")
SCREENSHOT = ROOT / "fixtures/screenshots/medium.png"


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def as_the_solver(board, mines):
    analysis = bot.analyse(board, mines)
    return min(analysis.safe, default=analysis.guess)


@pytest.mark.parametrize(
    ("index", "library", "printed"),
    [
        (0, "numpy", "games=50, won=4"),
        (1, "numpy", r"model won [789]\d%, and lost games \(\d.*\n.*solver won"),
        (2, "numpy", r"^\w.*\.\n\[\("),
        (4, "gymnasium", r"^-?1\.0"),
    ],
)
def test_the_manuals_examples_run(index, library, printed, tmp_path, monkeypatch, capsys):
    require_library(library)
    monkeypatch.chdir(ROOT)
    (tmp_path / "example.py").write_text(blocks("python")[index])
    runpy.run_path(str(tmp_path / "example.py"), run_name="__main__")
    assert re.search(printed, capsys.readouterr().out)


def test_the_manuals_race_prints_what_it_shows(tmp_path):
    (tmp_path / "safest.py").write_text(blocks("python")[0])
    command = [sys.executable, "-m", "bot", *blocks("sh")[0].split()[1:]]
    settings = os.environ | {"PYTHONPATH": str(ROOT)}
    shown = subprocess.check_output(command, cwd=tmp_path, env=settings, text=True)
    assert shown.partition("Time")[0] == blocks("text")[0].partition("Time")[0]


def test_the_manual_has_every_name_and_every_rule():
    assert all(getattr(bot, name) and f"`{name}" in MANUAL for name in bot.__all__)
    assert all(f"| `{rule.value}` |" in MANUAL for rule in Rule)


def test_the_explanation_proves_what_the_analysis_does():
    board = bot.read_image(SCREENSHOT)
    steps, analysis = bot.explain(board), bot.analyse(board)
    assert {tile for step in steps for tile in step.safe} == analysis.safe
    mines, flags = {tile for step in steps for tile in step.mines}, {*board.find(bot.Tile.FLAG)}
    assert mines - flags == analysis.mines - flags
    assert all(step.text for step in steps)


def test_an_image_in_memory_reads_as_its_file_does():
    with Image.open(SCREENSHOT) as image:
        sources = image, np.asarray(image.convert("RGB")), io.BytesIO(SCREENSHOT.read_bytes())
        assert {*map(bot.read_image, sources)} == {bot.read_image(SCREENSHOT)}
    with pytest.raises(bot.BadFileError):
        bot.read_image(None)


@needs_shared
@pytest.mark.parametrize("name", ["medium-won-water.png", "easy-lost-score-card.png"])
def test_a_finished_game_has_no_moves_and_no_odds(name):
    board = bot.read_image(SHARED / "screenshots" / name)
    assert board.state.value in name
    assert bot.explain(board) == []
    for analysis in bot.analyse(board), bot.analyse(board, board.total.count):
        assert (analysis.safe, analysis.mines, analysis.guess) == (set(), set(), None)
        assert np.isnan(analysis.to_array()).all()


def test_a_text_tells_whether_its_game_is_over():
    assert not bot.analyse(bot.Board.parse("Game: won\n..#\n...")).safe
    assert bot.analyse(bot.Board.parse("Game: playing\n..#\n...")).safe == {(2, 0)}


@pytest.mark.parametrize("text", [None, 5, b"##\n11", [[1, -1]], np.zeros((2, 2))])
def test_what_is_neither_text_nor_rows_is_bad_input(text):
    with pytest.raises(bot.InputError, match="Give a string"):
        bot.Board.parse(text)


def test_a_game_shows_no_mine_until_it_is_lost():
    game = bot.Game("expert", rules="classic", seed=2)
    assert (game.state, game.board.total.count) == (bot.State.FRESH, 99)
    while not game.state.is_over:
        assert not game.board.find(bot.Tile.MINE)
        with pytest.raises(bot.InputError, match="hidden until"):
            _ = game.mines
        game.dig(last := game.board.find(bot.Tile.COVERED)[0])
    assert (game.state, game.board.find(bot.Tile.MINE)) == (bot.State.LOST, [last])
    assert last in game.mines and len(game.mines) == 99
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
        {"jobs": 0},
        {"jobs": 2, "strategy": lambda board, mines: (0, 0)},
        {"executor": 2},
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
        (lambda: "a1", "'a1' is no tile", type(None)),
        (lambda: np.array(7), r"array\(7\) is no tile", type(None)),
        (set, "returned no tile", type(None)),
        (lambda: [(0, 0), None], "None is no tile", type(None)),
        (lambda: repeat((4, 4)), "open already", type(None)),
        (lambda: (1 / 0 for _ in "a"), "ZeroDivisionError", ZeroDivisionError),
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


@pytest.mark.parametrize("collect", [list, set, iter, np.array])
def test_several_tiles_win_the_same_games_as_one_at_a_time(collect):
    def several(board, mines):
        analysis = bot.analyse(board, mines)
        return collect(sorted(analysis.safe) or [analysis.guess])

    one_by_one = bot.simulate("5x5/5", 8, "classic", strategy=as_the_solver)
    assert bot.simulate("5x5/5", 8, "classic", strategy=several) == one_by_one
    assert 0 < len(one_by_one.lost) == 8 - one_by_one.won < 8


def test_tiles_after_the_end_of_a_game_are_not_dug():
    result = bot.simulate("expert", 2, strategy=lambda board, _: board.find(bot.Tile.COVERED))
    assert result.lost == (0, 1)


def test_threads_play_a_random_strategy_as_one_thread_does():
    def anywhere(board, mines):
        time.sleep(1e-4)  # Lets another thread run.
        return random.choice(board.find(bot.Tile.COVERED))

    run = partial(bot.simulate, "3x3/2", 60, "classic", strategy=anywhere)
    with ThreadPoolExecutor(4) as executor:
        assert run(executor=executor) == run()


def test_several_processes_and_a_dask_cluster_lose_the_same_games():
    run = partial(bot.simulate, "6x6/8", 50, "classic")
    assert run(jobs=2) == run()
    require_library("distributed")
    from distributed import Client

    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    local["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0"}  # Its status pages.
    with Client(n_workers=1, **local) as client:
        assert run(executor=client.get_executor()) == run()
