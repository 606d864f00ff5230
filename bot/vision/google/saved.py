"""Reads a saved picture, which unlike the screen may have been cropped or stretched."""

from contextlib import suppress

from bot.vision.google.screenshot import read_part, read_screenshot
from bot.vision.screenshot import Extent, Reading
from calibration.errors import NoBoardError
from calibration.geometry import Region
from calibration.google.seams import alignment
from calibration.google.stretch import squared, stretch_of
from calibration.pixels import Pixels

_WELL_ALIGNED = 0.8  # A grid with more `alignment` has no stretch that is worth undoing.
_CLEAR_GAIN = 1.15  # How much better an unstretched picture must fit. Any resizing helps a little.


def read_saved(pixels: Pixels, choice: int = 1, *, extent: Extent = Extent.ANY) -> Reading:
    """Read the largest board, or else a part of one that shows a number. Raises NoBoardError."""
    if extent is Extent.AS_ON_SCREEN:
        return _read(pixels, pixels, choice, extent)
    try:
        plain = _read(pixels, pixels, choice, extent)
    except NoBoardError:
        if unstretched := _read_unstretched(pixels, choice, extent):
            return unstretched
        raise
    shot = plain.shot
    if shot.calibration.restart_button or (
        not shot.board.cut_edges and _alignment(plain) > _WELL_ALIGNED
    ):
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
        may_be_snip = choice == 1 and extent in (Extent.ANY, Extent.KNOWN_WHOLE)
        part = read_part(pixels, whole=whole) if may_be_snip else None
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
