"""The `watch` command: give hints while the user plays."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import (
    ChoiceOption,
    JsonFlag,
    MinesOption,
    OverlayFlag,
    PointFlag,
    RevealOption,
    WaitOption,
)
from bot.coach.reveal import Reveal


def watch(
    reveal: RevealOption = Reveal.MOVE,
    overlay: OverlayFlag = False,
    point: PointFlag = False,
    mines: MinesOption = None,
    wait: WaitOption = 60,
    choice: ChoiceOption = 1,
    record: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep each position in a new folder, for review --all."),
    ] = None,
    no_history: Annotated[
        bool, typer.Option("--no-history", help="Do not save these games for `progress`.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Give hints live while you play. It never clicks.

    The caption's More button, or Space in its terminal, reveals one level more. Ctrl-C ends it.

    Example: minesweeper-bot watch --overlay --reveal nudge
    """
    # Imported here, so that the list of commands does not wait for the coach.
    from bot.cli.coaching import Listener, coach_session, notes_console, show_session
    from bot.study.game_saver import GameSaver

    tell = notes_console(as_json=as_json).print
    listeners: list[Listener] = [] if no_history else [GameSaver(tell)]
    if record:
        from bot.study.position_recorder import PositionRecorder

        listeners.append(PositionRecorder(record, tell))
    with coach_session(reveal, mines, overlay=overlay, point=point) as session:
        show_session(session, wait=wait, choice=choice, as_json=as_json, listeners=listeners)
