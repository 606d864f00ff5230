"""Follows the user's own game on the screen. It only looks."""

import math
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.board import Board, State, Tile
from bot.coach.boards import is_much_hidden, merged
from bot.coach.explosions import TimedBoard, first_to_go_off
from bot.coach.situation import Situation
from bot.desktop.ports import Desktop, Monitor
from bot.errors import InputError
from bot.tracking.found import FoundBoard, capture
from bot.tracking.notices import Noted, Notice
from bot.tracking.same_game import continuity
from bot.tracking.search import BoardSearch, WantedBoard
from bot.vision.screenshot import SeenBoard
from calibration.errors import NoBoardError
from calibration.geometry import Grid, Region
from calibration.pixels import Frame, Pixels

# All in seconds.
_POLL = 0.05  # Between two looks at a board that is at rest.
_POLL_IN_MOTION = 0.04
_POLL_WITHOUT_A_BOARD = 0.2
_POLL_AFTER_THE_END = 0.3  # A closing animation may run for ever.
_BRIEF_ABSENCE = 0.3  # As in a restart. It is not reported.
_REST = 0.075  # A picture that has not changed for this long is still.
_LONGEST_PRESS = 1.0  # In some games a tile cannot be read while a button is held on it.
_STEADY = 0.5  # A flying tile never hides the same thing for this long.
_LONGEST_MOTION = 1.5
_LONGEST_LOOK_AT_A_LOSS = 1.0

_MOST_RECENT = 100  # Readings. That is more than a motion and a look at a loss can give.

_Read = tuple[Frame, SeenBoard | None]
"""A picture and its reading, if it shows a board."""


@dataclass(frozen=True, eq=False)
class Sighting:
    """The game at rest, and the picture of its monitor that it was read from."""

    situation: Situation
    monitor: Monitor
    pixels: Pixels
    grid: Grid
    game: Region
    """The tiles and their header."""
    is_in_view: bool
    """False while a score card or an animation hides much of the board."""


