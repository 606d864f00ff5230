"""Let someone else's function play, and say exactly where it went wrong."""

import random
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.board import Board, Level, Position, State, Tile
from bot.errors import InputError
from bot.practice.rules.seeded_game import Game, checked_tile
from bot.practice.rules.series import Series

Strategy = Callable[[Board, int], Position]
"""From a board and its mine total to the tile to dig."""


class StrategyError(InputError):
    """A strategy raised, or named no covered tile. The message has the seed and the board."""


class Attempt(NamedTuple):
    """How a strategy did in one game, and where it opened, which decided the mines."""

    won: bool
    first: Position


def attempt(series: Series, strategy: Strategy, number: int) -> Attempt:
    """Let the strategy make every move of one game, the first included."""
    game = Game(series.level, series.rules, series.seed, number, no_guess=series.no_guess)
    dug: list[Position] = []
    with _seeded_random(f"strategy {series.seed}/{number}"):
        while not game.state.is_over:
            board = game.board
            try:
                dug.append(_ask(strategy, board, series.level))
            except InputError as error:
                opened = f", opened at {dug[0]}" if dug else ""
                raise StrategyError(
                    f"The strategy failed: {error}\nThat was in game {number} of seed "
                    f"{series.seed} ({series.level}, {series.rules.value} rules{opened}), "
                    f"on this board:\n{board}"
                ) from error.__cause__
            game.dig(dug[-1])
    return Attempt(game.state is State.WON, dug[0])


def race(series: Series, strategy: Strategy, number: int) -> tuple[bool, bool]:
    """Whether the strategy wins a game, and whether the solver does from the same first tile."""
    theirs = attempt(series, strategy, number)
    return theirs.won, series.play(number, first=theirs.first).won


def describe(error: BaseException) -> str:
    """An exception on one line, with the place that raised it."""
    text = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
    if isinstance(error, SyntaxError):
        return text  # It names its own place.
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{text} ({place.filename}, line {place.lineno})"


def _ask(strategy: Strategy, board: Board, level: Level) -> Position:
    try:
        answer = strategy(board, level.mines)
    except (Exception, SystemExit) as error:
        raise InputError(f"it raised {describe(error)}.") from error
    tile = checked_tile(answer, level)
    if board[tile] is not Tile.COVERED:
        raise InputError(f"{tile} is open already. Give a covered tile, as (column, row).")
    return tile


@contextmanager
def _seeded_random(seed: str) -> Iterator[None]:
    """So a strategy that uses `random` plays a game alike in whichever process it falls to."""
    before = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(before)
