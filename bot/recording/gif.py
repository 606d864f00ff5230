"""Encodes pictures as an animated GIF, one at a time, so that a long clip needs no more memory."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from calibration.pixels import COLOUR_BITS, Mask, Pixels, to_rgb

_MOST_COLOURS = 127  # In each picture. More would only add smoothed rims, and bytes.
_UNCHANGED = 0  # The transparent colour, which shows the picture before.
_KEEP_THE_LAST_PICTURE = 1
_LONGEST_DELAY = 65535  # In hundredths of a second.
_COLOURS_A_BATCH = 4096
_END = b";"


def encode_gif(pictures: Iterable[tuple[Pixels, float]]) -> Iterator[bytes]:
    """The parts of a file, for pictures of one size, each with the seconds that it is shown."""
    before, elapsed = None, 0.0
    for picture, seconds in pictures:
        pixels = picture & COLOUR_BITS
        changed = np.ones(pixels.shape, dtype=bool) if before is None else pixels != before
        image = _indexed(pixels, changed)
        if before is None:
            yield from GifImagePlugin.getheader(image.copy(), info={"loop": 0})[0]
        # Rounding the running total keeps the whole clip at its true speed.
        delay = round(100 * (elapsed + seconds)) - round(100 * elapsed)
        box = image.getbbox() or (0, 0, 1, 1)
        yield from GifImagePlugin.getdata(
            image.crop(box),
            box[:2],
            duration=10 * min(delay, _LONGEST_DELAY),
            transparency=_UNCHANGED,
            disposal=_KEEP_THE_LAST_PICTURE,
            include_color_table=True,
        )
        before, elapsed = pixels, elapsed + seconds
    yield _END


def _indexed(pixels: Pixels, changed: Mask) -> Image.Image:
    """The commonest colours stay exact, as a game's two shades of one ground are very close."""
    colours, which, counts = np.unique(pixels[changed], return_inverse=True, return_counts=True)
    palette = to_rgb(colours[np.argsort(-counts, kind="stable")[:_MOST_COLOURS]])
    nearest: NDArray[np.uint8] = np.zeros(len(colours), dtype=np.uint8)
    for start in range(0, len(colours), _COLOURS_A_BATCH):
        batch = slice(start, start + _COLOURS_A_BATCH)
        distances = (palette**2).sum(axis=1) - 2 * to_rgb(colours[batch]) @ palette.T
        nearest[batch] = 1 + distances.argmin(axis=1)
    indices = np.full(pixels.shape, _UNCHANGED, dtype=np.uint8)
    indices[changed] = nearest[which]
    image = Image.fromarray(indices)
    image.putpalette(bytes(3) + palette.astype(np.uint8).tobytes())
    return image
