"""The `hint` command: say which tile to dig, and why."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import messages
from bot.cli.options import (
    BlankOption,
    ChoiceOption,
    CoveredOption,
    FlagOption,
    JsonFlag,
    MinesOption,
    OverlayFlag,
    PngOption,
    PointFlag,
    RevealOption,
    WholeFlag,
)
from bot.coach.reveal import Reveal
from bot.errors import InputError
from bot.text.notation import Legend
from bot.vision.screenshot import Extent
from calibration.errors import NoBoardError
from calibration.files import PNG, OutputFile


def hint(
    source: Annotated[
        Path | None,
        typer.Argument(
            metavar="BOARD",
            help="A screenshot, a text board, or - for standard input.",
            show_default="the screen",
        ),
    ] = None,
    reveal: RevealOption = Reveal.MOVE,
    overlay: OverlayFlag = False,
    point: PointFlag = False,
    mines: MinesOption = None,
    covered: CoveredOption = None,
    flag: FlagOption = None,
    blank: BlankOption = None,
    png: PngOption = None,
    choice: ChoiceOption = 1,
    whole: WholeFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Say which tile is safe and why, or else where to guess.

    Example: minesweeper-bot hint screenshot.png --png hint.png
    """
    # Imported here, so that `play` does not wait for the coach to load.
    from bot.cli.answers import show_hint
    from bot.cli.coaching import SEARCH_SECONDS, coach_session
    from bot.coach.situation import read_situation

    picture = OutputFile(png, PNG, "--png", [source]) if png else None
    if source:
        if overlay or point:
            raise InputError(
                "--overlay and --point are for the game on the screen. "
                "Leave out the file, or draw on it with --png."
            )
        legend = Legend.of(covered or (), flag or (), blank or ())
        extent = Extent.KNOWN_WHOLE if whole else Extent.ANY
        situation = read_situation(source, choice, legend, extent)
        show_hint(situation, mines, reveal, picture, as_json=as_json)
        return
    with coach_session(reveal, mines, overlay=overlay, point=point) as session:
        looks = session.looks(wait=SEARCH_SECONDS, choice=choice, one_position=True)
        show_hint(next(filter(None, looks)).situation, mines, reveal, picture, as_json=as_json)
        if session.has_marks:
            messages.print("The marks stay until your next move, or Ctrl-C.")
        with suppress(NoBoardError, StopIteration):  # The board has gone, or the user has moved.
            while session.has_marks or session.is_pointer_due:
                next(looks)
