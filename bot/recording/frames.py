"""A frame as the pixels that differ from the frame before: small, and quick to make."""

import zlib

import numpy as np

from calibration.pixels import Pixels


def encode(pixels: Pixels, before: Pixels | None) -> bytes:
    """One bit a pixel to say which changed, then their new values, compressed."""
    changed = np.ones(pixels.shape, dtype=bool) if before is None else pixels != before
    values = pixels[changed].astype("<u4", copy=False)
    return zlib.compress(np.packbits(changed).tobytes() + values.tobytes(), level=1)


def decode(data: bytes, before: Pixels) -> Pixels:
    """Raises ValueError if the data is cut short, or is not for a frame of that size."""
    mask_bytes = -(-before.size // 8)
    inflater = zlib.decompressobj()
    try:
        raw = inflater.decompress(data, mask_bytes + 4 * before.size + 1)
    except zlib.error as error:
        raise ValueError("a frame is damaged") from error
    bits = np.frombuffer(raw[:mask_bytes], dtype=np.uint8)
    changed = np.unpackbits(bits, count=before.size).astype(bool) if len(bits) else bits
    if not inflater.eof or len(raw) != mask_bytes + 4 * np.count_nonzero(changed):
        raise ValueError("a frame is cut short")
    pixels = before.copy()
    pixels[changed.reshape(before.shape)] = np.frombuffer(raw[mask_bytes:], dtype="<u4")
    return pixels
