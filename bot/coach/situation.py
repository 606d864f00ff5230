"""Where a position comes from: a text board or a screenshot."""

import io
import sys
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from bot.board import Board, Position, State, Tile
from bot.coach.advice import Advice, advise
from bot.coach.clipboard import from_clipboard
from bot.coach.phrases import place
from bot.coach.picture import plain_board
from bot.errors import InputError
from bot.looks import look_of, read_picture
from bot.looks.look import AnyLook
from bot.looks.opening import opening_on
from bot.recording.game_only import field_only
from bot.text.cleaning import MAX_TEXT
from bot.text.decoding import decode
from bot.text.notation import NO_LEGEND, Legend
from bot.text.parsing import TextBoard, parse
from bot.vision.screenshot import Extent, SeenBoard
from calibration.files import STANDARD_INPUT
from calibration.geometry import Grid
from calibration.images import load_image, looks_like_image
from calibration.pixels import Pixels, to_image


@dataclass(frozen=True)
class Situation:
    """A game as it was seen or typed."""

    board: Board
    state: State = State.PLAYING
    notes: tuple[str, ...] = ()
    picture: tuple[Pixels, SeenBoard] | None = None
    fatal: Position | None = None
    """The mine that ended a lost game, if that is known."""
    start: Position | None = None
    """Where to open the game if it is fresh, if its look or a mark tells."""
    loss_was_watched: bool = False
    """Then `fatal` is all that is proved: a lone mine in view may have gone off after another."""

    @classmethod
    def of(cls, pixels: Pixels, shot: SeenBoard, look: AnyLook) -> "Situation":
        start = opening_on(shot.board, look.behaviour, shot.start)
        return cls(shot.board, shot.state, shot.notes, (pixels, shot), shot.fatal, start)

    @classmethod
    def from_text(cls, text: TextBoard) -> "Situation":
        board, facts = text.board(), text.facts
        if facts.start and facts.start not in board.find(Tile.COVERED, Tile.FLAG, Tile.UNKNOWN):
            raise InputError(f"{place(facts.start)} is no covered tile. Correct the Start line.")
        if facts.fatal and facts.fatal not in board.find(Tile.MINE):
            raise InputError(f"{place(facts.fatal)} shows no mine. Correct the Fatal line.")
        state = State(facts.state or State.PLAYING)
        return cls(board, state, text.notes, fatal=facts.fatal, start=facts.start)

    def advice(self, mines: int | None) -> Advice:
        """A mine total that the user gives outranks the one that was seen."""
        return advise(self.board, mines, self.state, self.start)

    def background(self) -> tuple[Image.Image, Grid]:
        """What to draw advice on. It holds nothing but the game."""
        if not self.picture:
            return plain_board(self.board)
        pixels, grid = field_only(*self.picture)
        return to_image(pixels), grid


def given_situation(
    path: Path | None, clipboard: bool, choice: int, legend: Legend, extent: Extent
) -> Situation | None:
    """What the user has named or copied. None stands for the game on the screen."""
    if path and clipboard:
        raise InputError("--clipboard is in place of a file. Give only one of the two.")
    if clipboard:
        return from_clipboard(lambda data: _read(io.BytesIO(data), choice, legend, extent))
    return read_situation(path, choice, legend, extent) if path else None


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


def _read(file: BinaryIO, choice: int, legend: Legend, extent: Extent) -> Situation:
    start = file.read(MAX_TEXT + 1)
    if not looks_like_image(start):
        text = parse(decode(start), legend)
        if extent is Extent.KNOWN_WHOLE:
            text = replace(text, facts=text.facts._replace(cut_edges=()))
        return Situation.from_text(text)
    reading = read_picture(load_image(start + file.read()), choice, extent)
    return Situation.of(reading.pixels, reading.shot, look_of(reading.shot.calibration))
