import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from queue import SimpleQueue
from threading import Thread
from types import SimpleNamespace

import pytest

from benchmarks.browser import chromium
from benchmarks.refereed_server import RefereedServer
from benchmarks.screen import xvfb
from bot.board import LEVELS
from bot.practice.paint.painter import grid_at
from bot.study.folder_games import games_in
from bot.study.history import History
from tests.support.live import require
from tests.support.running import bot, json_lines, xdotool

EASY, ORIGIN, FIRST = LEVELS["easy"], (40, 30), (5, 4)
GRID = grid_at(EASY, 1, ORIGIN)
PATIENCE = 40

# Prints every pointer and key event on the display, whoever sends it and whichever window gets it.
EVENT_LOG = """
import os, struct
os.environ.setdefault("XAUTHORITY", os.devnull)
from Xlib import X, display
from Xlib.ext import record

keys, stream = display.Display(), display.Display()
NAMES = {X.MotionNotify: "move", X.ButtonPress: "down", X.ButtonRelease: "up"}

def log(reply):
    if reply.category == record.StartOfData:
        print("listening")
        return
    for kind, code, x, y in struct.iter_unpack("=BB18xhh8x", reply.data):
        if kind == X.KeyPress:
            print("key", repr(chr(keys.keycode_to_keysym(code, 0))))
        elif kind in NAMES:
            print(NAMES[kind], x, y)

wanted = dict.fromkeys(("core_requests", "core_replies", "delivered_events", "errors"), (0, 0))
wanted |= dict.fromkeys(("ext_requests", "ext_replies"), (0, 0, 0, 0))
wanted |= dict.fromkeys(("client_started", "client_died"), False)
wanted["device_events"] = X.KeyPress, X.MotionNotify
stream.record_enable_context(stream.record_create_context(0, [record.AllClients], [wanted]), log)
"""


@contextmanager
def python(display, *arguments):
    """Run Python on the display. Gives a function that returns its lines up to a match."""
    environment = {**os.environ, "DISPLAY": display}
    command, lines = [sys.executable, "-u", *arguments], SimpleQueue()

    def read_until(pattern):
        read = [lines.get(timeout=PATIENCE)]
        while not re.search(pattern, read[-1]):
            read.append(lines.get(timeout=PATIENCE))
        return read

    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        reader = Thread(target=lambda: [lines.put(line.strip()) for line in process.stdout])
        reader.start()
        try:
            yield read_until
        finally:
            process.kill()
            reader.join()


def tiles_in(line):
    return [(int(column), int(row)) for column, row in re.findall(r"\[(\d+),(\d+)\]", line)]


@pytest.fixture(scope="module")
def page():
    require("Xvfb", "chromium", "xdotool")
    with (
        xvfb((800, 600)) as display,
        RefereedServer(EASY, seed=1, no_guess=True) as server,
        chromium(display, server.url(offset=ORIGIN), size=(800, 600)),
    ):
        server.referee.wait_until_ready()
        yield SimpleNamespace(display=display, referee=server.referee)


@contextmanager
def all_events(display):
    """Gives a list, which afterwards holds every event that the display had."""
    with python(display, "-c", EVENT_LOG) as logged:
        logged("listening")
        yield (events := [])
        xdotool(display, "key", "z")
        events += logged("key 'z'")[:-1]


def event(kind, tile):
    return "{} {} {}".format(kind, *GRID.centre(tuple(tile)))


def test_watch_follows_a_game_in_chromium_and_sends_no_event(page, tmp_path):
    display, sent = page.display, []

    def dig(tile):
        xdotool(display, "mousemove", *GRID.centre(tile), "click", 1)
        sent.extend(event(kind, tile) for kind in ("move", "down", "up"))

    with (
        all_events(display) as events,
        python(
            display, "-m", "bot", "watch", "--reveal", "all", "--record", tmp_path / "game"
        ) as said,
    ):
        said("Nothing is open yet")
        dig(FIRST)
        safe = tiles_in(said("^Safe:")[-1])
        dig(safe[0])
        still_safe = tiles_in(said("^Safe:")[-1])
        mines = tiles_in(said("^Mines:")[-1])
        (hinted,) = json_lines(bot("hint", "--json", DISPLAY=display))
        dig(mines[0])
        verdict, instead, summary = (said(it)[-1] for it in ("^A ", "was safe", "^This game"))
        (reviewed,) = json_lines(bot("review", "--json", DISPLAY=display))
        xdotool(display, "key", "r")
        said("Nothing is open yet")

    (report,) = page.referee.reports
    assert (report.fatal, report.clicks) == (mines[0], 3)
    assert safe[0] not in still_safe and list(map(tuple, hinted["safe"])) == still_safe
    assert report.mines.isdisjoint(safe + still_safe) and report.mines.issuperset(mines)
    assert verdict.startswith("A mistake") and tiles_in(verdict) == mines[:1]
    assert tiles_in(instead)[0] in still_safe and "1 needless guess" in summary
    assert reviewed["safe"] and report.mines.isdisjoint(map(tuple, reviewed["safe"]))
    assert events == [*sent, "key 'r'"]
    (recorded,) = games_in(tmp_path / "game", None, pytest.fail)
    assert [move.verdict.value for move in recorded.moves] == ["good guess", "safe", "mistake"]
    assert History().progress().missed.total() == History().progress().games == 1


def test_point_moves_the_pointer_to_the_tile_and_never_clicks(page):
    display = page.display
    with python(display, "-m", "bot", "watch", "--json", "--point") as said:
        assert json.loads(said("fresh")[-1])["guess"] == list(FIRST)
        xdotool(display, "mousemove", *GRID.centre(FIRST), "click", 1)
        move = json.loads(said("playing")[-1])["steps"]
    safe = next(step["safe"] for step in move if step["safe"])
    xdotool(display, "mousemove", 5, 5)
    with all_events(display) as events:
        assert bot("hint", "--point", DISPLAY=display).returncode == 0
    assert set(events) == {event("move", safe[0])}
