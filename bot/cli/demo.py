"""The `demo` command: play our own practice game."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from bot.board import Level
from bot.cli.console import messages
from bot.cli.games import clip_for, run_games, strategy_for
from bot.cli.options import (
    BestFlag,
    DelayOption,
    FlagsOption,
    GamesOption,
    GifOption,
    JsonFlag,
    LevelOption,
    Mouse,
    MouseOption,
    Mp4Option,
    OverlayFlag,
    PointFlag,
    RecordOption,
    RevealOption,
    StrategyOption,
)
from bot.cli.screen import real_desktop, suited_to
from bot.coach.reveal import Reveal
from bot.desktop import has_display
from bot.desktop.errors import MachineError
from bot.errors import InputError
from bot.player.events import Event, Listener, Stepped
from bot.player.moves import Flagging
from bot.player.session import Options
from bot.tracking.search import WantedBoard
from calibration.errors import NoBoardError
from calibration.geometry import FEWEST_TILES

_BROWSER_SECONDS = 30
_COACH_WAIT_SECONDS = 60


def demo(
    level: LevelOption = "hard",
    seed: Annotated[
        int | None, typer.Option(help="The same seed deals the same boards.", show_default="random")
    ] = None,
    games: GamesOption = 1,
    headless: Annotated[bool, typer.Option("--headless", help="Play in memory.")] = False,
    gif: GifOption = None,
    mp4: Mp4Option = None,
    best: BestFlag = False,
    record: RecordOption = None,
    flags: FlagsOption = Flagging.AUTO,
    delay: DelayOption = 0,
    mouse: MouseOption = Mouse.AUTO,
    strategy: StrategyOption = None,
    coach: Annotated[
        bool, typer.Option("--coach", help="You play, and the coach watches.")
    ] = False,
    reveal: RevealOption = Reveal.MOVE,
    overlay: OverlayFlag = False,
    point: PointFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Play our own practice game.

    It opens in your browser. Where there is no display, it is played in memory.
    With --coach you play it yourself, and get the advice of `watch`.

    Example: minesweeper-bot demo --level medium --gif game.gif
    """
    # Imported here, so that the list of commands does not wait for the coach and the painter.
    from bot.cli.coaching import coach_session, show_session
    from bot.practice.desktop import PracticeDesktop

    size, seed = _playable(level), random.randrange(10**9) if seed is None else seed
    if coach:
        is_for_play = games != 1 or flags is not Flagging.AUTO or mouse is not Mouse.AUTO
        if is_for_play or headless or gif or mp4 or best or record or delay or strategy:
            raise InputError(
                "With --coach it is you who plays, in the browser. "
                "Leave out --headless, --games, --flags, --delay, --mouse, --strategy, --record "
                "and the options for a clip."
            )
        with (
            coach_session(reveal, overlay=overlay, point=point) as session,
            _practice_page(size, seed, "It is yours to play."),
        ):
            return show_session(session, wait=_COACH_WAIT_SECONDS, as_json=as_json)
    if overlay or point or reveal is not Reveal.MOVE:
        raise InputError("--reveal, --overlay and --point are for the coach. Add --coach.")
    wanted = WantedBoard(size=(size.columns, size.rows))
    choose = strategy_for(strategy, flags, record)
    options = Options(flagging=flags, mines=size.mines, delay=delay, wanted=wanted, strategy=choose)
    clip = clip_for(gif, mp4, best=best)
    if has_display() and not headless:
        try:
            with (
                real_desktop(mouse=mouse) as desktop,
                _practice_page(size, seed, "Let go of the mouse."),
            ):
                return run_games(
                    desktop,
                    suited_to(desktop, options),
                    games,
                    as_json=as_json,
                    record=record,
                    clip=clip,
                )
        except MachineError as fault:
            messages.print(f"{fault}\nPlaying in memory instead.")
    pace = [_real_time()] if messages.is_terminal else []
    practice = PracticeDesktop(size, seed=seed, no_guess=True)
    return run_games(
        practice, options, games, as_json=as_json, record=record, clip=clip, extra_listeners=pace
    )


@contextmanager
def _practice_page(level: Level, seed: int, advice: str) -> Iterator[None]:
    """Serve the page, and wait until the user's browser shows it."""
    from bot.practice.rules.game import Dealer
    from bot.practice.web.host import GameHost
    from bot.practice.web.launch import open_in_browser
    from bot.practice.web.server import PracticeServer

    with PracticeServer(level, GameHost(Dealer(seed, no_guess=True))) as server:
        url = f"{server.origin}/"
        messages.print(f"Opening {url} in your browser. {advice}")
        open_in_browser(url)
        if not server.host.shows_a_board(_BROWSER_SECONDS):
            raise NoBoardError(
                "No browser opened. Set BROWSER to one, or let the bot play with --headless."
            )
        yield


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
