"""The `demo` command: play our own practice game."""

import random
import time
from typing import Annotated

import typer

from bot.board import Level
from bot.cli.console import messages
from bot.cli.games import run_games
from bot.cli.options import (
    DelayOption,
    FlagsOption,
    GamesOption,
    GifOption,
    JsonFlag,
    LevelOption,
    RecordOption,
)
from bot.cli.screen import real_desktop, suited_to
from bot.desktop import has_display
from bot.desktop.errors import MachineError
from bot.errors import InputError
from bot.player.events import Event, Listener, Stepped
from bot.player.moves import Flagging
from bot.player.search import WantedBoard
from bot.player.session import Options
from bot.recording.clip import Clip
from calibration.errors import NoBoardError
from calibration.geometry import FEWEST_TILES

_BROWSER_SECONDS = 30


def demo(
    level: LevelOption = "hard",
    seed: Annotated[
        int | None, typer.Option(help="The same seed deals the same boards.", show_default="random")
    ] = None,
    games: GamesOption = 1,
    headless: Annotated[bool, typer.Option("--headless", help="Play in memory.")] = False,
    gif: GifOption = None,
    record: RecordOption = None,
    flags: FlagsOption = Flagging.AUTO,
    delay: DelayOption = 0,
    as_json: JsonFlag = False,
) -> None:
    """Play our own practice game.

    It opens in your browser. Where there is no display, it is played in memory.

    Example: minesweeper-bot demo --level medium --gif game.gif
    """
    # Imported here, so that `play` does not wait for the painter and the server to load.
    from bot.practice.desktop import PracticeDesktop
    from bot.practice.web.launch import open_in_browser
    from bot.practice.web.server import PracticeServer

    size, seed = _playable(level), random.randrange(10**9) if seed is None else seed
    wanted = WantedBoard(size=(size.columns, size.rows))
    options = Options(flagging=flags, mines=size.mines, delay=delay, wanted=wanted)
    film = Clip(gif) if gif else None
    if has_display() and not headless:
        try:
            with (
                real_desktop() as desktop,
                PracticeServer(size, seed=seed, no_guess=True) as server,
            ):
                messages.print(f"Opening {server.url()} in your browser. Let go of the mouse.")
                open_in_browser(server.url())
                if not server.referee.shows_a_board(_BROWSER_SECONDS):
                    raise NoBoardError("No browser opened. Set BROWSER to one, or use --headless.")
                return run_games(
                    desktop,
                    suited_to(desktop, options),
                    games,
                    as_json=as_json,
                    record=record,
                    gif=film,
                )
        except MachineError as fault:
            messages.print(f"{fault}\nPlaying in memory instead.")
    pace = [_real_time()] if messages.is_terminal else []
    practice = PracticeDesktop(size, seed=seed, no_guess=True)
    return run_games(
        practice, options, games, as_json=as_json, record=record, gif=film, extra_listeners=pace
    )


def _playable(text: str) -> Level:
    level = Level.parse(text)
    if min(level.columns, level.rows) < FEWEST_TILES:
        raise InputError(
            f"{level} is too small to find. Give at least {FEWEST_TILES} tiles a side."
        )
    return level


def _real_time() -> Listener:
    """Hold the in-memory game back to the speed of a real one, for a person who is watching."""
    start = time.monotonic()

    def wait(event: Event) -> None:
        if isinstance(event, Stepped):
            time.sleep(max(0, start + event.frame.time - time.monotonic()))

    return wait
