"""Reads a recording, up to its last whole frame."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from msgspec import convert

from bot.board import neighbourhoods
from bot.errors import InputError
from bot.player.moves import Action, Setup
from bot.recording import journal
from bot.recording.frames import decode
from bot.vision.observation import Observation
from calibration.calibrated import Stored, version_of
from calibration.geometry import Grid
from calibration.pixels import Frame, Pixels

_LONGEST_LINE = 4_000_000
_MOST_PIXELS = 40_000_000


@dataclass(frozen=True)
class Entry:
    """One capture. With a setup, a `PlayLoop` begins; else `done` is what was decided on it."""

    frame: Frame
    name: str
    is_new: bool
    """The picture differs from the one before."""
    setup: Setup | None
    grid: Grid
    """That of the latest setup."""
    done: dict[str, object]
    actions: tuple[Action, ...]
    """Without any that lie off the board, as in a journal that was altered."""
    player: int
    """The `journal.PLAYER` of the release that made the recording."""
    seen: Observation | None = None
    """What the player saw, if the frame was blanked for showing more than the game."""


class CutShortError(InputError):
    """The recording ends in the middle of a frame. All before that is good."""


def is_recording(folder: Path) -> bool:
    return (folder / journal.FILE_NAME).exists()


def read_recording(folder: Path) -> Iterator[Entry]:
    """Raises InputError where the recording is damaged, and CutShortError where it breaks off."""
    last = None
    try:
        with _inside(folder, journal.FILE_NAME).open("rb") as file:
            lines = iter(lambda: file.readline(_LONGEST_LINE), b"")
            heading = convert(json.loads(next(lines, b"")), Stored)
            version = _known_version(heading, folder)
            player = convert(heading.get("player", 1), int)
            for line in lines:
                try:
                    if not line.endswith(b"\n"):
                        raise ValueError("a line is cut short")
                    last = _entry(folder, json.loads(line), last, version, player)
                except (ValueError, OSError):
                    if last is None or file.read(1):
                        raise
                    raise CutShortError(f"The recording breaks off after {last.name}.") from None
                yield last
    except InputError:
        raise
    except (ValueError, OSError, RecursionError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        place = f" after {last.name}" if last else ""
        raise InputError(
            f"The recording in {folder} is damaged{place} ({cause}). Record it again."
        ) from error


def observed(entries: Iterable[Entry]) -> Iterator[tuple[Entry, Observation | None]]:
    """Each entry, with what the player saw in its frame. Nothing is seen in that of a setup."""
    for entry in entries:
        if entry.setup:  # `read_recording` refuses a journal that begins otherwise.
            reader = entry.setup.reader(entry.frame)
            yield entry, None
            continue
        # The reader gets even a blanked frame, since play's reader knew of a change there.
        read = reader.read(entry.frame)
        yield entry, entry.seen or read
        for action in entry.actions:
            reader.expect(*action)


def _known_version(heading: Stored, folder: Path) -> int:
    if (version := version_of(heading, journal.FORMAT)) > journal.VERSION:
        raise InputError(
            f"The recording in {folder} is of version {version}, from a newer minesweeper-bot. "
            "Upgrade to replay it."
        )
    return version


def _entry(folder: Path, stored: Stored, last: Entry | None, version: int, player: int) -> Entry:
    line, setup = convert(stored, journal.Line), None
    is_new = line.frame is not None
    if line.setup is not None:
        width, height = line.size or (0, 0)
        if not (is_new and 0 < width * height <= _MOST_PIXELS):
            raise ValueError("a setup has no first frame of a likely size")
        setup = journal.setup_from_json(line.setup, (width, height), version)
        pixels: Pixels = np.zeros((height, width), dtype=np.uint32)
        name, grid = "", setup.calibration.grid
    elif last:
        pixels, name, grid = last.frame.pixels, last.name, last.grid
    else:
        raise ValueError("it does not begin with a setup")
    if line.frame is not None:
        name = journal.frame_name(line.frame)
        with _inside(folder, name).open("rb") as file:
            pixels = decode(file.read(5 * pixels.size + 1000), pixels)
    done = {key: value for key, value in stored.items() if key in ("actions", "guess", "outcome")}
    tiles = neighbourhoods(grid.columns, grid.rows)
    recorded = journal.actions_from_json(line.actions)
    actions = tuple(it for it in recorded if it.tile is None or it.tile in tiles)
    seen = journal.seen_from_json(line.seen, line.time) if line.seen else None
    return Entry(Frame(pixels, line.time), name, is_new, setup, grid, done, actions, player, seen)


def _inside(folder: Path, name: str) -> Path:
    """A plain file of the folder itself: a link could lead anywhere, and a pipe could hang."""
    path = folder / name
    if path.is_symlink() or not path.is_file():
        raise ValueError(f"{name} is missing or is not a plain file")
    return path
