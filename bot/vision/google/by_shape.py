"""Reads opened tiles by the overall colour of their ink and by its shape.

Blur, dither and JPEG spoil single pixels but keep their sum, so the direction in which a tile's
colours lean away from its dirt survives them all. Shape settles what that leaves open.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bot.vision.google.colour_table import ColourKind, colour_kinds
from bot.vision.google.sampler import Indices, Sampler
from bot.vision.marks import UNREAD, Numbers
from bot.vision.shapes import likeness, spread
from calibration.google.palette import Palette, as_wide_gamut, mean_shade, pack
from calibration.pixels import Floats, Mask, Pixels, length, middle, to_rgb

_CLOSE_HUE = 7.0  # Degrees by which a rival digit's colour must fit worse than the best one's.
_CLOSE_SHAPE = 0.04  # Likewise for the likeness of shapes.
# How many times bolder than its digit's colour the ink may be. Sharpening overshoots, which is
# believed only where the shape leaves no doubt.
_STRONGEST, _STRONGEST_IF_SHARPENED = 1.4, 2.0
_BATCH = 500  # Tiles at a time, to keep memory small on a huge board.


def read_by_shape(pixels: Pixels, tiles: Indices, sampler: Sampler, palette: Palette) -> Numbers:
    """The number on each of these opened tiles, where there is no doubt of it."""
    numbers = np.full(len(tiles), UNREAD, dtype=np.int8)
    for start in range(0, len(tiles), _BATCH):
        windows = sampler.windows(pixels, tiles[start : start + _BATCH])
        ink = _Ink.beside_grass(windows, palette)
        batch = np.where(ink.is_blank(sampler.middle_rows), 0, ink.digit())
        # In a dark theme a 7 has the colour of grass. Only its shape gives it away.
        if len(rest := np.flatnonzero(batch == UNREAD)):
            bare = _Ink(windows[rest], np.zeros(windows[rest].shape, dtype=bool), palette)
            batch[rest] = np.where(bare.plain_shape() == bare.digit(), bare.digit(), UNREAD)
        numbers[start : start + _BATCH] = batch
    return numbers


def learn_digits(pixels: Pixels, tiles: Indices, sampler: Sampler, palette: Palette) -> Palette:
    """Correct the palette's digit colours by tiles whose shape alone says what they are."""
    ink = _Ink.beside_grass(sampler.windows(pixels, tiles[:_BATCH]), palette)
    shapes = np.where(ink.touched, UNREAD, ink.plain_shape())
    if not len(plain := np.flatnonzero(shapes != UNREAD)):
        return palette

    # Grey grass and dirt do not give a wide gamut away, but the digits do.
    if palette.is_dark:
        wide = palette.recoloured(as_wide_gamut)
        wider = replace(ink, palette=replace(palette, digits=wide.digits, flag=wide.flag))
        ink = min(ink, wider, key=lambda each: each.angles[plain, shapes[plain] - 1].mean())
        palette = ink.palette

    dirt, digits = mean_shade(palette.dirt), list(palette.digits)
    for digit in set(shapes[plain].tolist()):
        alike = shapes == digit
        # One odd tile must not teach a colour that another digit already has.
        taken = ink.angles[alike].min(axis=1).mean() < _CLOSE_HUE and alike.sum() < 3
        if middle(ink.angles[alike, digit - 1]) > 2 * _CLOSE_HUE and not taken:
            seen = dirt + middle(ink.hue[alike] * ink.peak[alike, None])
            digits[digit - 1] = pack(seen[None])[0]
    noiseless = palette.noiseless and tuple(digits) == palette.digits
    return replace(palette, digits=tuple(digits), noiseless=noiseless, guessed=False)


