"""Screenshots as people save them, turned into upright sRGB pixels."""

import io
import os
import re
import struct
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms, ImageOps

from calibration.errors import BadFileError
from calibration.pixels import Pixels, from_image

MAX_PIXELS = 120_000_000
"""Three 8K monitors are 99.5 million."""

ImageSource = str | os.PathLike[str] | bytes | BinaryIO | Image.Image | NDArray[Any]
"""A file's name, its bytes, the open file, a Pillow image, or an array [y, x, RGB] of bytes."""

_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "WebP": rb"RIFF....WEBP",
    "BMP": rb"BM.{12}.\x00\x00\x00",
    "GIF": rb"GIF8[79]a",
}
_SIGNATURE_BYTES = 32
_SAVE_AGAIN = "Save the screenshot again, as PNG, JPEG, WebP, BMP or GIF."
# Pillow has no one exception for a damaged file.
_DAMAGE = (OSError, SyntaxError, ValueError, TypeError, EOFError, IndexError, struct.error)


def looks_like_image(data: bytes) -> bool:
    """Whether the data starts as one of the formats that `load_image` reads."""
    return any(re.match(signature, data, re.DOTALL) for signature in _SIGNATURES.values())


def load_image(source: ImageSource) -> Pixels:
    """Read a picture, or the first frame of an animation. Raises BadFileError."""
    if isinstance(source, str | os.PathLike):
        return _load_file(Path(source))
    if isinstance(source, np.ndarray):
        source = _from_array(source)
    if isinstance(source, Image.Image):
        if not source.width * source.height:
            raise BadFileError("The image has no pixels. Give one that shows the game.")
        return _pixels(source.copy, "The image")  # Turning it upright would change the original.
    return _decode(io.BytesIO(_contents(source)), "The input")


def _from_array(array: NDArray[Any]) -> Image.Image:
    has_channels = array.ndim == 3 and array.shape[2] in (3, 4) and array.size
    if has_channels and array.dtype.kind in "iu" and 0 <= array.min() <= array.max() <= 255:
        return Image.fromarray(array.astype(np.uint8))
    raise BadFileError(
        f"An array of {array.dtype} with the shape {array.shape} is no RGB picture. "
        "Give whole numbers from 0 to 255, as [row, column, channel]."
    )


def _contents(source: bytes | BinaryIO) -> bytes:
    try:
        data = source if isinstance(source, bytes) else source.read()
    except (AttributeError, OSError, ValueError):
        data = None
    if not isinstance(data, bytes):
        raise BadFileError(
            f"This {type(source).__name__} cannot be read as a picture. Give a path, "
            'a Pillow image, an RGB array, or a file that is open with "rb".'
        )
    return data


def _load_file(source: Path) -> Pixels:
    try:
        if source.is_dir():
            raise BadFileError(f"{source} is a folder. Name one image in it.")
        with source.open("rb") as file:
            return _decode(file if file.seekable() else io.BytesIO(file.read()), str(source))
    except OSError as error:
        raise BadFileError(
            f"Cannot open {source}: {error.strerror}. Check its name and its permissions."
        ) from error


def _decode(file: BinaryIO, name: str) -> Pixels:
    start = file.read(_SIGNATURE_BYTES)
    if not looks_like_image(start):
        problem = "is not an image of a kind that can be read" if start else "is empty"
        raise BadFileError(f"{name} {problem}. {_SAVE_AGAIN}")
    return _pixels(lambda: _open_within_limit(file), name)


def _pixels(opened: Callable[[], Image.Image], name: str) -> Pixels:
    try:
        # Pillow warns of odd metadata, and of sizes that are within our limit.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return from_image(_as_shown(opened()))
    except Image.DecompressionBombError as error:
        raise BadFileError(
            f"{name} has more than {MAX_PIXELS:,} pixels. Crop it to the game."
        ) from error
    except _DAMAGE as error:
        raise BadFileError(f"{name} is damaged or cut short. {_SAVE_AGAIN}") from error


def _open_within_limit(file: BinaryIO) -> Image.Image:
    image = Image.open(file, formats=[kind.upper() for kind in _SIGNATURES])
    if image.width * image.height > MAX_PIXELS:
        raise Image.DecompressionBombError
    image.load()
    return image


def _as_shown(image: Image.Image) -> Image.Image:
    """The picture as a viewer would put it on an sRGB screen."""
    with suppress(*_DAMAGE):  # Broken EXIF data does not spoil the pixels.
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it.
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    profile = image.info.get("icc_profile")
    if image.has_transparency_data:
        image = _on_white(image.convert("RGBA"))
    return _in_srgb(image, profile) if profile else image


def _on_white(image: Image.Image) -> Image.Image:
    alpha = image.getchannel("A")
    lowest, highest = alpha.getextrema()
    if lowest == highest:  # Even alpha shapes nothing, and some screen grabbers leave it at 0.
        return image.convert("RGB")
    page = Image.new("RGB", image.size, "white")
    page.paste(image, mask=alpha)
    return page


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    colours = image if image.mode in ("RGB", "CMYK", "L") else image.convert("RGB")
    srgb = ImageCms.createProfile("sRGB")
    try:
        converted = ImageCms.profileToProfile(colours, io.BytesIO(profile), srgb, outputMode="RGB")
    except ImageCms.PyCMSError:  # Viewers, too, ignore a profile that is broken or does not fit.
        return image
    return converted or image
