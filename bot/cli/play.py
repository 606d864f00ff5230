"""The `play` command: clear the board that is on the screen."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import messages
from bot.cli.games import clip_for, run_games, strategy_for
from bot.cli.options import (
    BestFlag,
    ChoiceOption,
    DelayOption,
    FlagsOption,
    GamesOption,
    GifOption,
    JsonFlag,
    Mouse,
    MouseOption,
    Mp4Option,
    RecordOption,
    StrategyOption,
    WaitOption,
)
from bot.cli.screen import real_desktop, suited_to
from bot.errors import InputError
from bot.looks import load_profile
from bot.player.moves import Flagging, Guessing
from bot.player.retries import ContradictionError
from bot.player.session import Options
from bot.tracking.search import WantedBoard
from calibration.errors import BadFileError
from calibration.profile import Profile, default_path


def play(
    games: GamesOption = 1,
    guess: Annotated[Guessing, typer.Option(help="When nothing is certain.")] = Guessing.BEST,
    flags: FlagsOption = Flagging.AUTO,
    mines: Annotated[
        int | None, typer.Option(min=1, help="The mine total.", show_default="as the game shows")
    ] = None,
    profile: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A profile made by `calibrate`.")
    ] = None,
    record: RecordOption = None,
    gif: GifOption = None,
    mp4: Mp4Option = None,
    best: BestFlag = False,
    wait: WaitOption = 30,
    delay: DelayOption = 0,
    mouse: MouseOption = Mouse.AUTO,
    strategy: StrategyOption = None,
    choice: ChoiceOption = 1,
    as_json: JsonFlag = False,
) -> None:
    """Play the game on the screen. Esc, or moving the mouse, stops it; P pauses.

    Example: minesweeper-bot play --games 5
    """
    saved = load_profile(profile) if profile else None
    if not profile and choice == 1:  # Whoever asks for another board does not want the saved one.
        saved = _default_profile()
    if strategy and guess is not Guessing.BEST:
        raise InputError("A strategy makes its own guesses. Leave out --guess.")
    choose = strategy_for(strategy, flags, record)
    options = Options(guess, flags, mines, wait, delay, WantedBoard(choice, saved), choose)
    clip = clip_for(gif, mp4, best=best)
    with real_desktop(mouse=mouse) as desktop:
        try:
            run_games(
                desktop,
                suited_to(desktop, options),
                games,
                as_json=as_json,
                record=record,
                clip=clip,
            )
        except ContradictionError as error:
            if mines:
                raise ContradictionError(f"{error} Check --mines too.") from error
            raise


def _default_profile() -> Profile | None:
    """The bot can do without it, so a bad one is only worth a warning."""
    try:
        return load_profile(default_path()) if default_path().exists() else None
    except BadFileError as error:
        messages.print(str(error))
        return None
