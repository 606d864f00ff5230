"""Reads the header's counter of mines less flags: white digits between flag and clock."""

import numpy as np

from bot.vision.digit_shapes import likeness
from calibration.geometry import Region
from calibration.google.palette import Palette, mean_shade
from calibration.pixels import Floats, Mask, Pixels, length, to_rgb

_DIGIT_WIDTH = 0.78  # From one digit to the next, over their height.
_WIDEST = 2  # The counter ends within so many header heights of the flag.
_FRINGE_NOISE = 0.05  # How much darker than the header a fringe may be, as a share of white.
_SMALLEST_HEIGHT = 6  # Pixels. Lower digits cannot be told apart.
_WIDEST_GAP, _TALLEST = 0.14, 0.5  # Of the counter's digits, in header heights.
_LOWEST_LINE = 0.62  # Header heights from its top. The counter's digits begin well above.
_TALLEST_MINUS, _DIGIT_GAP = 0.4, 0.1  # In digit heights.
_LEAST_LIKENESS, _LEAST_LEAD = 0.8, 0.04  # Of the best digit's shape, and over the second best.

# Shares of an ink's full strength.
_LEAST_RED, _LEAST_YELLOW, _LEAST_WHITE, _FAINTEST_WHITE = 0.7, 0.6, 0.4, 0.15
_OTHER_COLOUR = 0.25  # A pixel that is further than this from the ink's blends is none of it.
# Shares of the boldest ink in view that make a column part of a mark, or of a digit.
_LEAST_MARK, _LEAST_GLYPH = 0.35, 0.3


def read_counter(pixels: Pixels, header: Region, palette: Palette) -> int | None:
    """The counter's value, or None unless every digit of it is plain."""
    bar, ground = pixels[header.slices], to_rgb(palette.header)
    # The flag is large, so every second row is enough to find it.
    red = _coverage(to_rgb(bar[::2]) - ground, mean_shade(palette.flag) - ground) > _LEAST_RED
    icons = _runs(red.sum(axis=0) > 0)
    if not icons:
        return None
    _, flag_end = max(icons, key=lambda run: run[1] - run[0])
    offsets = to_rgb(bar[:, flag_end : flag_end + _WIDEST * header.height]) - ground
    yellow = _coverage(offsets, to_rgb(palette.mines[0]) - ground) > _LEAST_YELLOW
    # A digit's fringe can be yellow too, but only a pixel or two wide.
    if clock := [start for start, stop in _runs(yellow.sum(axis=0) >= 2) if stop - start > 2]:
        offsets = offsets[:, : max(1, clock[0] - 1)]
    ink = _white_coverage(offsets, to_rgb(palette.white) - ground)
    strength = length(offsets)
    # In a narrow header, the timer wraps onto a second line, below the counter.
    if len(lines := _runs(ink.max(axis=1) > _FAINTEST_WHITE)) > 1:
        wrapped = next((top for top, _ in lines if top > _LOWEST_LINE * len(ink)), len(ink))
        ink[wrapped:] = strength[wrapped:] = 0
    marks = _first_word(ink, _runs(strength.max(axis=0) > _LEAST_MARK * strength.max(initial=1)))
    if not marks:
        return None

    word = ink[:, marks[0][0] : marks[-1][1]]
    height = _height(word)
    sign = -1 if _height(ink[:, slice(*marks[0])]) < _TALLEST_MINUS * height else 1
    start = marks[1][0] - marks[0][0] if sign < 0 else 0
    digits = [_digit(glyph) for glyph in _glyphs(word[:, start:], height)]
    if not digits or None in digits or height < _SMALLEST_HEIGHT:
        return None
    return sign * int("".join(map(str, digits)))


def _first_word(ink: Floats, marks: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The white marks before the first wide gap."""
    word: list[tuple[int, int]] = []
    for start, stop in marks:
        is_white = ink[:, start:stop].max() > _LEAST_WHITE
        if word and (not is_white or start - word[-1][1] > _WIDEST_GAP * len(ink)):
            break
        if is_white:
            word.append((start, stop))
    return word if _height(ink[:, : word[-1][1] if word else 0]) < _TALLEST * len(ink) else []


def _glyphs(word: Floats, height: int) -> list[Floats]:
    """Split at the gaps, and evenly where blur has joined digits."""
    glyphs = []
    for start, stop in _runs(word.max(axis=0) > _LEAST_GLYPH * word.max()):
        count = max(1, round((stop - start + _DIGIT_GAP * height) / (_DIGIT_WIDTH * height)))
        glyphs += np.array_split(word[:, start:stop], count, axis=1)
    return glyphs


def _digit(glyph: Floats) -> int | None:
    scores = likeness(np.where(glyph > _FAINTEST_WHITE, glyph, 0)[None])[0]
    second, best = np.sort(scores)[-2:]
    return int(scores.argmax()) if best > _LEAST_LIKENESS and best - second > _LEAST_LEAD else None


def _coverage(offsets: Floats, ink: Floats) -> Floats:
    """How much of each pixel is this ink; 0 where it is some other colour."""
    share = offsets @ ink / (ink @ ink + 1e-6)
    fits = length(offsets - share[..., None] * ink) < _OTHER_COLOUR * length(ink)
    return np.where(fits, np.clip(share, 0, 1), 0).astype(np.float32)


def _white_coverage(offsets: Floats, white: Floats) -> Floats:
    """Windows smooths each channel by itself, so that few pixels of a thin stroke are grey."""
    shares = offsets / np.maximum(white, 1)
    # The flag is darker than the header in green and blue, and the clock in blue.
    is_fringe = shares.min(axis=-1) > -_FRINGE_NOISE
    fringes = np.clip(shares.mean(axis=-1), 0, 1) * is_fringe
    plain = _coverage(offsets, white)
    return np.where(plain > 0, plain, fringes).astype(np.float32)


def _height(ink: Floats) -> int:
    rows = np.flatnonzero(ink.max(axis=1, initial=0) > _LEAST_WHITE * ink.max(initial=0))
    return int(np.ptp(rows)) + 1 if len(rows) else 0


def _runs(mask: Mask) -> list[tuple[int, int]]:
    """The start and the end of each stretch of True."""
    changes = np.flatnonzero(np.diff(mask, prepend=False, append=False)).tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))
