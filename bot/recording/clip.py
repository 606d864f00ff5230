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
from bot.recording.game_only import GameOnly
from bot.recording.gif import encode_gif
from calibration.files import GIF, OutputFile
from calibration.geometry import Grid, Point
from calibration.pixels import Frame, Pixels, from_image, to_image

_SECONDS_A_FRAME = 0.03
_SECONDS_BEFORE_FIRST_CLICK, _SECONDS_AT_THE_END = 0.5, 1.0
_MOST_BYTES = 15_000_000  # Of packed frames: several games, and more than is worth posting.
_LONGEST_SIDE = 720
_ARROW = ((0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14))


class Clip:
    """A listener, or give it frames with `add`. It refuses an unfit path at once."""

    def __init__(self, path: Path, source: Path | None = None) -> None:
        self._file, self._path = _gif_file(path, source), path
        self._game: GameOnly | None = None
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
                self._game, self._grid = GameOnly(event), setup.calibration.grid
            case AfterGame():
                self._film(event)
            case Stepped(_, decision):
                if self._times:
                    self._film(event)
                elif any(action.button for action in decision.actions):
                    self._film(event, earlier=_SECONDS_BEFORE_FIRST_CLICK)
                if self._grid and decision.actions and (tile := decision.actions[-1].tile):
                    self._pointer = self._grid.centre(tile)

    def add(self, frame: Frame, pointer: Point | None = None) -> None:
        if not self._is_due(frame):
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
            return f"Nothing was played, so {self._path} is not written."
        seconds = [later - time for time, later in pairwise(self._times)] + [_SECONDS_AT_THE_END]
        content = b"".join(encode_gif(zip(self._unpack(self._last), seconds, strict=False)))
        self._file.write(content)
        saved = f"Saved {self._path}: {sum(seconds):.1f} s, {len(content) / 1e6:.1f} MB."
        cut = " It is cut there, before the end, to stay small. Film fewer games, or with no delay."
        return saved + cut * self._is_cut

    def _is_due(self, frame: Frame) -> bool:
        is_too_soon = bool(self._times) and frame.time - self._times[-1] < _SECONDS_A_FRAME
        return not (self._is_cut or is_too_soon)

    def _film(self, event: Stepped | AfterGame, earlier: float = 0) -> None:
        """While the game is covered, the clip goes on showing the last picture of it."""
        if self._game and self._is_due(event.frame) and (frame := self._game.frame_of(event)):
            self.add(
                Frame(frame.pixels, frame.time - earlier), self._pointer if self._times else None
            )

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


def _gif_file(path: Path, source: Path | None) -> OutputFile:
    file = OutputFile(path, GIF, "--gif", [source])
    if path.suffix.lower() != ".gif" and any(map(str.isalpha, path.suffix)):
        raise InputError(
            f"--gif writes a GIF, not {path.suffix}. Give it {path.with_suffix('.gif')}."
        )
    return file
