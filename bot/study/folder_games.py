"""Every game in a folder, judged."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from bot.coach.commentary import Commentator
from bot.coach.recorded import positions
from bot.coach.situation import Situation
from bot.errors import InputError
from bot.recording.reader import is_recording
from bot.study.judged_game import JudgedGame
from bot.study.recorded_games import recorded_games


def games_in(folder: Path, mines: int | None, tell: Callable[[str], None]) -> Iterator[JudgedGame]:
    """Those in which a move was seen. Raises InputError or NoBoardError."""
    if is_recording(folder):
        games = recorded_games(folder, mines, tell)
    else:
        games = games_of(positions(folder), mines, tell)
    return (game for game in games if game.moves)


def games_of(
    situations: Iterable[Situation], mines: int | None, tell: Callable[[str], None]
) -> Iterator[JudgedGame]:
    """The clicks are worked out from one position and the next, as `watch` does."""
    commentator, last = Commentator(mines), None
    for number, situation in enumerate(situations, 1):
        try:
            comment = commentator.comment(situation)
        except InputError as error:
            tell(f"Position {number} is left out. {error}")
            continue
        if comment.log or comment.review:
            if last and not (comment.log and comment.log is last.log):
                yield JudgedGame.of(last)
            last = comment
    if last:
        yield JudgedGame.of(last)
