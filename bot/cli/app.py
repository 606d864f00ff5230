"""The command line: its commands, and how each kind of failure ends the program."""

import io
import sys
from typing import Annotated

import typer

from bot import __version__
from bot.cli.calibrate import calibrate
from bot.cli.console import messages
from bot.cli.demo import demo
from bot.cli.doctor import doctor
from bot.cli.hint import hint
from bot.cli.play import play
from bot.cli.read import read
from bot.cli.replay import replay
from bot.cli.simulate import simulate
from bot.cli.watch import watch
from bot.errors import DesktopError, InputError, StoppedError
from calibration.errors import BadFileError, NoBoardError

_EXIT_STATUS: dict[type[Exception], int] = {
    InputError: 2,
    BadFileError: 2,
    NoBoardError: 3,
    DesktopError: 4,
    StoppedError: 130,
}

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (play, demo, hint, watch, read, replay, calibrate, simulate, doctor):
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"minesweeper-bot {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool,
        typer.Option("--version", is_eager=True, callback=_print_version, help="Show the version."),
    ] = False,
) -> None:
    """Plays Google Minesweeper in your browser, by looking at the screen and moving the mouse.

    Example: minesweeper-bot demo
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A file's name may hold what the console's code page does not.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="minesweeper-bot")
    except tuple(_EXIT_STATUS) as error:
        messages.print(str(error))
        sys.exit(next(status for kind, status in _EXIT_STATUS.items() if isinstance(error, kind)))
