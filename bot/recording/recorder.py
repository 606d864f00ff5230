"""Writes a recording from the player's events, on a thread of its own."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import Queue
from typing import BinaryIO

import numpy as np

from bot.player.events import Event, Listener, LoopBegan, Stepped
from bot.recording import journal
from bot.recording.frames import encode
from bot.recording.game_only import GameOnly
from bot.tracking.notices import Noted
from calibration.files import create_recording_folder
from calibration.pixels import Pixels

_BACKLOG = 32  # Frames. Beyond that a slow disk holds up play, rather than memory filling up.


@contextmanager
def recording_to(folder: Path, warn: Listener) -> Iterator[Listener]:
    """Give a listener that records into a new or empty folder."""
    create_recording_folder(folder)
    # Unbuffered, so that a kill loses no line that was written.
    with (folder / journal.FILE_NAME).open("xb", buffering=0) as file:
        events: Queue[LoopBegan | Stepped | None] = Queue(_BACKLOG)
        writer = _Writer(folder, file)
        thread = threading.Thread(target=writer.drain, args=(events,), daemon=True)
        thread.start()

        def listen(event: Event) -> None:
            if isinstance(event, LoopBegan | Stepped):
                events.put(event)

        try:
            yield listen
        finally:
            events.put(None)
            thread.join()
            if writer.failure:
                warn(Noted(f"The recording in {folder} ends early ({writer.failure})."))


class _Writer:
    _game: GameOnly
    """Of the loop that began last."""

    def __init__(self, folder: Path, file: BinaryIO) -> None:
        self._folder, self._file = folder, file
        self._frames = 0
        self._before: Pixels | None = None
        self.failure = ""

    def drain(self, events: "Queue[LoopBegan | Stepped | None]") -> None:
        try:
            kind = {"format": journal.FORMAT, "version": journal.VERSION}
            self._append(kind | {"player": journal.PLAYER})
            while event := events.get():
                self._write(event)
        except (OSError, MemoryError) as error:
            self.failure = getattr(error, "strerror", None) or "Out of memory"
            while events.get():
                pass  # A full disk ends the recording, not the game.

    def _write(self, event: LoopBegan | Stepped) -> None:
        line: dict[str, object] = {"time": event.frame.time}
        if isinstance(event, LoopBegan):
            self._before, self._game = None, GameOnly(event)
            pixels = self._game.first.pixels
            line |= {"size": pixels.shape[::-1], "setup": journal.setup_to_json(event.setup)}
        else:
            shown = self._game.frame_of(event)
            pixels = shown.pixels if shown else np.zeros_like(event.frame.pixels)
            # A blanked counter can keep a replay from seeing the end.
            if shown is None or (event.seen.ending and shown is not event.frame):
                line["seen"] = journal.seen_to_json(event.seen)
            line |= journal.decision_to_json(event.decision)
            if event.decision.deductions:
                line["reasons"] = journal.reasons_to_json(event.decision)
        if self._before is None or not np.array_equal(pixels, self._before):
            # The frame goes first, so that every line's frame is whole.
            with (self._folder / journal.frame_name(self._frames)).open("xb") as file:
                file.write(encode(pixels, self._before))
            line["frame"] = self._frames
            self._frames, self._before = self._frames + 1, pixels
        self._append(line)

    def _append(self, line: dict[str, object]) -> None:
        self._file.write(json.dumps(line, separators=(",", ":")).encode() + b"\n")
