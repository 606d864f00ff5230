"""The `review` command: say whether a loss was bad luck or a mistake."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import (
    BlankOption,
    ChoiceOption,
    ClipboardFlag,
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
    every_move: Annotated[
        bool, typer.Option("--all", help="Judge every move of a recording, or of screenshots.")
    ] = False,
    clipboard: ClipboardFlag = False,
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
    # Imported here, so that the list of commands does not wait for the coach.
    from bot.cli.answers import show_review
    from bot.cli.coaching import SEARCH_SECONDS
    from bot.coach.following import Follower
    from bot.coach.phrases import parse_place
    from bot.coach.recorded import last_loss
    from bot.coach.situation import given_situation, is_folder

    fatal = None if at is None else parse_place(at)
    picture = OutputFile(png, PNG, "--png", [source]) if png else None
    if every_move:
        if at or clipboard or not (source and is_folder(source)):
            raise InputError(
                "--all needs a folder: of screenshots, or made by --record. "
                "Name one, and leave out --at and --clipboard."
            )
        from bot.cli.whole_games import show_games

        return show_games(source, mines, picture, as_json=as_json)
    legend = Legend.of(covered or (), flag or (), blank or ())
    extent = Extent.KNOWN_WHOLE if whole else Extent.ANY
    if source and not clipboard and is_folder(source):
        lost = last_loss(source)
    elif given := given_situation(source, clipboard, choice, legend, extent):
        lost = given
    else:
        with real_desktop(control=False) as desktop:
            sightings = Follower(desktop, wait=SEARCH_SECONDS, choice=choice).sightings()
            lost = next(filter(None, sightings)).situation
    return show_review(lost, mines, fatal, picture, as_json=as_json)
