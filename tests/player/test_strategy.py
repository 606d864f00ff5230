"""A user's strategy, playing through the screen and the mouse."""

from functools import partial

import pytest

from bot import StrategyError, analyse
from bot.board import GOOGLE_LEVELS, Button, State, Tile
from bot.errors import InputError
from bot.player.events import Result
from bot.player.session import Options, Session
from bot.player.strategy_loop import StrategyLoop
from bot.practice.rules.strategy import ask
from tests.support.planner_table import setup_for
from tests.support.watched import Watched

EASY = GOOGLE_LEVELS["easy"]


def play(desktop, strategy):
    return Session(desktop, Options(strategy=partial(ask, strategy))).play_game()


def test_it_makes_every_move_sees_only_true_boards_and_no_move_counts_as_safe():
    desktop, named = Watched(EASY, seed=2), []

    def strategy(board, mines):
        assert (board.lines, board.total.count, mines) == (desktop.game.board().lines, 10, 10)
        tiles = sorted(analyse(board, mines).safe) if named else [(5, 4)]  # Under the tutorial.
        named.extend(tiles)
        return tiles

    finished = play(desktop, strategy)
    assert (finished.result, desktop.game.state) == (Result.WON, State.WON)
    assert set(desktop.clicks) <= {(desktop.grid.centre(tile), Button.DIG) for tile in named}
    assert finished.guesses == finished.clicks == len(desktop.clicks)


def test_no_click_follows_the_one_that_loses():
    desktop = Watched(EASY, seed=2)
    finished = play(desktop, lambda board, _: board.find(Tile.COVERED))
    assert (finished.result, finished.misjudged) == (Result.LOST, False)
    assert desktop.clicks[-1][0] == desktop.grid.centre(desktop.game.fatal)


@pytest.mark.parametrize("strategy", [lambda *_: 1 / 0, lambda *_: "A1", lambda *_: (99, 0)])
def test_one_that_fails_gets_an_error_and_no_click(strategy):
    desktop = Watched(EASY)
    with pytest.raises(StrategyError, match="The strategy failed"):
        play(desktop, strategy)
    assert not desktop.clicks


def test_it_needs_a_mine_total():
    with pytest.raises(InputError, match="--mines"):
        StrategyLoop(setup_for("###\n###", total=None), lambda *_: [(0, 0)])
