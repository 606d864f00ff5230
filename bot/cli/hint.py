"""The `hint` command: say what is certain and why, else the best guess."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.board_view import advice_view
from bot.cli.console import messages, print_json, results
from bot.cli.options import (
    BlankOption,
    ChoiceOption,
    CoveredOption,
    FlagOption,
    JsonFlag,
    MinesOption,
)
from bot.cli.screen import real_desktop
from bot.coach.picture import illustrate, save_picture
from bot.coach.situation import check_not_source, read_situation, situations
from bot.coach.words import words
from bot.text import Legend
from bot.vision.screenshot import Extent

SEARCH_SECONDS = 3


def hint(
    source: Annotated[
        Path | None,
        typer.Argument(
            metavar="BOARD",
            help="A screenshot, a text board, or - for standard input.",
            show_default="the screen",
        ),
    ] = None,
    mines: MinesOption = None,
    covered: CoveredOption = None,
    flag: FlagOption = None,
    blank: BlankOption = None,
    png: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the hint over the board.")
    ] = None,
    choice: ChoiceOption = 1,
    whole: Annotated[
        bool, typer.Option("--whole", help="The screenshot shows all of the board.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Say which tiles are certain and why, or else where to guess.

    Example: minesweeper-bot hint screenshot.png --png hint.png
    """
    if source and png:
        check_not_source(png, source)
    if source:
        legend = Legend.of(covered or (), flag or (), blank or ())
        situation = read_situation(
            source, choice, legend, Extent.KNOWN_WHOLE if whole else Extent.ANY
        )
    else:
        with real_desktop(control=False) as desktop:
            situation = next(situations(desktop, SEARCH_SECONDS, choice))
    for note in situation.notes:
        messages.print(note)
    advice = situation.advice(mines)
    if png:
        save_picture(illustrate(advice, *situation.background()), png)
    if as_json:
        print_json(advice.as_json())
    else:
        results.print(advice_view(advice), end="\n\n")
        # A terminal gets lines broken between words, and a pipe gets whole sentences.
        results.print("\n".join(words(advice)), soft_wrap=not results.is_terminal)
