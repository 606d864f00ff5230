"""Plays Google Minesweeper by looking at the screen and moving the mouse.

The names here are the whole public API; docs/api.md shows them in use.
"""

from importlib import import_module

TYPE_CHECKING = False  # Type checkers know this name, and `typing` is slow to load.
if TYPE_CHECKING:
    from bot.board import Board, Position, State, Tile
    from bot.coach.step_json import ExplainedStep
    from bot.errors import InputError
    from bot.practice.rules.seeded_game import Game
    from bot.practice.rules.simulation import simulate
    from bot.practice.rules.strategy import StrategyError
    from bot.solver import Analysis, ImpossibleBoardError, analyse
    from calibration.errors import BadFileError, NoBoardError
    from calibration.images import ImageSource
else:
    _HOMES = (
        "bot.errors",
        "calibration.errors",
        "bot.board",
        "bot.solver",
        "bot.practice.rules.seeded_game",
        "bot.practice.rules.strategy",
        "bot.practice.rules.simulation",
    )

    def __getattr__(name):
        """Load on first use, as the command line cannot handle Ctrl-C until this file has run."""
        if name in __all__:
            for home in map(import_module, _HOMES):
                if hasattr(home, name):
                    return getattr(home, name)
        raise AttributeError(f"module 'bot' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})


__version__ = "0.1.0"
__all__ = [
    "Analysis",
    "BadFileError",
    "Board",
    "Game",
    "ImpossibleBoardError",
    "InputError",
    "NoBoardError",
    "Position",
    "State",
    "StrategyError",
    "Tile",
    "analyse",
    "explain",
    "read_image",
    "simulate",
]


def explain(board: "Board", mines: int | None = None) -> "list[ExplainedStep]":
    """The coach's steps for the certain tiles, each with the fields that it has in JSON."""
    # Imported here, because the coach loads Pillow.
    from bot.coach import advice

    return advice.explain(board, mines)


def read_image(path: "ImageSource") -> "Board":
    """Read the largest board in a screenshot, or a part. Raises BadFileError or NoBoardError.

    In place of a path, it takes a Pillow image, an RGB array, an open binary file or its bytes.
    """
    # Imported here, so that a program that only solves never loads Pillow.
    from dataclasses import replace

    from bot.looks import read_picture
    from calibration.images import load_image

    seen = read_picture(load_image(path)).shot
    return replace(seen.board, state=seen.state)