class Follower:
    def __init__(self, desktop: Desktop, *, wait: float, choice: int = 1) -> None:
        self._desktop, self.wait = desktop, wait
        self._search = BoardSearch(desktop, self._keep_note, WantedBoard(choice))
        self._notes: list[str] = []
        self._recent: deque[TimedBoard] = deque(maxlen=_MOST_RECENT)
        """Every reading since the game was last at rest, and in clear view."""
        self._unchanged_at = -math.inf
        """A time at which the screen still showed the last of those."""

    def sightings(self) -> Iterator[Sighting | None]:
        """One at every look: the very same one, until the picture has changed and settled.

        It is None while no board is in view. After `wait` seconds of that, raises NoBoardError.
        """
        found, sighting = None, None
        while True:
            found = found or (yield from self._wait_for_a_board())
            sighting = self._sighting(found, sighting)
            is_over = found.shot.state.is_over
            while True:
                yield sighting
                self._desktop.sleep(_POLL_AFTER_THE_END if is_over else _POLL)
                asked_at = self._desktop.now()
                if found.has_changed(self._desktop, found.field_and_margin):
                    break
                self._unchanged_at = asked_at
            found = None if is_over else self._after_the_change(found)

    def _keep_note(self, event: Notice) -> None:
        if isinstance(event, Noted):
            self._notes.append(event.text)

    def _wait_for_a_board(self) -> Generator[None, None, FoundBoard]:
        desktop, patience = self._desktop, _BRIEF_ABSENCE
        deadline = desktop.now() + self.wait
        while desktop.now() < deadline:
            with suppress(NoBoardError, InputError):
                return self._search.wait_for(patience)
            patience = 0
            yield None
            desktop.sleep(_POLL_WITHOUT_A_BOARD)
        return self._search.wait_for(0)

    def _sighting(self, found: FoundBoard, last: Sighting | None) -> Sighting:
        is_in_view, state = not is_much_hidden(found.shot.board), found.shot.state
        if last and state.is_over and state is last.situation.state and not is_in_view:
            # What shows beside a score card may not even be found as the same grid.
            return replace(last, is_in_view=False) if last.is_in_view else last
        shot = replace(found.shot, notes=(*self._notes, *found.shot.notes))
        situation = Situation.of(found.frame.pixels, shot, found.look)
        self._remember(shot.board, found.frame.time)
        if last and last.situation.state.is_over and continuity(last.situation, shot).is_same_game:
            # An ended game goes on changing, with water or with mines.
            situation = last.situation
        elif shot.state is State.LOST:
            board = self._read_loss(found)
            fatal = shot.fatal or first_to_go_off(self._recent)
            situation = replace(situation, board=board, fatal=fatal, loss_was_watched=True)
        if shot.state.is_over or _is_clear(shot):
            self._recent = deque([TimedBoard(shot.board, math.inf)], _MOST_RECENT)
        self._search.game = situation
        grid = shot.calibration.grid
        return Sighting(
            situation, found.monitor, found.frame.pixels, grid, found.region, is_in_view
        )

    def _remember(self, board: Board, asked_at: float) -> None:
        """The picture was taken between `asked_at` and now. We may be held up at any point."""
        self._recent.append(TimedBoard(board, self._desktop.now() - self._unchanged_at))
        self._unchanged_at = asked_at

    def _read_loss(self, found: FoundBoard) -> Board:
        """Look again and again, until the explosions have shown every tile, and their order."""
        readings = [found.shot.board]
        for _, shot in self._readings(found, _LONGEST_LOOK_AT_A_LOSS):
            if shot and shot.state is State.LOST:
                readings.append(shot.board)
            has_fatal = found.shot.fatal or first_to_go_off(self._recent)
            if has_fatal and not merged(readings).find(Tile.UNKNOWN):
                break
        return merged(readings)

    def _after_the_change(self, found: FoundBoard) -> FoundBoard | None:
        """Wait until the picture is still, or reads the same while the pointer goes on moving.

        Returns None if the board has to be searched for.
        """
        last: _Read = found.cropped()[1], found.shot
        since = self._desktop.now()
        for frame, shot in self._readings(found, _LONGEST_MOTION):
            if shot and shot.state is State.LOST:
                return None
            (_, earlier), last = last, (frame, shot)
            if not (shot and earlier and shot.board == earlier.board and _is_clear(shot)):
                since = frame.time
            elif frame.time - since > _STEADY:
                break
        frame, shot = last
        if shot and _is_clear(shot):
            with suppress(NoBoardError):
                again = self._find_again(found, frame, shot)
                if again.region == found.region and again.shot.board == shot.board:
                    return again
        return None

    def _find_again(self, found: FoundBoard, last: Frame, shot: SeenBoard) -> FoundBoard:
        """A game that goes on in the same place needs no search. Raises NoBoardError."""
        frame = capture(self._desktop, found.monitor, found.monitor.bounds)
        calibration = found.shot.calibration
        if found.is_same_grid_in(frame):
            if not frame.cropped(found.region).looks_like(last):
                shot = found.look.read(frame.pixels, calibration, whole=True)
            if shot.state is State.PLAYING and not shot.obscured:
                return replace(found, frame=frame, shot=replace(shot, calibration=calibration))
        return self._search.find()

    def _readings(self, found: FoundBoard, seconds: float) -> Iterator[_Read]:
        """Each new picture of the game's place, until it is still."""
        desktop, region = self._desktop, found.region
        calibration, last = found.cropped()
        changed_at = start = desktop.now()
        rest = _REST
        shot: SeenBoard | None = found.shot
        while desktop.now() - start < seconds:
            frame = capture(desktop, found.monitor, region)
            if not frame.looks_like(last):
                last, changed_at, shot = frame, frame.time, None
                with suppress(NoBoardError):
                    shot = found.look.read(frame.pixels, calibration, whole=True)
                    self._remember(shot.board, frame.time)
                rest = _LONGEST_PRESS if shot and _may_be_pressed(shot, found.shot) else _REST
                yield frame, shot
            elif frame.time - changed_at >= rest:
                if shot and _is_clear(shot):
                    self._remember(shot.board, frame.time)  # It has been seen once more.
                return
            desktop.sleep(max(0.0, frame.time + _POLL_IN_MOTION - desktop.now()))


def _is_clear(shot: SeenBoard) -> bool:
    return not shot.board.find(Tile.UNKNOWN)


def _may_be_pressed(shot: SeenBoard, earlier: SeenBoard) -> bool:
    unread, unread_earlier = (len(it.board.find(Tile.UNKNOWN)) for it in (shot, earlier))
    return unread > unread_earlier and not shot.state.is_over
