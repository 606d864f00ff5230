"""The one list of looks, and what is asked of them all. Nothing else imports a look's modules."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from bot.looks.classic import Classic
from bot.looks.google import Google
from bot.looks.look import AnyLook
from bot.vision.screenshot import Extent, Reading, TooFewBoardsError
from calibration.calibrated import Calibration
from calibration.errors import HiddenBoardError, NoBoardError
from calibration.pixels import Pixels
from calibration.profile import Profile

LOOKS: tuple[AnyLook, ...] = (Google(), Classic())
"""Boards rank by this order before their size, so a later look costs an earlier one no time."""

CALIBRATION_TYPES = tuple(look.calibration_type for look in LOOKS)

_Answer = TypeVar("_Answer")


def ask_looks(
    question: Callable[[AnyLook], _Answer], looks: Sequence[AnyLook] = LOOKS
) -> tuple[AnyLook, _Answer]:
    """The first look that does not raise NoBoardError, and its answer.

    If all do, a look that saw part of a board gives the most useful error.
    """
    refusals = []
    for look in looks:
        try:
            return look, question(look)
        except NoBoardError as error:
            refusals.append(error)
    raise max(refusals, key=lambda error: isinstance(error, HiddenBoardError))


def read_picture(pixels: Pixels, choice: int = 1, extent: Extent = Extent.ANY) -> Reading:
    """Read the largest board in a picture, or with `choice` another. Raises NoBoardError."""
    passed_over = 0

    def read(look: AnyLook) -> Reading:
        nonlocal passed_over
        try:
            return look.read_saved(pixels, choice - passed_over, extent)
        except TooFewBoardsError as error:
            passed_over += error.count
            raise NoBoardError from error

    try:
        return ask_looks(read)[1]
    except NoBoardError:
        if passed_over:
            raise TooFewBoardsError(choice, passed_over) from None
        raise


def look_of(calibration: Calibration) -> AnyLook:
    return LOOKS[CALIBRATION_TYPES.index(type(calibration))]


def load_profile(path: Path) -> Profile:
    """Raises BadFileError with the cause."""
    return Profile.load(path, CALIBRATION_TYPES)