@dataclass(frozen=True)
class _Ink:
    """Whatever differs from the dirt in some tiles' windows, outside what is hidden."""

    windows: Pixels
    hidden: Mask
    palette: Palette

    @classmethod
    def beside_grass(cls, windows: Pixels, palette: Palette) -> "_Ink":
        kinds = colour_kinds(windows, palette)
        hidden = _widen(kinds == ColourKind.GRASS)
        return cls(windows, hidden | _widen(hidden) & (kinds == ColourKind.MIXED_GROUND), palette)

    def is_blank(self, middle_rows: Mask) -> Mask:
        faintest = length(self._inks).min(axis=1)
        clear_rows = (~self.hidden[:, middle_rows]).all(axis=2).sum(axis=1)
        blank: Mask = (self.peak < 0.4 * faintest) & (clear_rows >= 2)
        return blank

    def digit(self) -> Numbers:
        """The one digit that fits both colour and shape; under grass, colour must do alone."""
        strength = self.peak[:, None] / np.maximum(length(self._inks), 1)
        is_plain = self.plain_shape()[:, None] == np.arange(1, 9)
        strongest = np.where(is_plain, _STRONGEST_IF_SHARPENED, _STRONGEST)
        angles = np.where((strength > 0.45) & (strength < strongest), self.angles, 180)
        by_colour = (angles <= angles.min(axis=1, keepdims=True) + _CLOSE_HUE) & (angles < 20)
        likeliest = self._likeness.max(axis=1, keepdims=True)
        by_shape = self._likeness >= np.maximum(likeliest - _CLOSE_SHAPE, 0.74)
        whole = _only(by_colour & by_shape & self._has_digit_size[:, None])

        bold = (angles < 8) & (strength > 0.75) & (self._coverage.mean(axis=(1, 2)) > 0.04)[:, None]
        bold[:, 6:] = False  # Any shadow or rim is as grey as a 7 or an 8.
        part = np.where(_only(by_colour) == _only(bold), _only(bold), UNREAD)
        sure_of_whole = ~self.touched | (_only(by_colour) == whole) | (self.plain_shape() == whole)
        read = np.where((whole != UNREAD) & sure_of_whole, whole, UNREAD)
        return np.where((read == UNREAD) & self.touched, part, read).astype(np.int8)

    def plain_shape(self) -> Numbers:
        """The digit that the shape is beyond doubt, whatever its colour."""
        likeliest = self._likeness.max(axis=1, keepdims=True)
        clear = (likeliest > 0.86) & self._has_digit_size[:, None] & (self.peak > 25)[:, None]
        return _only((self._likeness >= likeliest - 1.5 * _CLOSE_SHAPE) & clear)

    @cached_property
    def peak(self) -> Floats:
        """How far the boldest ink is from the dirt, not counting a stray pixel or two."""
        strengths = np.sort(self._strength.reshape(len(self.windows), -1), axis=1)
        return strengths[:, -3 - strengths.shape[1] // 100]

    @cached_property
    def hue(self) -> Floats:
        """The direction in which the ink leans away from the dirt, of length 1."""
        around = _widen(self._coverage > 0).astype(np.float32)
        total: Floats = np.einsum("tyxc,tyx->tc", self._lean, around)
        return np.asarray(total / np.maximum(length(total), 1e-6)[:, None], dtype=np.float32)

    @cached_property
    def angles(self) -> Floats:
        """Degrees between that direction and each digit's."""
        cosines = np.einsum("tdc,tc->td", self._inks, self.hue) / (length(self._inks) + 1e-6)
        degrees: Floats = np.degrees(np.arccos(np.clip(cosines, -1, 1)))
        return degrees

    @cached_property
    def touched(self) -> Mask:
        """Whether grass may hide some of the ink."""
        return np.asarray((_widen(self._coverage > 0) & self.hidden).any(axis=(1, 2)))

    @cached_property
    def _dirt(self) -> Floats:
        """Each tile's own shade of dirt, lit or not: the one that most of its rim is nearest."""
        plain = to_rgb(self.palette.dirt)
        shades = np.concatenate([plain, self.palette.lit(plain)])
        rim = to_rgb(self.windows[:, ::2, (0, 1, -2, -1)]).reshape(len(self.windows), -1, 1, 3)
        misses = np.minimum(length(rim - shades), 20 * self.palette.contrast)
        dirt: Floats = shades[misses.sum(axis=1).argmin(axis=1)]
        return dirt

    @cached_property
    def _inks(self) -> Floats:
        return to_rgb(self.palette.digits) - self._dirt[:, None]

    @cached_property
    def _lean(self) -> Floats:
        return (to_rgb(self.windows) - self._dirt[:, None, None]) * ~self.hidden[..., None]

    @cached_property
    def _strength(self) -> Floats:
        return length(self._lean)

    @cached_property
    def _coverage(self) -> Floats:
        """How much of each sample is ink, from 0 to 1, with faint noise left out."""
        share = self._strength / np.maximum(self.peak, 1)[:, None, None]
        coverage: Floats = np.clip((share - 0.3) / 0.6, 0, 1)
        return coverage

    @cached_property
    def _likeness(self) -> Floats:
        return likeness(self._coverage)[:, 1:9]

    @cached_property
    def _has_digit_size(self) -> Mask:
        side = self.windows.shape[1]
        _, height = spread(self._coverage.sum(axis=2))
        return np.asarray((height > 0.16 * side) & (self._coverage.mean(axis=(1, 2)) < 0.55))


def _only(candidates: Mask) -> Numbers:
    """The digit, where [tile, digit - 1] has exactly one."""
    single = candidates.sum(axis=1) == 1
    return np.where(single, candidates.argmax(axis=1) + 1, UNREAD).astype(np.int8)


def _widen(mask: Mask) -> Mask:
    """Grow a [tile, y, x] mask by one sample up, down, left and right."""
    wider = mask.copy()
    wider[:, 1:] |= mask[:, :-1]
    wider[:, :-1] |= mask[:, 1:]
    wider[:, :, 1:] |= mask[:, :, :-1]
    wider[:, :, :-1] |= mask[:, :, 1:]
    return wider
