"""Keeps the games that `watch` sees to their end in the history."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from bot.coach.commentary import Comment

if TYPE_CHECKING:
    from bot.study.keeper import Keeper


class GameSaver:
    def __init__(self, tell: Callable[[str], None]) -> None:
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
            replacing = self._saved if comment.revises(self._last) else None
            self._saved = self._keeper.save(JudgedGame.of(comment), replacing=replacing)
            self._last = comment
