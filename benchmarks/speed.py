"""How fast Hard is won in Chromium: by the bot, by digging alone, by a baseline and at the floor.

Run `python -m benchmarks.speed`. All play the same seeded no-guess boards on the practice
page, which times each game from its first click to the win.
"""

import os
import statistics
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from typing import Annotated

import typer

from benchmarks.baseline import play_baseline
from benchmarks.browser import chromium, why_missing
from benchmarks.costs import Like, paying
from benchmarks.floor import FloorLook
from benchmarks.refereed_server import PageReferee, RefereedServer
from benchmarks.screen import desktop as private_desktop
from benchmarks.stopwatch import Stopwatch
from bot.board import LEVELS, State
from bot.cli.console import print_json, results
from bot.cli.options import (
    JsonFlag,
)
from bot.desktop import open_desktop
from bot.desktop.ports import Desktop
from bot.player.actuator import Actuator
from bot.player.moves import CLICK_HEADER, Flagging
from bot.player.session import Options, Session
from bot.practice.rules.game import Dealer, Minefield
from bot.tracking.found import FoundBoard
from bot.tracking.search import BoardSearch, WantedBoard
from calibration.errors import NoBoardError

_HARD = LEVELS["hard"]
_BROWSER_SETTLING = 3.0  # Seconds for Chromium to finish starting, so that no player pays for it.


def main(
    games: Annotated[int, typer.Option(min=1, help="Boards for each player.")] = 30,
    seed: Annotated[int, typer.Option(help="The same seed deals the same boards.")] = 0,
    like: Annotated[Like, typer.Option(help="Whose captures and clicks to imitate.")] = Like.LINUX,
    as_json: JsonFlag = False,
) -> None:
    """Time the bot, the baseline and the floor on Hard."""
    if missing := why_missing():
        sys.exit(missing)
    stopwatches, medians = {"bot": Stopwatch(), "floor": Stopwatch()}, {}
    with private_desktop("openbox") as display:
        os.environ["DISPLAY"] = display
        os.environ.pop("WAYLAND_DISPLAY", None)
        with open_desktop() as desktop, paying(like):
            page = partial(_page, desktop, display, seed)
            wanted = {"bot": WantedBoard(), "floor": WantedBoard(looks=[FloorLook(_twins(seed))])}
            for player, stopwatch in stopwatches.items():
                with page() as referee, stopwatch.attached():
                    options = Options(flagging=Flagging.AUTO, wanted=wanted[player])
                    Session(desktop, options, stopwatch).play(games)
                    medians[player] = _median(referee, games)
            with page() as referee:
                Session(desktop, Options(flagging=Flagging.NONE)).play(games)
                medians["digging"] = _median(referee, games)
            if like is Like.LINUX:
                with page() as referee:
                    for found in _fresh_boards(desktop, referee, games):
                        play_baseline(desktop, found)
                    medians["baseline"] = _median(referee, games)

    stages = {player: it.seconds_a_game() for player, it in stopwatches.items()}
    if as_json:
        print_json(medians | {"stages": stages})
        return
    results.print(f"Median seconds on {games} Hard boards, and as a multiple of the bot's")
    for player, seconds in medians.items():
        results.print(f"  {player:9} {seconds:6.2f} {seconds / medians['bot']:6.2f}")
    results.print("Mean seconds a game, of the bot and at the floor")
    for stage, seconds in stages["bot"].items():
        results.print(f"  {stage:9} {seconds:6.2f} {stages['floor'][stage]:6.2f}")


def _twins(seed: int) -> Iterator[Minefield]:
    """The games that the page will deal."""
    dealer = Dealer(seed, no_guess=True)
    return (Minefield(_HARD, partial(dealer.deal, _HARD, number)) for number in count())


@contextmanager
def _page(desktop: Desktop, display: str, seed: int) -> Iterator[PageReferee]:
    with (
        RefereedServer(_HARD, seed=seed, no_guess=True) as server,
        chromium(display, server.url(), position=(37, 23)),
    ):
        server.referee.wait_until_ready()
        desktop.sleep(_BROWSER_SETTLING)
        yield server.referee


def _fresh_boards(desktop: Desktop, referee: PageReferee, games: int) -> Iterator[FoundBoard]:
    search = BoardSearch(desktop, lambda _: None, WantedBoard())
    for played in range(1, games + 1):
        referee.wait_until_ready()
        found = search.wait_for(5, _require_fresh)
        yield found
        referee.wait_for_reports(played)
        actuator = Actuator(desktop)
        actuator.send(found, CLICK_HEADER)
        actuator.press_key(found, "r")


def _require_fresh(found: FoundBoard) -> None:
    if found.shot.state is not State.FRESH:
        raise NoBoardError("The practice page did not restart. Run the benchmark again.")


def _median(referee: PageReferee, games: int) -> float:
    reports = referee.wait_for_reports(games)
    if not all(report.won for report in reports):
        sys.exit("A game that needs no guess was lost. That is a bug, so there are no figures.")
    return round(statistics.median(report.seconds for report in reports), 3)


if __name__ == "__main__":
    typer.run(main)
