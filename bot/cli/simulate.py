"""The `simulate` command: measure the solver on games without pixels."""

import time
from typing import Annotated

import typer

from bot.board import Level
from bot.cli.console import print_json, results
from bot.cli.options import (
    JsonFlag,
    LevelOption,
)
from bot.practice.rules.dealing import Rules

MOST_GAMES = 10**9


def simulate(
    level: LevelOption = "hard",
    games: Annotated[int, typer.Option(min=1, max=MOST_GAMES, help="How many to play.")] = 200,
    seed: Annotated[int, typer.Option(help="The same seed deals the same games.")] = 0,
    rules: Annotated[Rules, typer.Option(help="How the mines are dealt.")] = Rules.GOOGLE,
    no_guess: Annotated[
        bool, typer.Option("--no-guess", help="Deal only boards that logic can clear.")
    ] = False,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="The most cores to use.", show_default="all")
    ] = None,
    strategy: Annotated[
        str | None,
        typer.Option(metavar="MODULE:FUNCTION", help="Race your own function against the solver."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Play many games without pixels, and report the win rate.

    Example: minesweeper-bot simulate --level expert --rules classic --games 1000
    """
    # Imported here, so that the list of commands does not wait for them.
    from bot.cli.win_rates import beside_the_solver, solver_alone
    from bot.practice.rules.series import Series

    series = Series(Level.parse(level), rules, seed, no_guess)
    started = time.perf_counter()
    if strategy is None:
        report = solver_alone(series, games, jobs)
    else:
        report = beside_the_solver(series, games, jobs, strategy)
    seconds = time.perf_counter() - started
    if as_json:
        setup = {"level": str(series.level), "rules": rules.value, "seed": seed, "games": games}
        print_json(setup | report.keys | {"seconds": round(seconds, 3)})
        return
    heading = f"{series.level}, {rules.value} rules, seed {seed}"
    for label, text in {"Level": heading, **report.lines, "Time": f"{seconds:.1f} s"}.items():
        results.print(f"{label:8} {text}")
