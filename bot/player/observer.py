"""Follows the user's own game. It only looks."""

from collections.abc import Iterator
from dataclasses import replace

from bot.player.events import Event, Noted
from bot.player.ports import Desktop
from bot.player.search import BoardSearch, WantedBoard, has_changed
from bot.vision.screenshot import SeenBoard
from calibration.pixels import Pixels

_POLL = 0.05


def observe(
    desktop: Desktop, *, wait: float, choice: int = 1
) -> Iterator[tuple[Pixels, SeenBoard]]:
    """Yield the monitor's picture and its reading, whenever the board has changed and settled.

    Raises NoBoardError once there has been no board for `wait` seconds.
    """
    notes: list[str] = []
    search = BoardSearch(desktop, lambda event: _keep_note(event, notes), WantedBoard(choice))
    last = None
    while True:
        found = search.wait_for(wait)
        shot = found.shot
        # An ended game goes on changing, with water or with mines, but there is no more to say.
        reading = shot.state, None if shot.state.is_over else shot.board
        if reading != last:
            yield found.frame.pixels, replace(shot, notes=(*notes, *shot.notes))
        last = reading
        desktop.sleep(2 * _POLL)
        while not has_changed(desktop, found):
            desktop.sleep(_POLL)


def _keep_note(event: Event, notes: list[str]) -> None:
    if isinstance(event, Noted):
        notes.append(event.text)
