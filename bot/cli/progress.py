"""The `progress` command: show what the saved games say of the user."""

from collections import Counter
from typing import Annotated

import typer

from bot.cli.console import messages, print_json, results
from bot.cli.options import JsonFlag
from bot.coach.phrases import counted
from bot.coach.steps import Pattern
from bot.study.progress import Progress, level_name
from calibration.program import PROGRAM

_BAR = 10  # Characters for a period in which every game was won.
_MOST_NAMED = 2  # Patterns on a period's line.


def progress(
    forget: Annotated[
        bool, typer.Option("--forget", help="Delete the saved games, and the best times.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Show your wins and misses over time, and the next drill.

    It goes by the games that you have played with `watch` or `practice`.

    Example: minesweeper-bot progress
    """
    # Imported here, so that the list of commands does not wait for the database.
    from bot.study.history import History

    history = History()
    if forget:
        messages.print(f"Deleted {counted(history.forget(), 'game')} from {history.path}.")
    shown = history.progress()
    if as_json:
        print_json(shown.as_json())
    elif shown.games:
        results.print("\n".join(_lines(shown)))
        messages.print(f"\nThe games are saved in {history.path}.")
    elif not forget:
        results.print(f"No game is saved yet. Play one with `{PROGRAM} practice` or `watch`.")


def _lines(shown: Progress) -> list[str]:
    lines = [f"You have won {shown.wins} of {counted(shown.games, 'game')}.", ""]
    lines.append(f"{'Until':<12}{'Won':<{_BAR + 8}}Needless guesses a game")
    for until, games, wins, missed in shown.periods:
        bar = ("#" * round(_BAR * wins / games)).ljust(_BAR, ".")
        guesses = f"{missed.total() / games:4.1f}  {_named(missed, _MOST_NAMED)}".rstrip()
        lines.append(f"{until}  {bar} {f'{wins}/{games}':<6}{guesses}")
    lines.append("")
    if shown.missed:
        lines.append(
            f"Missed in the last {counted(len(shown.recent), 'game')}: {_named(shown.missed)}."
        )
    if times := [f"{level_name(level)} {best:.1f} s" for level, best in shown.best_times.items()]:
        lines.append(f"Best times: {', '.join(times)}.")
    return [
        *lines,
        f"Next drill: {PROGRAM} practice --drill {shown.next_drill.value.replace(' ', '-')}",
    ]


def _named(missed: Counter[Pattern], most: int | None = None) -> str:
    return ", ".join(f"{pattern.value} ({count})" for pattern, count in missed.most_common(most))
