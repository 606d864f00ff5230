"""The truth of a practice game."""

from bot.board import Board
from bot.practice.rules.game import Minefield


def solution_of(game: Minefield) -> Board:
    """What lies under every tile."""
    columns, rows = range(game.level.columns), range(game.level.rows)
    return Board(tuple("".join(game.under((x, y)).value for x in columns) for y in rows))
