"""`watch` in a terminal, on the game in memory."""

import os
import select
import signal
import subprocess
import sys

import pytest

from tests.support.running import PATIENCE, environment

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals of this kind")
termios = pytest.importorskip("termios")

WATCH = """
import time
from bot.board import LEVELS, Button
from bot.cli.coaching import show_session
from bot.coach.reveal import Reveal
from bot.coach.session import CoachSession
from bot.practice.desktop import PracticeDesktop

desktop = PracticeDesktop(LEVELS["hard"], seed=1, no_guess=True)
desktop.click(desktop.grid.centre((12, 10)), Button.DIG)
desktop.sleep(2)
desktop.sleep = lambda seconds, sleep=desktop.sleep: (sleep(seconds), time.sleep(seconds))
show_session(CoachSession(desktop, Reveal.NUDGE), wait=1, as_json=False)
"""


def test_space_reveals_one_level_more_and_the_terminal_is_left_as_it_was():
    ours, its = pty.openpty()
    settings = termios.tcgetattr(its)
    variables = environment(TERM="xterm", COLUMNS="60", LINES="24", NO_COLOR="1")

    def shown_until(word):
        shown = b""
        while word.encode() not in shown:
            assert select.select([ours], [], [], PATIENCE)[0], shown
            shown += os.read(ours, 65536)
        return shown.decode()

    streams = dict.fromkeys(("stdin", "stdout", "stderr"), its)
    with subprocess.Popen([sys.executable, "-c", WATCH], env=variables, **streams) as watch:
        try:
            nudge = shown_until("19 |")
            assert "There is a safe move" in nudge and "It takes" not in nudge
            os.write(ours, b"x ")
            assert "Dig [" not in shown_until("It takes")
            os.write(ours, b" ")
            shown_until("Dig [")
            watch.send_signal(signal.SIGINT)
            shown_until("KeyboardInterrupt")
        finally:
            watch.kill()
    assert termios.tcgetattr(its) == settings
    for end in (ours, its):
        os.close(end)
