"""The `hint` command: say which tile to dig, and why."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import messages
from bot.cli.options import (
    BlankOption,
    ChoiceOption,
    ClipboardFlag,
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
    at: Annotated[
        str | None, typer.Option(metavar="COLUMN,ROW", help="Ask about this tile instead.")
    ] = None,
    clipboard: ClipboardFlag = False,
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
    # Imported here, so that the list of commands does not wait for the coach.
    from bot.cli.answers import show_hint
    from bot.cli.coaching import SEARCH_SECONDS, coach_session
    from bot.coach.phrases import parse_place
    from bot.coach.situation import given_situation

    tile = None if at is None else parse_place(at)
    if reveal is Reveal.NONE:
        raise InputError("With --reveal none there is no hint to give. It is for `watch`.")
    if (overlay or point) and (source or clipboard or tile):
        raise InputError(
            "--overlay and --point show the next move of the game on the screen. "
            "Leave out the file, --clipboard and --at, or draw the answer with --png."
        )
    picture = OutputFile(png, PNG, "--png", [source]) if png else None
    legend = Legend.of(covered or (), flag or (), blank or ())
    extent = Extent.KNOWN_WHOLE if whole else Extent.ANY
    if given := given_situation(source, clipboard, choice, legend, extent):
        show_hint(given, mines, reveal, tile, picture, as_json=as_json)
        return
    with coach_session(reveal, mines, overlay=overlay, point=point) as session:
        looks = session.looks(wait=SEARCH_SECONDS, choice=choice, one_position=True)
        seen = next(filter(None, looks)).situation
        show_hint(seen, mines, reveal, tile, picture, as_json=as_json)
        if stays := overlay and not seen.state.is_over:
            messages.print("The marks stay until your next move, or Ctrl-C.")
        with suppress(NoBoardError, StopIteration):  # The board has gone, or the user has moved.
            while stays or session.is_pointer_due:
                next(looks)
