"""Tells what the X server was sent, which no window and no page can be late to report."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from queue import SimpleQueue
from threading import Thread

from tests.support.running import xdotool

PATIENCE = 40
_PLACE_OF_Z = 52  # A key that does nothing in the game, to end the log.

# Prints every pointer and key event on the display, whoever sends it and whichever window gets it.
EVENT_LOG = """
import os, struct
os.environ.setdefault("XAUTHORITY", os.devnull)
from Xlib import X, display
from Xlib.ext import record

stream = display.Display()
NAMES = {X.MotionNotify: "move", X.ButtonPress: "down", X.ButtonRelease: "up"}

def log(reply):
    if reply.category == record.StartOfData:
        print("listening")
        return
    for kind, code, x, y in struct.iter_unpack("=BB18xhh8x", reply.data):
        if kind == X.KeyPress:
            print("key", code)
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


@contextmanager
def all_events(display):
    """Gives a list, which afterwards holds every event that the display had."""
    with python(display, "-c", EVENT_LOG) as logged:
        logged("listening")
        yield (events := [])
        xdotool(display, "key", _PLACE_OF_Z)
        events += logged(f"key {_PLACE_OF_Z}")[:-1]
