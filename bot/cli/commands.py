"""The command line: its commands, and how each kind of failure ends the program."""

import sys
from importlib import import_module
from typing import Annotated

import typer

from bot import __version__
from bot.cli.console import messages
from bot.cli.streams import ClosedPipeError, OutputError, guard_streams
from bot.errors import DesktopError, InputError, StoppedError
from calibration.errors import BadFileError, NoBoardError
from calibration.program import NAME, PROGRAM

_COMMANDS = (
    *("play", "demo", "hint", "watch", "review", "practice", "progress"),
    *("read", "replay", "calibrate", "simulate", "doctor"),
)
"""Each is the function of that name, in the module of that name."""

_PURPOSE = (
    "Plays Google Minesweeper in your browser, by looking at the screen and moving the mouse."
)
_EXIT_STATUS: dict[type[Exception], int] = {
    InputError: 2,
    BadFileError: 2,
    NoBoardError: 3,
    DesktopError: 4,
    StoppedError: 130,
    ClosedPipeError: 141,  # As shells report a program that a closed pipe ended.
    OutputError: 2,
}

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
# The command that is named starts sooner if it alone is loaded.
for name in [name for name in sys.argv[1:2] if name in _COMMANDS] or _COMMANDS:
    command = getattr(import_module(f"bot.cli.{name}"), name)
    explanation = (command.__doc__ or "").replace(f"Example: {NAME}", f"Example: {PROGRAM}")
    app.command(help=explanation)(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"minesweeper-bot {__version__}")
        raise typer.Exit


@app.callback(help=f"{_PURPOSE}\n\nExample: {PROGRAM} demo")
def _options(
    _: Annotated[
        bool,
        typer.Option("--version", is_eager=True, callback=_print_version, help="Show the version."),
    ] = False,
) -> None:
    """The options that come before a command."""


def run() -> int | str | None:
    """Run the command that the arguments name, and return its exit status."""
    guard_streams()
    try:
        try:
            # A shell can complete only the installed command.
            completes = any(word.endswith("-completion") for word in sys.argv[1:2])
            app(prog_name=NAME if completes else PROGRAM, complete_var="_MINESWEEPER_BOT_COMPLETE")
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except SystemExit as ending:
        return ending.code
    except tuple(_EXIT_STATUS) as error:
        if str(error):
            messages.print(str(error))
        return next(status for kind, status in _EXIT_STATUS.items() if isinstance(error, kind))
    return 0
