"""Find the function that `--strategy` names."""

import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from bot.board import Board
from bot.errors import InputError
from bot.practice.rules.strategy import Answer, Strategy, describe, whole_answer

_EXAMPLE = "Give MODULE:FUNCTION, such as mine:choose for choose() in mine.py in this folder."


@dataclass(frozen=True)
class NamedStrategy:
    """A strategy that each worker loads for itself. What it prints stays out of the results."""

    name: str

    def __post_init__(self) -> None:
        _load(self.name)

    def __call__(self, board: Board, mines: int) -> Answer:
        with redirect_stdout(sys.stderr):
            return whole_answer(_load(self.name), board, mines)


@cache
def _load(name: str) -> Strategy:
    home, _, function = name.rpartition(":")
    if not (home and function):
        raise InputError(f"{name!r} names no strategy. {_EXAMPLE}")
    folder = Path.cwd()
    if home.endswith(".py"):
        folder, home = folder / Path(home).parent, Path(home).stem
    sys.path.insert(0, str(folder))
    try:
        with redirect_stdout(sys.stderr):
            module = import_module(home)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{home}.".startswith(f"{error.name}."):
            raise InputError(f"There is no module {home} in {folder}. {_EXAMPLE}") from error
        raise InputError(f"Loading {home} raised {describe(error)}. Mend that first.") from error
    strategy: Strategy | None = getattr(module, function, None)
    if not callable(strategy):
        file = getattr(module, "__file__", None) or home
        raise InputError(f"{file} has no function {function}. {_EXAMPLE}")
    return strategy
