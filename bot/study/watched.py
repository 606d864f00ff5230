"""Keeps what `watch` sees: the positions in a folder, and the finished games in the history."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from bot.coach.commentary import Comment
from bot.coach.recorded import POSITION_SUFFIX
from bot.errors import InputError
from bot.text.facts import fact_lines
from calibration.files import write_whole

if TYPE_CHECKING:
    from bot.study.keeper import Keeper

Tell = Callable[[str], None]


class PositionRecorder:
    """Writes each position as a text board. Raises InputError unless the folder is new or empty."""

    def __init__(self, folder: Path, tell: Tell) -> None:
        self._folder, self._tell = folder, tell
        self._last: Comment | None = None
        self._count, self._has_failed = 0, False
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if any(folder.iterdir()):
                raise InputError(f"{folder} is not empty. Give --record a new folder.")
        except OSError as error:
            raise InputError(
                f"Cannot record in {folder} ({error.strerror}). Give --record another folder."
            ) from error

    def __call__(self, comment: Comment) -> None:
        if self._has_failed:
            return
        self._count += not _is_revised(self._last, comment)
        self._last = comment
        fatal = comment.review and comment.review.tile
        facts = fact_lines(comment.advice.as_json() | {"fatal": fatal and list(fatal)})
        text = "\n".join([*comment.advice.board.lines, *facts, ""])
        try:
            write_whole(self._folder / f"{self._count:06}{POSITION_SUFFIX}", text.encode())
        except OSError as error:
            self._has_failed = True
            self._tell(f"The recording in {self._folder} ends early ({error.strerror}).")


class GameSaver:
    def __init__(self, tell: Tell) -> None:
        self._tell = tell
        self._keeper: Keeper | None = None
        self._last: Comment | None = None
        self._saved: int | None = None

    def __call__(self, comment: Comment) -> None:
        if comment.tally:
            # Imported here, so that the first hint does not wait for the database to load.
            from bot.study.judged_game import JudgedGame
            from bot.study.keeper import Keeper

            self._keeper = self._keeper or Keeper("watch", self._tell)
            replacing = self._saved if _is_revised(self._last, comment) else None
            self._saved = self._keeper.save(JudgedGame.of(comment), replacing=replacing)
            self._last = comment


def _is_revised(last: Comment | None, comment: Comment) -> bool:
    """Whether it is the same loss again, now that the user has picked the fatal tile."""
    return last is not None and last.advice is comment.advice
