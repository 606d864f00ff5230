"""The `practice` command: our own game and drills, for a person to play."""

import random
import time
from typing import Annotated

import typer

from bot.board import Level
from bot.cli.console import messages, results
from bot.cli.options import LevelOption
from bot.coach.steps import Pattern
from bot.errors import InputError

_MOST_MISSED = "next"


def practice(
    level: LevelOption = "medium",
    seed: Annotated[
        int | None, typer.Option(help="The same seed deals the same boards.", show_default="random")
    ] = None,
    drill: Annotated[
        str | None,
        typer.Option(
            metavar="PATTERN",
            help=f"{', '.join(it.value for it in Pattern)}, or {_MOST_MISSED}: what you miss most.",
        ),
    ] = None,
) -> None:
    """Practise in your browser, with hints, undo and drills.

    It needs no permission, and serves the page until Ctrl-C.

    Example: minesweeper-bot practice --drill 1-2-1
    """
    # Imported here, so that the list of commands does not wait for the coach.
    from bot.practice.web.launch import open_in_browser
    from bot.study.keeper import Keeper
    from bot.study.web.server import serve
    from bot.study.web.session import PracticeSession

    size, pattern = Level.parse(level), None if drill is None else _pattern(drill)
    keeper = Keeper("practice", messages.print)
    session = PracticeSession(size, random.randrange(10**9) if seed is None else seed, keeper)
    if drill is not None:
        session.drill(pattern)
    with serve(session) as origin:
        results.print(f"{origin}/")
        messages.print("That page is opening in your browser. Press Ctrl-C here when you are done.")
        open_in_browser(f"{origin}/")
        while True:
            time.sleep(1)  # On Windows, Ctrl-C would not end a wait for an event.


def _pattern(name: str) -> Pattern | None:
    """Hyphens and spaces do not matter, so that 121 and mine-count need no quotes."""
    names = {it.value: it for it in Pattern} | {_MOST_MISSED: None}
    for known, pattern in names.items():
        if [*filter(str.isalnum, known)] == [*filter(str.isalnum, name.lower())]:
            return pattern
    raise InputError(f"{name[:40]!r} is not a pattern. Give one of {', '.join(names)}.")
