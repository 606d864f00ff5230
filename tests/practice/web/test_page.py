"""The page in Chromium, beside the game in memory."""

import os
import subprocess
import time

import mss
import numpy as np
import pytest

from benchmarks.browser import chromium
from benchmarks.refereed_server import RefereedServer
from benchmarks.screen import xvfb
from bot.board import Button, State
from bot.desktop.system import strokes
from bot.practice.desktop import PracticeDesktop
from calibration.pixels import to_rgb
from tests.support.live import require
from tests.support.practice_moves import EASY, MEDIUM, look, safe_tiles

X_BUTTONS = {Button.DIG: 1, Button.FLAG: 3}
R_KEYCODE = 27


class Twins:
    """Gives the page and the desktop in memory the same input."""

    def __init__(self, display):
        self.display = display
        self.memory = PracticeDesktop(MEDIUM, seed=3, origin=(30, 20))

    def xdotool(self, *words):
        environment = {**os.environ, "DISPLAY": self.display}
        subprocess.run(["xdotool", *map(str, words)], env=environment, check=True)

    def click_at(self, point, button=Button.DIG):
        self.memory.click(point, button)
        moves = [
            ("mousedown" if down else "mouseup", X_BUTTONS[it]) for it, down in strokes(button)
        ]
        self.xdotool("mousemove", *point, *(word for move in moves for word in move))

    def click(self, tile, button=Button.DIG):
        self.click_at(self.memory.grid.centre(tile), button)

    def restart(self):
        self.memory.press_key("r")
        self.xdotool("key", "r")

    def come_to_look_alike(self):
        self.memory.sleep(2)
        expected, deadline = to_rgb(look(self.memory)), time.monotonic() + 20
        with mss.MSS(display=self.display) as screen:
            while time.monotonic() < deadline:
                seen = np.array(screen.grab(self.memory.window._asdict()))[..., 2::-1]
                if (np.abs(seen - expected).max(axis=2) > 40).mean() < 0.01:
                    return True
                time.sleep(0.1)
        return False


@pytest.fixture(scope="module")
def display():
    require("Xvfb", "chromium", "xdotool", "xrandr")
    with xvfb((800, 600), split_at=500) as name:
        yield name


def test_a_split_screen_has_two_monitors(display):
    with mss.MSS(display=display) as screen:
        places = [(monitor["left"], monitor["width"]) for monitor in screen.monitors[1:]]
    assert places == [(0, 500), (500, 300)]


def test_the_page_looks_and_plays_like_the_game_in_memory(display):
    twins = Twins(display)
    with (
        RefereedServer(MEDIUM, seed=3) as server,
        chromium(display, server.url(offset=(10, 10), tell=True), position=(20, 10)),
    ):
        server.referee.wait_until_ready()
        twins.click_at((70, 50))
        twins.click_at((90, 78))
        game = twins.memory.game
        assert game.level == EASY

        twins.click((5, 4))
        told = server.referee.opened.get(timeout=20)
        assert told == {at: tile.number for at, tile in game.board().tiles() if at in told}
        assert len(told) == 70 - len(safe_tiles(game))

        for mine in game.mines:
            twins.click(mine, Button.FLAG)
        assert twins.come_to_look_alike()
        for tile in [at for at, tile in game.board().tiles() if tile.number]:
            twins.click(tile, Button.CHORD)
        while game.state is State.PLAYING:
            twins.click(safe_tiles(game)[0])

        twins.restart()
        twins.click((0, 0))
        twins.click(min(twins.memory.game.mines))
        won, lost = server.referee.wait_for_reports(2)
    assert won.won and won.mines == game.mines
    assert (lost.fatal, lost.clicks) == (twins.memory.game.fatal, 2)


def test_the_r_key_restarts_in_a_cyrillic_layout(display):
    require("setxkbmap")
    twins = Twins(display)
    with (
        RefereedServer(MEDIUM) as server,
        chromium(display, server.url(offset=(10, 10), tell=True)),
    ):
        server.referee.wait_until_ready()
        twins.xdotool("mousemove", 200, 200, "click", 1)
        server.referee.opened.get(timeout=20)
        assert not server.referee.shows_a_board(0)
        subprocess.run(["setxkbmap", "-display", display, "ru"], check=True)
        try:
            twins.xdotool("key", R_KEYCODE)
            server.referee.wait_until_ready(10)
        finally:
            subprocess.run(["setxkbmap", "-display", display, "us"], check=True)
