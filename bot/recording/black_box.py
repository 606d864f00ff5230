"""Keeps the last frames in memory, and saves them after a loss that should not have happened."""

import re
import tempfile
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from bot.player.events import AfterGame, Event, Finished, Listener, LoopBegan, Stepped
from bot.recording.game_only import GameOnly, is_out_of_view
from bot.tracking.notices import Noted
from calibration.pixels import to_image
from calibration.program import PROGRAM

_MOST_BYTES = 20_000_000  # A quarter of a second of Hard.
_FEWEST_FRAMES = 3
_MOST_LOSSES_KEPT = 5
_OUR_FOLDER, _OUR_FRAME = re.compile(r"\d{8}-\d{6}-\w{8}"), re.compile(r"\d{3,}\.png")
_MISJUDGED = "That move was called safe. Unless the board moved under the click, that is a bug."


class BlackBox:
    """A listener. It tells `report` where the frames went."""

    def __init__(self, report: Listener) -> None:
        self._report = report
        self._game: GameOnly | None = None
        self._last: deque[Stepped | AfterGame] = deque()

    def __call__(self, event: Event) -> None:
        match event:
            case LoopBegan(frame=frame):
                self._game = GameOnly(event)
                self._last = deque(maxlen=max(_FEWEST_FRAMES, _MOST_BYTES // frame.pixels.nbytes))
            case Stepped(frame=frame) | AfterGame(frame=frame) if not is_out_of_view(event):
                if not self._last or not frame.looks_like(self._last[-1].frame):
                    self._last.append(event)
            case Finished(misjudged=True) if self._game:
                self._report(Noted(f"{_MISJUDGED} {self._save(self._game)}"))

    def _save(self, game: GameOnly) -> str:
        losses = user_state_path("minesweeper-bot", appauthor=False) / "losses"
        # A still picture comes first, for a replay to find the grid in.
        frames = [game.first, *filter(None, map(game.frame_of, self._last))]
        try:
            losses.mkdir(parents=True, exist_ok=True)
            _forget_old_losses(losses)
            folder = Path(tempfile.mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=losses))
            for number, frame in enumerate(frames):
                to_image(frame.pixels).save(folder / f"{number:03}.png", compress_level=1)
        except OSError as error:
            return f"Its frames cannot be saved in {losses} ({error.strerror})."
        return f"The last frames, for `{PROGRAM} replay`, are in {folder.resolve()}"


def _forget_old_losses(losses: Path) -> None:
    """Make room for one more. A folder that the user has renamed or added to is theirs."""
    ours = [it for it in losses.iterdir() if _OUR_FOLDER.fullmatch(it.name) and not it.is_symlink()]
    for folder in sorted(ours, reverse=True)[_MOST_LOSSES_KEPT - 1 :]:
        with suppress(OSError):
            files = list(folder.iterdir())
            if all(_OUR_FRAME.fullmatch(file.name) for file in files):
                for file in files:
                    file.unlink()
                folder.rmdir()
