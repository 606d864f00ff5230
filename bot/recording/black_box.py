"""Keeps the last frames in memory, and saves them after a loss that should not have happened."""

import tempfile
import time
from collections import deque
from pathlib import Path

from platformdirs import user_state_path

from bot.player.events import AfterGame, Event, Finished, Listener, LoopBegan, Noted, Stepped
from calibration.pixels import Frame, to_image

_MOST_BYTES = 20_000_000  # A quarter of a second of Hard.
_FEWEST_FRAMES = 3
_MISJUDGED = "That move was called safe. Unless the board moved under the click, that is a bug."


class BlackBox:
    """A listener. It tells `report` where the frames went."""

    def __init__(self, report: Listener) -> None:
        self._report = report
        self._first: list[Frame] = []
        self._last: deque[Frame] = deque()

    def __call__(self, event: Event) -> None:
        match event:
            case LoopBegan(frame=frame):
                # A still picture comes first, for a replay to find the grid in.
                self._first = [frame]
                self._last = deque(maxlen=max(_FEWEST_FRAMES, _MOST_BYTES // frame.pixels.nbytes))
            case Stepped(frame=frame) | AfterGame(frame=frame):
                if not self._last or not frame.looks_like(self._last[-1]):
                    self._last.append(frame)
            case Finished(misjudged=True):
                self._report(Noted(f"{_MISJUDGED} {self._save()}"))

    def _save(self) -> str:
        losses = user_state_path("minesweeper-bot", appauthor=False) / "losses"
        try:
            losses.mkdir(parents=True, exist_ok=True)
            folder = Path(tempfile.mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=losses))
            for number, frame in enumerate([*self._first, *self._last]):
                to_image(frame.pixels).save(folder / f"{number:03}.png", compress_level=1)
        except OSError as error:
            return f"Its frames cannot be saved in {losses} ({error.strerror})."
        return f"The last frames, for `minesweeper-bot replay`, are in {folder}"
