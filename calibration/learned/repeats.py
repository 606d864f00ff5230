"""Finds the places where a picture's lines repeat at about the same distance across and down."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from calibration.geometry import Region
from calibration.learned.lines import Lines
from calibration.pixels import Floats, Mask

# The picture is looked at through square windows that overlap by half, at each of these zooms.
_ZOOMS = (1, 2, 4, 8)
_WINDOW = 96  # Samples along a side. At each zoom, a sample is so many pixels.
_HALF = _WINDOW // 2
_PITCHES = np.arange(11, 28)  # In samples: over an octave, so that the zooms overlap.
_MOST_ASPECT = 1.5
_LEAST_MATCH = 0.3  # The correlation of a window's lines with themselves, one pitch further on.
_AS_GOOD = 0.8  # A shorter repeat with this share of the match is the real one.


class Repeat(NamedTuple):
    match: float
    window: Region
    pitches: tuple[float, float]
    """Across and down, to a few hundredths."""


def find_repeats(lines: Lines) -> list[list[Repeat]]:
    """Those of each zoom, the finest first. Within a zoom, the most regular is first."""
    bands = [_sums(mask, _HALF) for mask in lines]
    return [sorted(_repeats_at(bands, zoom), reverse=True) for zoom in _ZOOMS]


def _repeats_at(bands: list[Floats], zoom: int) -> list[Repeat]:
    across, down = _self_matches(bands[0], zoom), _self_matches(bands[1], zoom).swapaxes(0, 1)
    are_alike = np.abs(np.log(_PITCHES[:, None] / _PITCHES)) <= np.log(_MOST_ASPECT)
    pairs = (across[..., _PITCHES, None] + down[..., None, _PITCHES]) * are_alike
    # Two tiles repeat as well as one does, so the shorter pitch has a start.
    pairs *= np.outer(_PITCHES, _PITCHES) ** -0.25 * _PITCHES[-1] ** 0.5
    repeats = []
    for row, column in np.argwhere(pairs.max(axis=(2, 3)) > 2 * _LEAST_MATCH).tolist():
        x, y = _PITCHES[list(divmod(pairs[row, column].argmax(), len(_PITCHES)))].tolist()
        axes = (across[row, column], x), (down[row, column], y)
        match = min(float(matches[pitch]) for matches, pitch in axes)
        if match > _LEAST_MATCH and not all(_repeats_sooner(*axis) for axis in axes):
            window = Region(*(zoom * it for it in (column * _HALF, row * _HALF, _WINDOW, _WINDOW)))
            repeats.append(Repeat(match, window, (x * zoom, y * zoom)))
    return repeats


def _repeats_sooner(matches: Floats, pitch: int) -> bool:
    return bool(matches[3 : 2 * pitch // 3].max() > _AS_GOOD * matches[pitch])


def _self_matches(bands: Floats, zoom: int) -> Floats:
    """The autocorrelation of the lines in each window: [along them, across them, shift]."""
    counts = _sums(_sums(bands, zoom).T, zoom).T
    counts = np.pad(counts, ((0, 1), (0, -counts.shape[1] % _HALF + _HALF)))
    windows = sliding_window_view(counts[1:] + counts[:-1], _WINDOW, axis=1)[:, ::_HALF]
    power = np.abs(np.fft.rfft(windows - windows.mean(axis=2, keepdims=True), _WINDOW + _HALF)) ** 2
    # A blur lets a pitch that is no whole number of samples match too.
    power *= np.cos(np.linspace(0, np.pi / 2, power.shape[2])) ** 4
    sums = np.fft.irfft(power)[..., :_HALF] / (_WINDOW - np.arange(_HALF))
    return np.asarray(sums / (sums[..., :1] + 1), dtype=np.float32)


def _sums(rows: Floats | Mask, count: int) -> Floats:
    """Add up every so many rows."""
    if count == 1:
        return rows.astype(np.float32)
    whole = len(rows) // count * count
    kind = np.uint8 if rows.dtype == bool else np.float32
    sums = [rows[:whole].reshape(-1, count, rows.shape[1]).sum(axis=1, dtype=kind)]
    if whole < len(rows):
        sums.append(rows[whole:].sum(axis=0, dtype=kind, keepdims=True))
    return np.concatenate(sums).astype(np.float32)
