"""The one list of looks, and what is asked of them all. Nothing else imports a look's modules."""

from pathlib import Path

from bot.looks.asking import look_and_reading
from bot.looks.classic import Classic
from bot.looks.google import Google
from bot.looks.learned import Learned
from bot.looks.look import AnyLook
from bot.vision.screenshot import Extent, Reading
from calibration.calibrated import Calibration
from calibration.pixels import Pixels
from calibration.profile import Profile

LOOKS: tuple[AnyLook, ...] = (Google(), Classic(), Learned())
"""Boards rank by this order before their size, so a later look costs an earlier one no time."""

CALIBRATION_TYPES = tuple(look.calibration_type for look in LOOKS)


def read_picture(pixels: Pixels, choice: int = 1, extent: Extent = Extent.ANY) -> Reading:
    """Read the largest board in a picture, or with `choice` another. Raises NoBoardError."""
    return look_and_reading(pixels, choice, extent, LOOKS)[1]


def look_of(calibration: Calibration) -> AnyLook:
    return LOOKS[CALIBRATION_TYPES.index(type(calibration))]


def load_profile(path: Path) -> Profile:
    """Raises BadFileError with the cause."""
    return Profile.load(path, CALIBRATION_TYPES)
