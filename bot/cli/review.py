"""The `review` command: say whether a loss was bad luck or a mistake."""

import re
from pathlib import Path
from typing import Annotated

import typer

from bot.board import Position
from bot.cli.options import (
    BlankOption,
    ChoiceOption,
    CoveredOption,
    FlagOption,
    JsonFlag,
    MinesOption,
    PngOption,
    WholeFlag,
)
from bot.cli.screen import real_desktop
from bot.errors import InputError
from bot.text.notation import Legend
from bot.vision.screenshot import Extent
from calibration.files import PNG, OutputFile


def review(
    source: Annotated[
        Path | None,
        typer.Argument(
            metavar="BOARD",
            help="A screenshot, a text board, a recording, or - for standard input.",
            show_default="the screen",
        ),
    ] = None,
    at: Annotated[
        str | None, typer.Option(metavar="COLUMN,ROW", help="The tile that lost the game.")
    ] = None,
    mines: MinesOption = None,
    covered: CoveredOption = None,
    flag: FlagOption = None,
    blank: BlankOption = None,
    png: PngOption = None,
    choice: ChoiceOption = 1,
    whole: WholeFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Say whether a lost game was bad luck or a mistake.

    Example: minesweeper-bot review lost.png --at 12,7 --png review.png
    """
    # Imported here, so that `play` does not wait for the coach to load.
    from bot.cli.answers import show_review
    from bot.cli.coaching import SEARCH_SECONDS
    from bot.coach.following import Follower
    from bot.coach.recorded import last_loss
    from bot.coach.situation import is_folder, read_situation

    fatal = None if at is None else _position(at)
    picture = OutputFile(png, PNG, "--png", [source]) if png else None
    if source is None:
        with real_desktop(control=False) as desktop:
            sightings = Follower(desktop, wait=SEARCH_SECONDS, choice=choice).sightings()
            lost = next(filter(None, sightings)).situation
    elif is_folder(source):
        lost = last_loss(source)
    else:
        legend = Legend.of(covered or (), flag or (), blank or ())
        lost = read_situation(source, choice, legend, Extent.KNOWN_WHOLE if whole else Extent.ANY)
    show_review(lost, mines, fatal, picture, as_json=as_json)


def _position(text: str) -> Position:
    """The brackets in which the coach writes a tile may be there too."""
    if found := re.fullmatch(r"[\[( ]*([0-9]{1,6}) *[, ] *([0-9]{1,6})[\]) ]*", text):
        return int(found[1]), int(found[2])
    raise InputError(
        f"{text[:40]!r} is not a tile. Give --at COLUMN,ROW, from 0 at the top left, as in 12,7."
    )
