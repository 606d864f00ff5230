"""Keeps the positions that `watch` sees in a folder, for `review`."""

from collections.abc import Callable
from pathlib import Path

from bot.coach.commentary import Comment
from bot.recording.replay import POSITION_SUFFIX
from bot.text.facts import fact_lines
from calibration.files import create_recording_folder, write_whole


class PositionRecorder:
    """Writes each position as a text board. The folder must be new or empty."""

    def __init__(self, folder: Path, tell: Callable[[str], None]) -> None:
        self._folder, self._tell = folder, tell
        self._last: Comment | None = None
        self._count, self._has_failed = 0, False
        create_recording_folder(folder)

    def __call__(self, comment: Comment) -> None:
        if self._has_failed:
            return
        self._count += not comment.revises(self._last)
        self._last = comment
        fatal = comment.review and comment.review.tile
        facts = fact_lines(comment.advice.as_json() | {"fatal": fatal and list(fatal)})
        text = "\n".join([*comment.advice.board.lines, *facts, ""])
        try:
            write_whole(self._folder / f"{self._count:06}{POSITION_SUFFIX}", text.encode())
        except OSError as error:
            self._has_failed = True
            self._tell(f"The recording in {self._folder} ends early ({error.strerror}).")
