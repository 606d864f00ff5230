"""Frames with their times, kept small in memory, and with the pointer drawn."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw

from bot.recording.frames import decode, encode
from calibration.geometry import Point
from calibration.pixels import Frame, Pixels, from_image, to_image

SECONDS_A_FRAME = 0.03
_MOST_BYTES = 15_000_000  # Of packed frames: several games, and more than is worth posting.
_LONGEST_SIDE = 720
_ARROW = ((0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14))

# Frames are packed on another thread, so that play does not wait. One can be in its queue.
_PACKER = ThreadPoolExecutor(max_workers=1)


class Film:
    """It is false until it has a frame."""

    def __init__(self) -> None:
        self.is_cut = False
        self._times: list[float] = []
        self._packing = _PACKER.submit(lambda: None)
        self._packed: list[bytes] = []
        self._last: Pixels | None = None

    def __bool__(self) -> bool:
        return bool(self._times)

    def is_due(self, frame: Frame) -> bool:
        is_too_soon = bool(self) and frame.time - self._times[-1] < SECONDS_A_FRAME
        return not (self.is_cut or is_too_soon)

    def add(self, frame: Frame, pointer: Point | None = None) -> None:
        if not self.is_due(frame):
            return
        self._packing.result()
        self.is_cut = sum(map(len, self._packed)) > _MOST_BYTES
        if not self.is_cut:
            self._times.append(frame.time)
            self._packing = _PACKER.submit(self._pack, frame.pixels, pointer)

    def pictures(self, last_seconds: float) -> Iterator[tuple[Pixels, float]]:
        """Each one, with the seconds for which it is shown."""
        self._packing.result()
        pixels = np.zeros_like(self._last)
        seconds = [later - time for time, later in pairwise(self._times)] + [last_seconds]
        for packed, shown in zip(self._packed, seconds, strict=False):
            yield (pixels := decode(packed, pixels)), shown

    def _pack(self, pixels: Pixels, pointer: Point | None) -> None:
        image = to_image(pixels)
        if pointer:
            arrow = [(pointer[0] + x, pointer[1] + y) for x, y in _ARROW]
            ImageDraw.Draw(image).polygon(arrow, fill="white", outline="black")
        if self._last is None:
            image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.BOX)
        else:
            image = image.resize(self._last.shape[::-1], Image.Resampling.BOX)
        drawn = from_image(image)
        self._packed.append(encode(drawn, self._last))
        self._last = drawn
