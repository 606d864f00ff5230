"""Runs a recording, or a folder of screenshots, through the reader and the solver again."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from bot.board import Board, Button, Position, State
from bot.errors import InputError
from bot.player.loop import PlayLoop
from bot.player.moves import Decision, Outcome
from bot.recording.journal import PLAYER, decision_to_json
from bot.recording.reader import Entry, is_recording, observed, read_recording
from bot.solver import ImpossibleBoardError, analyse
from bot.tracking.screenshots import ScreenshotSequence
from calibration.errors import NoBoardError
from calibration.geometry import Point
from calibration.images import load_image
from calibration.pixels import Frame

POSITION_SUFFIX = ".board.txt"
"""Of the text boards in which `watch` records a game."""

_IMAGE_SUFFIXES = {".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif"}
_SECONDS_A_SCREENSHOT = 0.3
_ENDINGS: dict[Outcome | None, State] = {Outcome.WON: State.WON, Outcome.LOST: State.LOST}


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
    pointer: Point | None = None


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
            "Give a folder of screenshots, or one made by `play --record`."
        ) from error
    if not files and watched_positions(folder):
        raise InputError(
            f"{folder} holds the positions that `watch` saw, and no pictures to replay. "
            "Give it to `review --all`."
        )
    if not files:
        raise InputError(f"{folder} holds no screenshots and no recording. Give one that does.")
    return _replay_screenshots(sorted(files, key=_natural_order))


def watched_positions(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"[0-9]*{POSITION_SUFFIX}"))


def _natural_order(file: Path) -> tuple[list[int | str], int, str]:
    """Numbers go by value, and copies follow their original: "shot", "shot (2)", "shot (10)"."""
    copy = re.fullmatch(r"(.*?) ?\(([0-9]+)\)", file.stem)
    stem, number = (copy[1], int(copy[2])) if copy else (file.stem, 0)
    # The split puts the numbers at the odd places, so like is only compared with like.
    parts = re.split(r"([0-9]+)", f"{stem.casefold()}.")
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], number, file.name


def _replay_screenshots(files: list[Path]) -> Iterator[Replayed]:
    sequence = ScreenshotSequence()
    for number, file in enumerate(files):
        pixels = load_image(file)
        frame = Frame(pixels, number * _SECONDS_A_SCREENSHOT)
        if sequence.see(pixels):
            yield Replayed(file.name, frame, sequence.board, sequence.state, *_certain(sequence))
        else:
            yield Replayed(file.name, frame, None, None)
    if sequence.board is None:
        raise NoBoardError("None of the screenshots shows a board. Give ones that do.")


def _certain(sequence: ScreenshotSequence) -> tuple[list[Position], list[Position]]:
    """The covered tiles that the numbers so far prove safe, and mines."""
    if sequence.board and sequence.state is State.PLAYING:
        with suppress(ImpossibleBoardError):
            analysis = analyse(sequence.board)
            return sorted(analysis.safe), sorted(analysis.mines)
    return [], []


def _replay_recording(folder: Path) -> Iterator[Replayed]:
    """A picture is reported once the next one comes, as it may be decided on many times."""
    shown, agrees = None, True
    try:
        for entry, loop, decision in _decide_again(read_recording(folder)):
            if entry.is_new and shown:
                yield shown
            known = loop.known
            if entry.is_new or shown is None:
                certain = sorted(known.to_dig), sorted(known.mines)
                shown = Replayed(entry.name, entry.frame, loop.board(), None, *certain)
                shown = replace(shown, pointer=loop.pointer)
            state = State.PLAYING if known.opened else State.FRESH
            shown = replace(shown, state=_ENDINGS.get(decision.outcome, state))
            if agrees and decision_to_json(decision) != entry.done:
                agrees, shown = False, replace(shown, difference=_difference(entry, loop, decision))
    except InputError:
        yield from [shown] if shown else []
        raise
    yield from [shown] if shown else []


def _decide_again(entries: Iterator[Entry]) -> Iterator[tuple[Entry, PlayLoop, Decision]]:
    """The loop is told of the recorded clicks, not its own, as the later frames show those."""
    for entry, seen in observed(entries):
        if entry.setup:
            loop = PlayLoop(entry.setup)
        yield entry, loop, loop.decide(seen) if seen else Decision()
        for action in entry.actions:
            loop.book(action)


def _difference(entry: Entry, loop: PlayLoop, decision: Decision) -> str:
    """What was recorded, what would be done today, and why they may differ."""
    digs = [tile for tile, button in entry.actions if button is Button.DIG]
    if entry.player == PLAYER:
        why = "This release made the recording, so it has been altered, or that is a bug"
    else:
        why = "Another release made the recording, and it chose and timed its clicks otherwise"
        if digs and all(map(loop.known.will_open, digs)):
            why += "; the recorded digs are safe today too"
    now = decision_to_json(decision)
    return f"recorded {entry.done or 'waiting'}, but now {now or 'waiting'}. {why}"
