"""Tells digits apart by shape, in any font, against plain pen strokes of each one."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from calibration.pixels import Floats

# Each way to write a digit: strokes split by "/", through x,y points in a box 9 wide, 16 high.
_BOWL = "8,8 9,11.5 8,14.5 4.5,16 1.5,15 0,12.5"
_LOOP = "0,10.5 1.5,7.3 4.7,6 8,7.5 9,11 8,14.5 4.5,16 1.3,14.5 0,10.5"
_ARCH = "0.3,3.8 1.5,1 4.5,0 7.5,1 8.5,4"
_STROKES = {
    0: ["4.5,0 8,1.5 9,5.5 9,10.5 8,14.5 4.5,16 1,14.5 0,10.5 0,5.5 1,1.5 4.5,0"],
    1: [
        "1,2 6,0 6,16",
        "1,4 4,2.3 6,0 6,16",
        "1.5,1.5 5,0 5,16 / 1.5,16.5 8.5,16.5",
        "0,1.3 4.5,0 4.5,16 / 0,16 9,16",
    ],
    2: [
        f"{_ARCH} 7.3,7.5 0.5,16 9.3,16",
        f"{_ARCH} 7,7 2,12 0,16 9,16",
        "0,2.5 2,0.3 5,0 7.5,2 7.5,5 5.5,9.5 0,16 8.5,16 9.3,14",
    ],
    3: [
        f"{_ARCH} 7.3,6.7 3.5,7.8 7.5,8.8 9,11.8 8,14.7 4.5,16 1.3,15 0,12.3",
        "0.7,1 4.5,0 7.5,1 8.3,4 7,6.5 3,7.7 7.5,8.7 9,11.8 7.7,14.8 4,16 0,15",
        "0.5,2.3 4.5,0 7.5,1.5 7.3,4.5 3.3,7.3 7,8.3 8.5,11.5 7,14.7 3.5,16 0,15",
    ],
    4: ["7,16 7,0 -0.5,11.7 10,11.7", "7,16 7,0 -0.5,11 10,11 / 4.5,16.3 9.5,16.3"],
    5: [
        f"8.5,0 1.7,0 0.8,7.7 4.7,6 {_BOWL}",
        "8,0 1,0 1,6.8 4.7,6 8,7.5 9,11 8,14.5 4,16 0,15",
        "8.5,0 3,0 1,5.5 5.5,6.3 8.3,9.5 8,13 6,15.3 3,16 0,15",
    ],
    6: [
        f"7,0 3.5,0.7 1,3.5 0,7 {_LOOP}",
        f"8.5,2.7 7.3,0.7 4.7,0 1.7,1.3 0,6 {_LOOP}",
        f"8.5,0 4.5,1.3 1.3,4.7 {_LOOP}",
    ],
    7: ["-0.3,0 9,0 2.7,16", "0,0 9,0 5,7.5 3.3,16", "0,2.7 0.5,0 9,0 3.7,16"],
    8: [
        "4.5,7.6 1.5,6.3 0.6,3.8 1.5,1 4.5,0 7.5,1 8.4,3.8 7.5,6.3 4.5,7.6 "
        "1.2,9 0,12 1.2,14.8 4.5,16 7.8,14.8 9,12 7.8,9 4.5,7.6"
    ],
}
_BLOCK_STROKES = {  # As in pixel fonts, and those with slab serifs.
    1: ["2,4 5,0.5 5,16 / 0,16 10,16"],
    2: ["-1,3 0,0 10,0 11,4 0,12 0,16 11,16"],
    3: ["-1,0 10,0 10,16 -1,16 / 3,8 10,8"],
    4: [
        "3,0 -1,7 11,7 / 9,0 9,16",
        "0,0 0,9 10,9 / 9,0 9,16",
        "6.7,16 6.7,0 -1,10.5 10,10.5 / 2.5,16.3 10.5,16.3",
    ],
    5: [
        "10,0 0,0 0,7 10,7 10,16 -1,16",
        "10,0 0,0 0,6.5 7,6.5 9.5,9 9.5,13.5 7,16 2,16 -0.5,13",
    ],
    6: ["9,0 0,0 0,16 10,16 10,7.5 0,7.5"],
    8: ["0,0 10,0 10,16 0,16 0,0 / 0,8 10,8"],
}
_QUESTION_MARKS = [
    f"{_ARCH} 7.5,6.5 4.5,8.5 4.5,11 / 4.5,14 4.5,17",
    "0.5,1 4.5,0 7.5,1 8,4 4,8 4,11 / 4,14 4,17",
]
_PEN_WIDTHS = (1.7, 2.7, 3.7)
_SAMPLES_X = np.linspace(-2.1, 2.1, 10, dtype=np.float32)  # In standard deviations of the ink.
_SAMPLES_Y = np.linspace(-1.9, 1.9, 14, dtype=np.float32)
_NARROWEST = 0.42  # Width over height. A 1 must not be stretched into a block.
_BLUR_SAMPLES, _LEAST_BLUR_PIXELS = 0.55, 0.45  # The standard deviation of the resampling.


def likeness(ink: Floats, *, blocky_too: bool = False) -> Floats:
    """How like each of 0 to 9, up to 1, are these [glyph, y, x] maps of ink."""
    models, digits = _models(blocky_too)
    scores = normalise(ink) @ models.T
    return np.stack([scores[:, digits == digit].max(axis=1) for digit in range(10)], axis=1)


def likeness_to_question_mark(ink: Floats) -> Floats:
    best: Floats = (normalise(ink) @ _question_mark_models().T).max(axis=1)
    return best


def spread(ink: Floats) -> tuple[Floats, Floats]:
    """The middle and the standard deviation of the ink along the last axis of [glyph, place]."""
    places = np.arange(ink.shape[1], dtype=np.float32)
    shares = ink / np.maximum(ink.sum(axis=1, keepdims=True), 1e-6)
    mean = shares @ places
    return mean, np.sqrt(np.maximum(shares @ places**2 - mean**2, 0.05))


def normalise(ink: Floats) -> Floats:
    """Resample each glyph around its own middle and size, to a vector of length 1."""
    (x, width), (y, height) = spread(ink.sum(axis=1)), spread(ink.sum(axis=2))
    across = _resampler(x, np.maximum(width, _NARROWEST * height), _SAMPLES_X, ink.shape[2])
    down = _resampler(y, height, _SAMPLES_Y, ink.shape[1])
    vectors = (down @ ink @ across.transpose(0, 2, 1)).reshape(len(ink), -1)
    vectors -= vectors.mean(axis=1, keepdims=True)
    unit: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
    return unit


def _resampler(middle: Floats, size: Floats, samples: Floats, pixels: int) -> Floats:
    """Gaussian weights, [glyph, sample, pixel], that blur as they resample."""
    places = middle[:, None] + size[:, None] * samples
    blur = np.maximum(_BLUR_SAMPLES * size * (samples[1] - samples[0]), _LEAST_BLUR_PIXELS)
    distances = (np.arange(pixels, dtype=np.float32) - places[..., None]) / blur[:, None, None]
    weights: Floats = np.exp(-0.5 * np.minimum(distances**2, 40))
    return weights


@cache
def _models(blocky_too: bool) -> tuple[Floats, np.ndarray]:
    """Every way to write each digit, with every pen, and the digit that each one is."""
    drawings = [
        (digit, _draw(strokes, pen))
        for font in (_STROKES, _BLOCK_STROKES if blocky_too else {})
        for digit, ways in font.items()
        for strokes in ways
        for pen in _PEN_WIDTHS
    ]
    # A 9 is a 6 upside down.
    drawings += [(9, ink[::-1, ::-1]) for digit, ink in drawings if digit == 6]
    digits, inks = zip(*drawings, strict=True)
    return normalise(np.array(inks)), np.array(digits)


@cache
def _question_mark_models() -> Floats:
    drawings = [_draw(strokes, pen) for strokes in _QUESTION_MARKS for pen in _PEN_WIDTHS]
    return normalise(np.array(drawings))


def _draw(strokes: str, pen: float) -> Floats:
    zoom, margin = 4, 3
    image = Image.new("L", (zoom * (9 + 2 * margin), zoom * (16 + 2 * margin)))
    for stroke in strokes.split("/"):
        points = [zoom * (margin + float(number)) for number in stroke.replace(",", " ").split()]
        ImageDraw.Draw(image).line(points, fill=255, width=round(zoom * pen), joint="curve")
    return np.asarray(image.reduce(2), dtype=np.float32)
