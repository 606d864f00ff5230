"""What seeing costs: finding the board against grabbing the screen, and reading it by its size.

Run `python -m benchmarks.vision`.
"""

import os
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

import typer

from benchmarks.browser import chromium, why_missing
from benchmarks.refereed_server import RefereedServer
from benchmarks.screen import Size, xvfb
from benchmarks.stills import screenshot
from bot.board import LEVELS
from bot.cli.console import print_json, results
from bot.cli.options import (
    JsonFlag,
)
from bot.desktop import open_desktop
from bot.practice.paint.looks import Style
from bot.practice.rules.game import Dealer, Minefield
from bot.vision.google.tracker import Tracker
from calibration.google.calibrated import GoogleCalibration
from calibration.google.locate import find_boards
from calibration.pixels import Pixels

_HARD = LEVELS["hard"]
_SCREENS = {"1080p": ((1920, 1080), 1.0), "4K": ((3840, 2160), 2.0)}
_ZOOMS = (1, 2, 3)
_REPEATS = 40


def main(as_json: JsonFlag = False) -> None:
    """Time finding and reading a Hard board. Figures are median milliseconds."""
    if missing := why_missing():
        sys.exit(missing)
    finding = {name: _time_finding(*screen) for name, screen in _SCREENS.items()}
    reading = {f"{zoom:.0%}": _time_reading(zoom) for zoom in _ZOOMS}
    if as_json:
        print_json({"finding": finding, "reading": reading})
        return
    for name, times in finding.items():
        grab, find = times["grab"], times["find"]
        results.print(f"{name:5} grab {grab:5.2f} ms, find {find:5.2f} ms: {find / grab:.1f} times")
    for zoom, milliseconds in reading.items():
        growth = milliseconds / reading["100%"]
        results.print(f"{zoom:5} read every tile {milliseconds:5.2f} ms: {growth:.1f} times 100%")


def _time_finding(size: Size, scale: float) -> dict[str, float]:
    window = round(800 * scale), round(700 * scale)
    with (
        xvfb(size) as display,
        RefereedServer(_HARD) as server,
        chromium(display, server.url(), position=(311, 157), size=window, scale=scale),
    ):
        server.referee.wait_until_ready()
        os.environ["DISPLAY"] = display
        with open_desktop(control=False) as desktop:
            desktop.sleep(3)  # Chromium is still starting.
            grab = partial(desktop.monitors[0].capture, desktop.monitors[0].bounds)
            return {
                "grab": _milliseconds(grab),
                "find": _milliseconds(partial(find_boards, grab())),
            }


def _time_reading(zoom: int) -> float:
    """The dearest board to read: every safe tile is open, and none is known yet."""
    game = Minefield(_HARD, partial(Dealer().deal, _HARD, 0))
    game.dig((_HARD.columns // 2, _HARD.rows // 2))
    for tile in sorted(game.neighbours.keys() - game.mines):
        game.dig(tile)
    pixels, _ = screenshot(game.board(), _HARD, Style(zoom))
    return _milliseconds(partial(_read, pixels, find_boards(pixels)[0]))


def _read(pixels: Pixels, calibration: GoogleCalibration) -> None:
    Tracker(calibration, pixels.shape).see(pixels)


def _milliseconds(call: Callable[[], object]) -> float:
    times = []
    for _ in range(_REPEATS):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return round(1000 * statistics.median(times), 2)


if __name__ == "__main__":
    typer.run(main)
