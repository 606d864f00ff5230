"""Where a position comes from: a text board or a screenshot."""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from bot.board import MAX_SIDE, Board, Position, State
from bot.coach.advice import Advice, advise
from bot.coach.picture import plain_board
from bot.errors import InputError
from bot.looks import read_picture
from bot.text import MAX_TEXT, NO_LEGEND, Legend, decode, parse
from bot.vision.screenshot import Extent, SeenBoard
from calibration.geometry import Grid
from calibration.images import load_image, looks_like_image
from calibration.pixels import Pixels, to_image

STANDARD_INPUT = Path("-")


@dataclass(frozen=True)
class Situation:
    """A game as it was seen or typed."""

    board: Board
    state: State = State.PLAYING
    notes: tuple[str, ...] = ()
    picture: tuple[Pixels, Grid] | None = None
    fatal: Position | None = None
    """The mine that ended a lost game, if that is known."""

    @classmethod
    def of(cls, pixels: Pixels, shot: SeenBoard) -> "Situation":
        picture = pixels, shot.calibration.grid
        return cls(shot.board, shot.state, shot.notes, picture, shot.fatal)

    def advice(self, mines: int | None) -> Advice:
        """A mine total that the user gives outranks the one that was seen."""
        return advise(self.board, mines, self.state)

    def background(self) -> tuple[Image.Image, Grid]:
        """What to draw advice on."""
        if not self.picture:
            return plain_board(self.board)
        pixels, grid = self.picture
        return to_image(pixels), grid


def read_situation(
    path: Path, choice: int, legend: Legend = NO_LEGEND, extent: Extent = Extent.ANY
) -> Situation:
    """Read an image or a text board, told apart by content, from a file or standard input."""
    if path == STANDARD_INPUT and sys.stdin is None:
        raise InputError("Standard input is closed. Pipe a board into it, or name a file.")
    try:
        if path == STANDARD_INPUT:
            return _read(sys.stdin.buffer, choice, legend, extent)
        with path.open("rb") as file:
            return _read(file, choice, legend, extent)
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror}. Name a screenshot or a text board."
        ) from error


def is_folder(source: Path) -> bool:
    with suppress(OSError):  # Reading it will give the reason.
        return source != STANDARD_INPUT and source.is_dir()
    return False


def check_not_source(output: Path, source: Path) -> None:
    """Refuse to write over the file that the board came from, under any of its names."""
    with suppress(OSError):
        read = os.fstat(0) if source == STANDARD_INPUT else source.stat()
        if os.path.samestat(read, output.stat()):
            raise InputError(f"{output} is the board itself. Give the picture another name.")


def _read(file: BinaryIO, choice: int, legend: Legend, extent: Extent) -> Situation:
    start = file.read(MAX_TEXT + 1)
    if not looks_like_image(start):
        text = parse(decode(start), MAX_SIDE, legend)
        return Situation(Board.from_text(text), notes=text.notes)
    reading = read_picture(load_image(start + file.read()), choice, extent)
    return Situation.of(reading.pixels, reading.shot)
