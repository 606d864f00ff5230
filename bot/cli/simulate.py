"""The `simulate` command: measure the solver on games without pixels."""

import os
import time
from contextlib import closing
from typing import Annotated

import typer
from rich.progress import track

from bot.board import Level
from bot.cli.console import messages, print_json, results
from bot.cli.options import (
    JsonFlag,
    LevelOption,
)
from bot.practice.rules.dealing import Rules
from bot.practice.rules.simulation import Series, play_series, win_interval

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
    as_json: JsonFlag = False,
) -> None:
    """Play many games without pixels, and report the win rate.

    Example: minesweeper-bot simulate --level expert --rules classic --games 1000
    """
    series = Series(Level.parse(level), rules, seed, no_guess)
    cores = os.cpu_count() or 1
    started = time.perf_counter()
    won = guesses = 0
    with closing(play_series(series, games, min(jobs or cores, cores))) as outcomes:
        hidden = not messages.is_terminal
        for outcome in track(
            outcomes, "Playing", games, console=messages, transient=True, disable=hidden
        ):
            won += outcome.won
            guesses += outcome.guesses
    seconds = time.perf_counter() - started
    low, high = win_interval(won, games)
    if as_json:
        print_json(
            {
                "level": str(series.level),
                "rules": rules.value,
                "seed": seed,
                "games": games,
                "won": won,
                "win_rate": won / games,
                "interval": [low, high],
                "guesses": guesses,
                "seconds": round(seconds, 3),
            }
        )
        return
    results.print(f"Level    {series.level}, {rules.value} rules, seed {seed}")
    results.print(f"Won      {won:,} of {games:,}")
    results.print(f"Rate     {won / games:.2%} (95% interval {low:.2%} to {high:.2%})")
    results.print(f"Guesses  {guesses / games:.2f} a game")
    results.print(f"Time     {seconds:.1f} s")
