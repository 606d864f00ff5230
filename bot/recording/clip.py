"""Films play at its true speed, with the pointer drawn, and saves it as a GIF."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from bot.errors import InputError
from bot.player.events import AfterGame, Event, LoopBegan, Stepped
from bot.recording.frames import decode, encode
from bot.recording.gif import encode_gif
from calibration.files import check_can_create, write_whole
from calibration.geometry import Grid, Point
from calibration.pixels import Frame, Pixels, from_image, to_image

_SECONDS_A_FRAME = 0.03
_SECONDS_BEFORE_FIRST_CLICK, _SECONDS_AT_THE_END = 0.5, 1.0
_MOST_BYTES = 15_000_000  # Of packed frames: several games, and more than is worth posting.
_LONGEST_SIDE = 720
_ARROW = ((0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14))


class Clip:
    """A listener, or give it frames with `add`. It refuses an unfit path at once."""

    def __init__(self, path: Path) -> None:
        _check_path(path)
        self._path = path
        self._grid: Grid | None = None
        self._pointer: Point | None = None
        self._times: list[float] = []
        self._is_cut = False
        # Frames are packed on another thread, so that play does not wait. One can be in its queue.
        self._packer = ThreadPoolExecutor(max_workers=1)
        self._packing = self._packer.submit(lambda: None)
        self._packed: list[bytes] = []
        self._last: Pixels | None = None

    def __call__(self, event: Event) -> None:
        match event:
            case LoopBegan(setup):
                self._grid = setup.calibration.grid
            case AfterGame(frame):
                self.add(frame, self._pointer)
            case Stepped(frame, decision):
                if self._times:
                    self.add(frame, self._pointer)
                elif any(action.button for action in decision.actions):
                    self.add(Frame(frame.pixels, frame.time - _SECONDS_BEFORE_FIRST_CLICK))
                if self._grid and decision.actions and (tile := decision.actions[-1].tile):
                    self._pointer = self._grid.centre(tile)

    def add(self, frame: Frame, pointer: Point | None = None) -> None:
        if self._is_cut or (self._times and frame.time - self._times[-1] < _SECONDS_A_FRAME):
            return
        self._packing.result()
        self._is_cut = sum(map(len, self._packed)) > _MOST_BYTES
        if not self._is_cut:
            self._times.append(frame.time)
            self._packing = self._packer.submit(self._pack, frame.pixels, pointer)

    def save(self) -> str:
        """Write the file, and return a sentence that says what it holds."""
        self._packer.shutdown()
        if self._last is None:
            return f"Nothing was played, so there is no {self._path}."
        seconds = [later - time for time, later in pairwise(self._times)] + [_SECONDS_AT_THE_END]
        content = b"".join(encode_gif(zip(self._unpack(self._last), seconds, strict=False)))
        try:
            write_whole(self._path, content, replace=False)
        except OSError as error:
            raise _unwritable(self._path, error) from error
        saved = f"Saved {self._path}: {sum(seconds):.1f} s, {len(content) / 1e6:.1f} MB."
        cut = " It is cut there, before the end, to stay small. Film fewer games, or with no delay."
        return saved + cut * self._is_cut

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

    def _unpack(self, like: Pixels) -> Iterator[Pixels]:
        pixels = np.zeros_like(like)
        for packed in self._packed:
            yield (pixels := decode(packed, pixels))


def _check_path(path: Path) -> None:
    try:
        if path.exists() or path.is_symlink():
            raise InputError(f"{path} exists. Give --gif a new file name.")
        if path.suffix.lower() != ".gif" and any(map(str.isalpha, path.suffix)):
            raise InputError(
                f"--gif writes a GIF, not {path.suffix}. Give it {path.with_suffix('.gif')}."
            )
        if not path.parent.is_dir():
            raise InputError(f"There is no folder {path.parent}. Give --gif a file in one.")
        check_can_create(path)
    except OSError as error:
        raise _unwritable(path, error) from error


def _unwritable(path: Path, error: OSError) -> InputError:
    return InputError(f"{path} cannot be written ({error.strerror}). Give --gif another file.")
