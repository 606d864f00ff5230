"""Asks several looks about one picture, and decides whose answer counts."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.looks.look import AnyLook
from bot.looks.second_opinion import is_doubtful, is_misread, overrules
from bot.vision.screenshot import Extent, Reading, TooFewBoardsError
from calibration.errors import NoBoardError, most_useful
from calibration.pixels import Pixels

Answer = TypeVar("Answer")


def ask_looks(
    question: Callable[[AnyLook], Answer], looks: Sequence[AnyLook]
) -> tuple[AnyLook, Answer]:
    """The first look that does not raise NoBoardError, and its answer.

    If all do, raises the most useful of their errors.
    """
    refusals = []
    for look in looks:
        try:
            return look, question(look)
        except NoBoardError as error:
            refusals.append(error)
    raise most_useful(refusals)


def look_and_reading(
    pixels: Pixels, choice: int, extent: Extent, looks: Sequence[AnyLook]
) -> tuple[AnyLook, Reading]:
    """Read the board of this rank by size. Raises NoBoardError.

    A look of last resort is asked only if the others find no board, or a doubtful one.
    """
    usual = [look for look in looks if not look.is_last_resort]

    def by_last_resort() -> tuple[AnyLook, Reading]:
        last_resorts = [look for look in looks if look.is_last_resort]
        return ask_looks(lambda look: look.read_saved(pixels, choice, extent), last_resorts)

    try:
        answer = _by_rank(pixels, choice, extent, usual)
    except NoBoardError as refusal:
        try:
            answer = by_last_resort()
        except NoBoardError as error:
            raise most_useful([refusal, error]) from None
        if not refusal.saw_nothing and any(it.recognises(pixels, answer[1].shot) for it in usual):
            raise
        return answer
    if is_doubtful(shot := answer[1].shot, extent):
        try:
            other = by_last_resort()
            return other if overrules(other[1], answer[1]) else answer
        except (NoBoardError, TooFewBoardsError):
            if is_misread(shot):
                raise
    return answer


def _by_rank(
    pixels: Pixels, choice: int, extent: Extent, looks: Sequence[AnyLook]
) -> tuple[AnyLook, Reading]:
    passed_over = 0

    def read(look: AnyLook) -> Reading:
        nonlocal passed_over
        try:
            return look.read_saved(pixels, choice - passed_over, extent)
        except TooFewBoardsError as error:
            passed_over += error.count
            raise NoBoardError from error

    try:
        return ask_looks(read, looks)
    except NoBoardError:
        if passed_over:
            raise TooFewBoardsError(choice, passed_over) from None
        raise
