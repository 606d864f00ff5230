"""Let someone else's function play, and say exactly where it went wrong."""

import random
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple, TypeGuard

from bot.board import Board, Position, State, Tile
from bot.errors import InputError
from bot.practice.rules.seeded_game import Game, checked_tile
from bot.practice.rules.series import Series

Answer = Position | Iterable[Position]
Strategy = Callable[[Board, int], Answer]
"""From a board and its mine total to the tile to dig, or to several."""

_RANDOM_IN_USE = threading.RLock()


class StrategyError(InputError):
    """A strategy raised, or named no covered tile. The message ends with the board."""


class Attempt(NamedTuple):
    """How a strategy did in one game, and where it opened, which decided the mines."""

    won: bool
    first: Position


def ask(strategy: Strategy, board: Board, mines: int, where: str = "") -> list[Position]:
    """The tiles that a strategy would dig, in its order: at least one, each covered or flagged.

    Raises StrategyError, which says `where` the board came up.
    """
    try:
        try:
            answer = whole_answer(strategy, board, mines)
        except (Exception, SystemExit) as error:
            raise InputError(f"it raised {describe(error)}.") from error
        return _checked_tiles(answer, board)
    except InputError as error:
        place = f"in {where}, on" if where else "on"
        raise StrategyError(
            f"The strategy failed: {error}\nThat was {place} this board:\n{board}"
        ) from error.__cause__


def whole_answer(strategy: Strategy, board: Board, mines: int) -> Answer:
    """Call a strategy. If it yields its tiles, take them now, but no more than the board has."""
    answer = strategy(board, mines)
    if isinstance(answer, Iterator):
        return list(islice(answer, max(2, board.columns * board.rows)))
    return answer


def attempt(series: Series, strategy: Strategy, number: int) -> Attempt:
    """Let the strategy make every move of one game, the first included."""
    game = Game(series.level, series.rules, series.seed, number, no_guess=series.no_guess)
    name = f"game {number} of seed {series.seed} ({series.level}, {series.rules.value} rules"
    dug: list[Position] = []
    with _seeded_random(f"strategy {series.seed}/{number}"):
        while not game.state.is_over:
            where = f"{name}, opened at {dug[0]})" if dug else f"{name})"
            for tile in ask(strategy, game.board, series.level.mines, where):
                if not game.state.is_over:
                    game.dig(tile)
                    dug.append(tile)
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


def _checked_tiles(answer: object, board: Board) -> list[Position]:
    named = list(answer) if _has_items(answer) else [answer]
    if not named:
        raise InputError("it returned no tile. Give at least one, even if none is safe.")
    if not _has_items(named[0]):
        named = [answer]
    tiles = list(dict.fromkeys(checked_tile(tile, board.columns, board.rows) for tile in named))
    for tile in tiles:
        if board[tile] not in (Tile.COVERED, Tile.FLAG):
            state = "unreadable" if board[tile] is Tile.UNKNOWN else "open already"
            raise InputError(f"{tile} is {state}. Give a covered tile, as (column, row).")
    return tiles


def _has_items(value: object) -> TypeGuard[Iterable[object]]:
    # An array of no dimensions claims to be iterable, but is one number.
    is_one = isinstance(value, str) or getattr(value, "ndim", None) == 0
    return isinstance(value, Iterable) and not is_one


@contextmanager
def _seeded_random(seed: str) -> Iterator[None]:
    """So a strategy that uses `random` plays a game alike in whichever process it falls to.

    Threads share that generator, so they take turns.
    """
    with _RANDOM_IN_USE:
        before = random.getstate()
        random.seed(seed)
        try:
            yield
        finally:
            random.setstate(before)
