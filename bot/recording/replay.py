"""Runs a recording, or a folder of screenshots, through the reader and the solver again."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from bot.board import Board, Position, State
from bot.errors import InputError
from bot.player.moves import Outcome
from bot.player.ports import Frame
from bot.player.stint import Stint
from bot.recording.journal import decision_to_json
from bot.recording.reader import is_recording, read_recording
from bot.solver import ImpossibleBoardError, analyse
from bot.vision.sequence import Sequence
from calibration.errors import NoBoardError
from calibration.images import load_image

_IMAGE_SUFFIXES = {".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif"}
_SECONDS_A_SCREENSHOT = 0.3
_ENDINGS = {Outcome.WON: State.WON, Outcome.LOST: State.LOST}


@dataclass(frozen=True)
class Replayed:
    """One frame, and what is known once it has been read."""

    name: str
    frame: Frame
    board: Board | None
    state: State | None
    safe: Collection[Position] = ()
    mines: Collection[Position] = ()
    difference: str = ""
    """How the decision differs from the recorded one, on the first frame where it does."""


def replay(folder: Path) -> Iterator[Replayed]:
    """Raises InputError for a folder with nothing to replay, NoBoardError if it shows no board."""
    try:
        if is_recording(folder):
            return _replay_recording(folder)
        files = [
            path
            for path in folder.iterdir()
            if path.suffix.lower() in _IMAGE_SUFFIXES and not path.name.startswith(".")
        ]
    except OSError as error:
        raise InputError(
            f"{folder} cannot be replayed ({error.strerror}). "
            "Give a folder of screenshots, or one made by --record."
        ) from error
    if not files:
        raise InputError(f"{folder} holds no screenshots and no recording. Give one that does.")
    return _replay_screenshots(sorted(files, key=_natural_order))


def _natural_order(file: Path) -> tuple[list[int | str], int, str]:
    """Numbers go by value, and copies follow their original: "shot", "shot (2)", "shot (10)"."""
    copy = re.fullmatch(r"(.*?) ?\(([0-9]+)\)", file.stem)
    stem, number = (copy[1], int(copy[2])) if copy else (file.stem, 0)
    # The split puts the numbers at the odd places, so like is only compared with like.
    parts = re.split(r"([0-9]+)", f"{stem.casefold()}.")
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], number, file.name


def _replay_screenshots(files: list[Path]) -> Iterator[Replayed]:
    sequence = Sequence()
    for number, file in enumerate(files):
        pixels = load_image(file)
        frame = Frame(pixels, number * _SECONDS_A_SCREENSHOT)
        if sequence.see(pixels):
            yield Replayed(file.name, frame, sequence.board, sequence.state, *_certain(sequence))
        else:
            yield Replayed(file.name, frame, None, None)
    if sequence.board is None:
        raise NoBoardError("None of the screenshots shows a board. Give ones that do.")


def _certain(sequence: Sequence) -> tuple[list[Position], list[Position]]:
    """The covered tiles that the numbers so far prove safe, and mines."""
    if sequence.board and sequence.state is State.PLAYING:
        with suppress(ImpossibleBoardError):
            analysis = analyse(sequence.board)
            return sorted(analysis.safe), sorted(analysis.mines)
    return [], []


def _replay_recording(folder: Path) -> Iterator[Replayed]:
    """A picture is reported once the next one comes, as it may be decided on many times."""
    stint, shown, agrees = None, None, True
    try:
        for entry in read_recording(folder):
            if entry.is_new and shown:
                yield shown
            if entry.setup:
                stint = Stint(entry.setup, entry.frame)
            assert stint is not None  # The reader refuses a journal that begins otherwise.
            decision = None if entry.setup else stint.step(entry.frame)
            if entry.is_new or shown is None:
                shown = Replayed(
                    entry.name, entry.frame, stint.tracker.board(), None, *stint.certain
                )
            state = State.PLAYING if stint.tracker.opened.any() else State.FRESH
            if decision and decision.outcome:
                state = _ENDINGS.get(decision.outcome, state)
            shown = replace(shown, state=state)
            if agrees and decision and (now := decision_to_json(decision)) != entry.done:
                agrees = False
                difference = f"recorded {entry.done or 'waiting'}, but now {now or 'waiting'}"
                shown = replace(shown, difference=difference)
    except InputError:
        yield from [shown] if shown else []
        raise
    yield from [shown] if shown else []
