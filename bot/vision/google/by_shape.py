"""Reads opened tiles by the overall colour of their ink and by its shape.

Blur, dither and JPEG spoil single pixels but keep their sum, so the direction in which a tile's
colours differ from its dirt survives them all. Shape settles what that leaves open.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bot.vision.digit_shapes import likeness, spread
from bot.vision.google.colour_table import ColourKind, colour_kinds
from bot.vision.google.sampler import Indices, Sampler
from bot.vision.tile_masks import UNREAD, Numbers
from calibration.google.palette import Palette, as_wide_gamut, mean_shade, pack
from calibration.pixels import Floats, Mask, Pixels, length, middle, to_rgb

# Degrees between the hue of a tile's ink and that of a digit.
_CLOSE_HUE = 7.0  # A rival digit's must fit this much worse than the best one's.
_FARTHEST_HUE, _FARTHEST_HUE_IF_HIDDEN = 20, 8

# Likeness of shapes, of which 1 is the most.
_LIKELY_SHAPE, _PLAIN_SHAPE = 0.74, 0.86
_CLOSE_SHAPE, _CLOSE_PLAIN_SHAPE = 0.04, 0.06  # A rival digit's must be this much less.

# How bold the ink is, as a share of a digit's colour. Sharpening overshoots, which is believed
# only where the shape leaves no doubt.
_BOLDEST_BLANK, _FAINTEST, _FAINTEST_IF_HIDDEN = 0.4, 0.45, 0.75
_STRONGEST, _STRONGEST_IF_SHARPENED = 1.4, 2.0

_FAINTEST_PLAIN = 25  # Levels from the dirt, for ink that is read by its shape alone.
_RIM_SLACK = 20  # Levels past which a sample of the rim counts as no dirt at all.
_NOISE, _RAMP = 0.3, 0.6  # Shares of the boldest ink: where coverage starts, and how it rises.
_LEAST_INK_IF_HIDDEN, _MOST_INK = 0.04, 0.55  # Shares of a tile's window.
_LEAST_HEIGHT = 0.16  # The ink's standard deviation from top to bottom, in window sides.
_FEWEST_TO_TEACH = 3  # Tiles that must agree before a digit gets the colour of another.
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
    shapes = np.where(ink.partly_hidden, UNREAD, ink.plain_shape())
    if not len(plain := np.flatnonzero(shapes != UNREAD)):
        return palette

    # A wide gamut hardly changes a dark theme's grey grass and dirt, so only the digits show it.
    if palette.is_dark:
        wide = palette.recoloured(as_wide_gamut)
        wider = replace(ink, palette=replace(palette, digits=wide.digits, flag=wide.flag))
        ink = min(ink, wider, key=lambda each: each.angles[plain, shapes[plain] - 1].mean())
        palette = ink.palette

    dirt, digits = mean_shade(palette.dirt), list(palette.digits)
    for digit in set(shapes[plain].tolist()):
        alike = shapes == digit
        taken = ink.angles[alike].min(axis=1).mean() < _CLOSE_HUE and alike.sum() < _FEWEST_TO_TEACH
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
        blank: Mask = (self.peak < _BOLDEST_BLANK * faintest) & (clear_rows >= 2)
        return blank

    def digit(self) -> Numbers:
        """The one digit that fits both colour and shape; under grass, colour must do alone."""
        strength = self.peak[:, None] / np.maximum(length(self._inks), 1)
        is_plain = self.plain_shape()[:, None] == np.arange(1, 9)
        strongest = np.where(is_plain, _STRONGEST_IF_SHARPENED, _STRONGEST)
        angles = np.where((strength > _FAINTEST) & (strength < strongest), self.angles, 180)
        best = angles.min(axis=1, keepdims=True)
        by_colour = (angles <= best + _CLOSE_HUE) & (angles < _FARTHEST_HUE)
        likeliest = self._likeness.max(axis=1, keepdims=True)
        by_shape = self._likeness >= np.maximum(likeliest - _CLOSE_SHAPE, _LIKELY_SHAPE)
        whole = _only(by_colour & by_shape & self._has_digit_size[:, None])

        bold = (angles < _FARTHEST_HUE_IF_HIDDEN) & (strength > _FAINTEST_IF_HIDDEN)
        bold &= (self._coverage.mean(axis=(1, 2)) > _LEAST_INK_IF_HIDDEN)[:, None]
        bold[:, 6:] = False  # Any shadow or rim is as grey as a 7 or an 8.
        part = np.where(_only(by_colour) == _only(bold), _only(bold), UNREAD)
        confirmed = (_only(by_colour) == whole) | (self.plain_shape() == whole)
        read = np.where((whole != UNREAD) & (confirmed | ~self.partly_hidden), whole, UNREAD)
        return np.where((read == UNREAD) & self.partly_hidden, part, read).astype(np.int8)

    def plain_shape(self) -> Numbers:
        """The digit that the shape is beyond doubt, whatever its colour."""
        likeliest = self._likeness.max(axis=1, keepdims=True)
        is_digit = self._has_digit_size & (self.peak > _FAINTEST_PLAIN)
        clear = (likeliest > _PLAIN_SHAPE) & is_digit[:, None]
        return _only((self._likeness >= likeliest - _CLOSE_PLAIN_SHAPE) & clear)

    @cached_property
    def peak(self) -> Floats:
        """How far the boldest ink is from the dirt, not counting a stray pixel or two."""
        strengths = np.sort(self._strength.reshape(len(self.windows), -1), axis=1)
        return strengths[:, -3 - strengths.shape[1] // 100]

    @cached_property
    def hue(self) -> Floats:
        """The direction in which the ink's colour lies from the dirt, of length 1."""
        around = _widen(self._coverage > 0).astype(np.float32)
        total: Floats = np.einsum("tyxc,tyx->tc", self._from_dirt, around)
        return np.asarray(total / np.maximum(length(total), 1e-6)[:, None], dtype=np.float32)

    @cached_property
    def angles(self) -> Floats:
        """Degrees between that direction and each digit's."""
        cosines = np.einsum("tdc,tc->td", self._inks, self.hue) / (length(self._inks) + 1e-6)
        degrees: Floats = np.degrees(np.arccos(np.clip(cosines, -1, 1)))
        return degrees

    @cached_property
    def partly_hidden(self) -> Mask:
        """Whether grass may hide some of the ink."""
        return np.asarray((_widen(self._coverage > 0) & self.hidden).any(axis=(1, 2)))

    @cached_property
    def _dirt(self) -> Floats:
        """Each tile's own shade of dirt, lit or not: the one that most of its rim is nearest."""
        plain = to_rgb(self.palette.dirt)
        shades = np.concatenate([plain, self.palette.lit(plain)])
        rim = to_rgb(self.windows[:, ::2, (0, 1, -2, -1)]).reshape(len(self.windows), -1, 1, 3)
        misses = np.minimum(length(rim - shades), _RIM_SLACK * self.palette.contrast)
        dirt: Floats = shades[misses.sum(axis=1).argmin(axis=1)]
        return dirt

    @cached_property
    def _inks(self) -> Floats:
        return to_rgb(self.palette.digits) - self._dirt[:, None]

    @cached_property
    def _from_dirt(self) -> Floats:
        return (to_rgb(self.windows) - self._dirt[:, None, None]) * ~self.hidden[..., None]

    @cached_property
    def _strength(self) -> Floats:
        return length(self._from_dirt)

    @cached_property
    def _coverage(self) -> Floats:
        """How much of each sample is ink, from 0 to 1, with faint noise left out."""
        share = self._strength / np.maximum(self.peak, 1)[:, None, None]
        coverage: Floats = np.clip((share - _NOISE) / _RAMP, 0, 1)
        return coverage

    @cached_property
    def _likeness(self) -> Floats:
        return likeness(self._coverage)[:, 1:9]

    @cached_property
    def _has_digit_size(self) -> Mask:
        side = self.windows.shape[1]
        _, height = spread(self._coverage.sum(axis=2))
        inked = self._coverage.mean(axis=(1, 2))
        return np.asarray((height > _LEAST_HEIGHT * side) & (inked < _MOST_INK))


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
