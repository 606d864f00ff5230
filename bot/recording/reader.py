"""Reads a recording, up to its last whole frame."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bot.errors import InputError
from bot.player.moves import Action, Setup
from bot.recording import journal
from bot.recording.frames import decode
from bot.vision.observation import Observation, Reader
from calibration.fields import FieldError, Fields
from calibration.pixels import Frame, Pixels

_LONGEST_LINE = 4_000_000
_LARGEST_SIDE, _MOST_PIXELS = 16_000, 40_000_000
_LATEST_TIME = 1e12


@dataclass(frozen=True)
class Entry:
    """One capture. With a setup, a `PlayLoop` begins; else `done` is what was decided on it."""

    frame: Frame
    name: str
    is_new: bool
    """The picture differs from the one before."""
    setup: Setup | None
    done: dict[str, object]
    actions: tuple[Action, ...]
    player: int
    """The `journal.PLAYER` of the release that made the recording."""
    seen: Observation | None = None
    """What the player saw, if the frame was blanked for showing more than the game."""

    def read_by(self, reader: Reader) -> Observation:
        """The reader gets even a blanked frame, since play's reader knew of a change there."""
        read = reader.read(self.frame)
        return self.seen or read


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
            heading = Fields(json.loads(next(lines, b"")))
            _check_version(heading, folder)
            player = heading.whole("player", 1, 10**9) if heading.has("player") else 1
            for line in lines:
                try:
                    if not line.endswith(b"\n"):
                        raise FieldError("a line is cut short")
                    last = _entry(folder, json.loads(line), last, player)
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


def _check_version(heading: Fields, folder: Path) -> None:
    if heading.text("format") != journal.FORMAT:
        raise FieldError("it is some other kind of file")
    if (version := heading.whole("version", 1, 10**9)) > journal.VERSION:
        raise InputError(
            f"The recording in {folder} is of version {version}, from a newer minesweeper-bot. "
            "Upgrade to replay it."
        )


def _entry(folder: Path, line: dict[str, object], last: Entry | None, player: int) -> Entry:
    fields = Fields(line, "a line")
    time, setup = fields.number("time", -_LATEST_TIME, _LATEST_TIME), None
    if fields.has("setup"):
        width, height = fields.pair("size", 1, _LARGEST_SIDE)
        if width * height > _MOST_PIXELS or not fields.has("frame"):
            raise FieldError("a setup has no first frame of a likely size")
        setup = journal.setup_from_json(fields.part("setup"), (width, height))
        pixels: Pixels = np.zeros((height, width), dtype=np.uint32)
        name = ""
    elif last:
        pixels, name = last.frame.pixels, last.name
    else:
        raise FieldError("it does not begin with a setup")
    if fields.has("frame"):
        name = journal.frame_name(fields.whole("frame", 0, 10**9))
        with _inside(folder, name).open("rb") as file:
            pixels = decode(file.read(5 * pixels.size + 1000), pixels)
    done: dict[str, object] = {
        key: line[key] for key in ("actions", "guess", "outcome") if key in line
    }
    actions = journal.actions_from_json(done.get("actions", []))
    seen = journal.seen_from_json(line["seen"], time) if fields.has("seen") else None
    return Entry(Frame(pixels, time), name, fields.has("frame"), setup, done, actions, player, seen)


def _inside(folder: Path, name: str) -> Path:
    """A plain file of the folder itself: a link could lead anywhere, and a pipe could hang."""
    path = folder / name
    if path.is_symlink() or not path.is_file():
        raise FieldError(f"{name} is missing or is not a plain file")
    return path
