import os
import re
import subprocess
import sys
from contextlib import contextmanager
from queue import SimpleQueue
from threading import Thread

from benchmarks.browser import chromium
from benchmarks.screen import xvfb
from bot.board import LEVELS
from bot.practice.paint.painter import grid_at
from bot.practice.web.server import PracticeServer
from tests.live import require

EASY, ORIGIN, FIRST = LEVELS["easy"], (40, 30), (5, 4)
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


def test_watch_follows_a_game_in_chromium_and_sends_no_event():
    require("Xvfb", "chromium", "xdotool")
    with (
        xvfb((800, 600)) as display,
        PracticeServer(EASY, seed=1, no_guess=True) as server,
        chromium(display, server.url(offset=ORIGIN), size=(800, 600)),
        python(display, "-c", EVENT_LOG) as logged,
    ):
        server.referee.wait_until_ready()
        logged("listening")
        sent = []

        def xdotool(*arguments):
            subprocess.run(["xdotool", *arguments], env={**os.environ, "DISPLAY": display})

        def dig(tile):
            x, y = grid_at(EASY, 1, ORIGIN).centre(tile)
            xdotool("mousemove", str(x), str(y), "click", "1")
            sent.extend(f"{event} {x} {y}" for event in ("move", "down", "up"))

        with python(display, "-m", "bot", "watch") as said:
            said("Nothing is open yet")
            dig(FIRST)
            safe = tiles_in(said("^Safe:")[-1])
            dig(safe[0])
            still_safe = tiles_in(said("^Safe:")[-1])
            mines = tiles_in(said("^Mines:")[-1])
            with python(display, "-m", "bot", "hint") as hinted:
                assert tiles_in(hinted("^Safe:")[-1]) == still_safe
            dig(mines[0])
            verdict = said("This game is lost")[-1]
            xdotool("key", "r")
            said("Nothing is open yet")
        xdotool("key", "z")
        events = logged("key 'z'")

    (report,) = server.referee.reports
    assert (report.fatal, report.clicks) == (mines[0], 3)
    assert safe[0] not in still_safe
    assert report.mines.isdisjoint(safe + still_safe) and report.mines.issuperset(mines)
    assert "a safe move existed" in verdict and tiles_in(verdict) == still_safe
    assert events == [*sent, "key 'r'", "key 'z'"]
