"""Reads a saved picture, which unlike the screen may have been cropped or stretched."""

from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto

from bot.vision.screenshot import Screenshot, read_part, read_screenshot
from calibration.errors import NoBoardError
from calibration.geometry import Region
from calibration.pixels import Pixels
from calibration.seams import alignment
from calibration.stretch import squared, stretch_of

_WELL_ALIGNED = 0.8  # A grid with more `alignment` has no stretch that is worth undoing.
_CLEAR_GAIN = (
    1.15  # How much better an unstretched picture must fit. Resizing alone helps a little.
)


class Extent(Enum):
    """How much of a board a picture is taken to show."""

    ANY = auto()
    NOT_CUT_OFF = auto()
    """A board that is plainly cut off is refused."""
    KNOWN_WHOLE = auto()
    """The user says that no edge is a cut."""


@dataclass(frozen=True)
class Reading:
    """What a picture shows."""

    shot: Screenshot
    pixels: Pixels
    """The picture that the shot's grid lies on: the original, with any stretch undone."""
    field: Region
    """Where the tiles are in the original."""


def read_saved(pixels: Pixels, choice: int = 1, *, extent: Extent = Extent.ANY) -> Reading:
    """Read the largest board, or else a part of one that shows a number. Raises NoBoardError."""
    try:
        plain = _read(pixels, pixels, choice, extent)
    except NoBoardError:
        if unstretched := _read_unstretched(pixels, choice, extent):
            return unstretched
        raise
    shot = plain.shot
    if shot.calibration.card or (not shot.board.cut_edges and _alignment(plain) > _WELL_ALIGNED):
        return plain
    unstretched = _read_unstretched(pixels, choice, extent)
    return (
        unstretched if unstretched and _merit(unstretched) > _CLEAR_GAIN * _merit(plain) else plain
    )


def _read_unstretched(pixels: Pixels, choice: int, extent: Extent) -> Reading | None:
    if aspect := stretch_of(pixels):
        with suppress(NoBoardError):
            return _read(squared(pixels, aspect), pixels, choice, extent)
    return None


def _read(pixels: Pixels, original: Pixels, choice: int, extent: Extent) -> Reading:
    whole = extent is Extent.KNOWN_WHOLE
    try:
        shot = read_screenshot(pixels, choice, whole=whole)
    except NoBoardError:
        part = (
            read_part(pixels, whole=whole)
            if extent is not Extent.NOT_CUT_OFF and choice == 1
            else None
        )
        if part is None:
            raise
        shot = part
    down, across = (was / now for was, now in zip(original.shape, pixels.shape, strict=True))
    left, top, width, height = shot.calibration.grid.field
    field = Region(*map(round, (left * across, top * down, width * across, height * down)))
    return Reading(shot, pixels, field)


def _merit(reading: Reading) -> float:
    return _alignment(reading) * reading.field.area


def _alignment(reading: Reading) -> float:
    return alignment(reading.pixels, reading.shot.calibration.grid)
