"""Pictures as arrays with one 0xRRGGBB number a pixel, which is how screens hand them over."""

from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from calibration.geometry import Region

Pixels = NDArray[np.uint32]
"""Indexed [y, x]. The top byte of a pixel means nothing."""

COLOUR_BITS = np.uint32(0xFFFFFF)

Spots = NDArray[np.intp]
"""Places in a picture, each as y × width + x."""

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]

_FEW_ROWS = slice(None, None, 16)


@dataclass(frozen=True)
class Frame:
    """A picture, and when it was taken."""

    pixels: Pixels
    time: float

    def looks_like(self, other: "Frame") -> bool:
        """A few rows tell most pictures apart, so those are compared first."""
        mine, theirs = self.pixels, other.pixels
        if mine is theirs:
            return True
        return np.array_equal(mine[_FEW_ROWS], theirs[_FEW_ROWS]) and np.array_equal(mine, theirs)

    def cropped(self, region: Region) -> "Frame":
        """A copy, so that the larger picture can be freed."""
        return Frame(self.pixels[region.slices].copy(), self.time)


def to_rgb(pixels: ArrayLike) -> Floats:
    """Unpack 0xRRGGBB numbers along a new last axis."""
    packed = np.array(pixels, dtype="<u4", order="C")
    return packed[..., None].view(np.uint8)[..., 2::-1].astype(np.float32)


def from_image(image: Image.Image) -> Pixels:
    """Pack a Pillow image."""
    raw = image.convert("RGB").tobytes("raw", "BGRX")
    return np.frombuffer(raw, dtype="<u4").reshape(image.height, image.width)


def to_image(pixels: Pixels) -> Image.Image:
    """Unpack into a Pillow RGB image."""
    height, width = pixels.shape
    return Image.frombytes("RGB", (width, height), pixels.tobytes(), "raw", "BGRX")


def to_png(image: Image.Image) -> bytes:
    image.save(encoded := BytesIO(), "PNG")
    return encoded.getvalue()


def blanked(pixels: Pixels, parts: Iterable[Region]) -> Pixels:
    """A copy, in which these parts are black."""
    copy = pixels.copy()
    for part in parts:
        copy[part.clipped(bounds_of(pixels)).slices] = 0
    return copy


def brightness(pixels: Pixels) -> NDArray[np.int16]:
    """Red + 2 × green + blue: four times the luma, near enough, and cheap."""
    packed = np.ascontiguousarray(pixels)
    red_and_blue = ((packed & 0xFF00FF) * 0x10001) >> 16
    return (red_and_blue + ((packed >> 7) & 0x1FE)).astype(np.int16)


def pick(pixels: Pixels, x: ArrayLike, y: ArrayLike) -> Pixels:
    """The pixels at these places, which broadcast. A place outside gets the nearest pixel."""
    return pixels.take(spots(pixels.shape, x, y))


def spots(shape: tuple[int, ...], x: ArrayLike, y: ArrayLike) -> Spots:
    """What `pick` works out, for those who take the same places from many pictures."""
    height, width = shape
    columns = np.minimum(np.maximum(np.asarray(x), 0), width - 1).astype(np.intp)
    rows = np.minimum(np.maximum(np.asarray(y), 0), height - 1).astype(np.intp)
    return np.asarray(rows * width + columns)


def bounds_of(pixels: Pixels) -> Region:
    height, width = pixels.shape
    return Region(0, 0, width, height)


def length(vectors: Floats) -> Floats:
    """The length of each colour difference along the last axis."""
    squares: Floats = np.einsum("...c,...c->...", vectors, vectors)
    return np.sqrt(squares)


def off_blend(colours: Floats, start: Floats, end: Floats) -> Floats:
    """How far each colour is from every blend of two others."""
    span = end - start
    offsets = colours - start
    share = np.clip(offsets @ span / max(float(span @ span), 1.0), 0, 1)
    return length(offsets - share[..., None] * span)


def middle(colours: Floats, axis: int = 0) -> Floats:
    """The median, without np.median's cost per call."""
    ranked = np.sort(colours, axis=axis)
    count = ranked.shape[axis]
    median: Floats = (ranked.take(count // 2, axis) + ranked.take((count - 1) // 2, axis)) / 2
    return median


def commonest(values: ArrayLike, step: float) -> float:
    """The middle of the range, three steps wide, that holds the most of these values from 0 up."""
    counts = np.bincount((np.ravel(values) / step).astype(np.intp))
    return step * (float(np.convolve(counts, [1, 2, 1])[1:-1].argmax()) + 0.5)
