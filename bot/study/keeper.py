"""The history as a command uses it during play: whatever is wrong with the file, play goes on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.board import Board
from bot.study.history import Command, History
from bot.study.judged_game import JudgedGame
from bot.study.progress import Progress
from calibration.errors import BadFileError
from calibration.program import PROGRAM

_MOST_MISSES = 10


class Keeper:
    def __init__(self, source: Command, tell: Callable[[str], None]) -> None:
        self._history, self._source, self._tell = History(), source, tell
        self.trouble = ""
        """Why the last game was not saved, or the history could not be read."""

    def save(
        self, game: JudgedGame, seconds: float | None = None, replacing: int | None = None
    ) -> int | None:
        """Returns the game's id, if it was saved."""
        with self._going_on():
            is_first = not self._history.progress().games
            saved = self._history.save(game, self._source, seconds, replacing)
            self.trouble = ""
            if is_first:
                self._tell(
                    f"Your games are saved in {self._history.path}, as boards and verdicts. "
                    f"`{PROGRAM} progress` shows them, and with --forget deletes them."
                )
            return saved
        return None

    def progress(self) -> Progress:
        with self._going_on():
            return self._history.progress()
        return Progress()

    def missed_positions(self) -> list[Board]:
        with self._going_on():
            return self._history.missed_positions(_MOST_MISSES)
        return []

    @contextmanager
    def _going_on(self) -> Iterator[None]:
        try:
            yield
        except BadFileError as error:
            trouble = f"{error} Until then, no game is saved."
            if trouble != self.trouble:
                self._tell(trouble)
            self.trouble = trouble
