"""How soon the overlay follows a move, and what `watch` costs while nothing changes.

Run `python -m benchmarks.coach`. A user who sees only the screen clicks the overlay's marks: on
Hard on the practice page, and on a board of Expert's size in Simon Tatham's Mines.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from threading import Thread
from typing import Annotated, Any

import typer

from benchmarks.browser import chromium, why_missing
from benchmarks.overlay_user import user_at, wait_for
from benchmarks.refereed_server import RefereedServer
from benchmarks.screen import Size, desktop, running
from bot.board import LEVELS
from bot.cli.console import print_json, results
from bot.cli.options import JsonFlag
from bot.looks import read_picture

_MOVES = 25  # Far too few to end a game, whose closing animation never rests.
_IDLE_SECONDS = 5
DESKTOPS = {
    "Openbox": ("openbox", None),
    "Openbox, xcompmgr": ("openbox", "xcompmgr"),
    "Mutter": ("mutter", None),  # It is its own compositor.
}


class Watch:
    """`watch --overlay` in a process of its own. Made by `watching`."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self.process = process
        self.hints: list[dict[str, Any]] = []

    def listen(self) -> None:
        for line in self.process.stdout or ():
            self.hints.append(json.loads(line))

    def is_over(self) -> bool:
        return any(hint["state"] in ("won", "lost") for hint in self.hints[-1:])

    def news(self) -> Callable[[], bool]:
        """Gives a function that tells whether a hint has come since now."""
        count = len(self.hints)
        return lambda: len(self.hints) > count

    def cpu_seconds(self) -> float:
        """With those of the overlay's own process."""
        pid = self.process.pid
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        stats = (Path(f"/proc/{it}/stat").read_text().rpartition(")")[2] for it in (pid, *children))
        ticks = sum(int(user) + int(system) for user, system in (it.split()[11:13] for it in stats))
        return ticks / os.sysconf("SC_CLK_TCK")


def main(
    seed: Annotated[int, typer.Option(help="The same seed deals the same boards.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Time the overlay on each desktop and each game."""
    if missing := why_missing():
        sys.exit(missing)
    for name in DESKTOPS:
        for game, opened in ("practice page", _practice_page), ("Tatham's Mines", _tatham):
            with private_desktop(name) as display, opened(display, seed):
                figures = measure(display)
            if as_json:
                print_json({"desktop": name, "game": game} | figures)
            else:
                line = "moves followed in {median:.2f} s (at worst {worst:.2f} s)"
                idle = f"{figures['idle']:.1%} of a core at rest"
                results.print(f"{name}, {game}: {line.format(**figures)}; {idle}")


def measure(display: str) -> dict[str, float]:
    """Play the opening of the game that is on the display."""
    with watching(display) as watch, user_at(display) as user:
        wait_for(user.mark)
        field = read_picture(user.look()).field
        marks = islice(user.marks_to_dig(watch.is_over), _MOVES)
        delays = [user.time_a_click(mark, field, watch.news()) for mark in marks]
        if watch.is_over():
            sys.exit("The game has ended, so there are no figures. Give another --seed.")
        idle = _idle_share(watch)
    return {"median": statistics.median(delays), "worst": max(delays), "idle": idle}


@contextmanager
def private_desktop(name: str, size: Size = (1280, 900)) -> Iterator[str]:
    manager, compositor = DESKTOPS[name]
    with desktop(manager, size) as display, ExitStack() as cleanup:
        if compositor:
            cleanup.enter_context(running([compositor], environment={"DISPLAY": display}))
        yield display


@contextmanager
def watching(display: str, *options: str) -> Iterator[Watch]:
    command = [sys.executable, "-m", "bot", "watch", "--overlay", "--json", "--no-history"]
    command += options
    variables = {"DISPLAY": display, "WAYLAND_DISPLAY": "", "XDG_SESSION_TYPE": "x11"}
    with running(command, subprocess.PIPE, variables) as process:
        watch = Watch(process)
        listener = Thread(target=watch.listen)
        listener.start()
        try:
            yield watch
        finally:
            process.terminate()
            listener.join()


def _idle_share(watch: Watch) -> float:
    before = watch.cpu_seconds()
    time.sleep(_IDLE_SECONDS)
    return (watch.cpu_seconds() - before) / _IDLE_SECONDS


@contextmanager
def _practice_page(display: str, seed: int) -> Iterator[None]:
    with (
        RefereedServer(LEVELS["hard"], seed=seed, no_guess=True) as server,
        chromium(display, server.url(), position=(37, 23)),
    ):
        server.referee.wait_until_ready()
        yield


@contextmanager
def _tatham(display: str, seed: int) -> Iterator[None]:
    program = shutil.which("sgt-mines", path=f"{os.environ['PATH']}:/usr/games") or "sgt-mines"
    with running([program, f"30x16n99#{seed}"], environment={"DISPLAY": display}):
        yield


if __name__ == "__main__":
    typer.run(main)
