"""Pictures as arrays with one 0xRRGGBB number a pixel, which is how screens hand them over."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

Pixels = NDArray[np.uint32]
"""Indexed [y, x]. The top byte of a pixel means nothing."""

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]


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
