"""Screenshots as people save them, turned into upright sRGB pixels."""

import io
import re
import struct
import warnings
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageCms, ImageOps

from calibration.errors import BadFileError
from calibration.pixels import Pixels, from_image

MAX_PIXELS = 120_000_000
"""Three 8K monitors are 99.5 million."""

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


def load_image(source: Path | bytes) -> Pixels:
    """Read a picture, or the first frame of an animation. Raises BadFileError."""
    if isinstance(source, bytes):
        return _decode(io.BytesIO(source), "The input")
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
    try:
        # Pillow warns of odd metadata, and of sizes that are within our limit.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return from_image(_as_shown(_open_within_limit(file)))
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
