"""The one list of looks, and what is asked of them all. Nothing else imports a look's modules."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from bot.looks.google import Google
from bot.looks.look import AnyLook
from bot.vision.screenshot import Extent, Reading
from calibration.errors import HiddenBoardError, NoBoardError
from calibration.pixels import Pixels
from calibration.profile import Profile

_GOOGLE: AnyLook = Google()
LOOKS = (_GOOGLE,)

LOOK_OF_VERSION_1 = _GOOGLE
"""Profiles and recordings of that version do not name their look."""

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
    return ask_looks(lambda look: look.read_saved(pixels, choice, extent))[1]


def load_profile(path: Path) -> Profile:
    """Raises BadFileError with the cause."""
    return Profile.load(path, LOOK_OF_VERSION_1.calibration_type)
