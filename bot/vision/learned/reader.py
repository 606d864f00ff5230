"""Follows a game in a learned look. It may be animated, so only a steady picture counts."""

import math
from contextlib import suppress

from bot.board import Button, Position, State, Tile
from bot.vision.learned.screenshot import read_board
from bot.vision.observation import Observation, View
from bot.vision.screenshot import SeenBoard
from calibration.errors import NoBoardError
from calibration.learned.calibrated import LearnedCalibration
from calibration.pixels import Frame

# All in seconds.
_STILL = 0.05  # A picture that has not changed for this long is in no animation.
_STEADY = 0.4  # Nor is one that reads the same for this long, though something in it moves.
_LONGEST_ANSWER = 0.5  # To a click.
_LONGEST_ANIMATION = 1.5


class LearnedReader:
    """Fits `Reader`."""

    def __init__(self, calibration: LearnedCalibration) -> None:
        self._calibration = calibration
        self._frame: Frame | None = None
        self._shot: SeenBoard | None = None
        """The reading of that frame, if it has one."""
        self._numbers: dict[Position, int] = {}
        self._opened: set[Position] = set()
        self._dug: set[Position] = set()
        self._time = self._clicked_at = self._drawn_at = self._board_changed_at = -math.inf

    def expect(self, tile: Position | None, button: Button | None) -> None:
        self._clicked_at = self._time
        if tile and button:
            self._dug.add(tile)

    def read(self, frame: Frame) -> Observation:
        self._time, changed = frame.time, self._take_in(frame)
        time, shot = frame.time, self._shot
        unchanged_for = time - self._board_changed_at
        if shot is None:
            return Observation(
                time, View.GONE if unchanged_for > _LONGEST_ANIMATION else View.UNCLEAR
            )
        board = shot.board
        flags, unknown = frozenset(board.find(Tile.FLAG)), frozenset(board.find(Tile.UNKNOWN))
        # A win has only proved mines left, so it needs no wait, in which a dialog could hide it.
        is_moving = time - self._drawn_at < _STILL and unchanged_for < _STEADY
        if is_moving and shot.state is not State.WON:
            return Observation(time, changed=changed, flags=flags, unclickable=unknown)
        if shot.state.is_over:
            # The mine that was hit may be drawn unlike the rest, and so stay unknown.
            mines = [shot.fatal] if shot.fatal else [*board.find(Tile.MINE), *self._dug & unknown]
            return Observation(time, ending=shot.state, shown_mines=mines)
        numbers = {at: tile.number for at, tile in board.tiles() if tile.number is not None}
        if any(numbers.get(at) != was for at, was in self._numbers.items() if at not in unknown):
            return Observation(time, View.GONE)
        if self._opened - numbers.keys() - unknown:  # It was only lit by the pointer.
            return Observation(time, View.GONE)
        assert isinstance(shot.calibration, LearnedCalibration)
        self._calibration = shot.calibration

        is_answered = time - self._clicked_at > _LONGEST_ANSWER
        # A tile that was dug and has changed for good is open, even if its number is not proved.
        unread = self._dug & unknown if is_answered and unchanged_for > _STEADY else set()
        opened = sorted((numbers.keys() | unread) - self._opened)
        numbers = {at: number for at, number in numbers.items() if at not in self._numbers}
        self._opened.update(opened)
        self._numbers |= numbers
        return Observation(
            time,
            changed=changed or bool(opened or numbers),
            at_rest=is_answered or (self._dug <= self._opened and time - self._clicked_at > _STILL),
            opened=opened,
            numbers=numbers,
            flags=flags,
            unclickable=unknown,
            pointer_hides_numbers=True,  # The tile under it may light up.
        )

    def _take_in(self, frame: Frame) -> bool:
        """Read the frame if it is new, and say whether it is."""
        if self._frame and frame.looks_like(self._frame):
            return False
        shot = None
        with suppress(NoBoardError):
            shot = read_board(frame.pixels, self._calibration)
        if self._frame is None or (shot and shot.board) != (self._shot and self._shot.board):
            self._board_changed_at = frame.time
        self._frame, self._shot, self._drawn_at = frame, shot, frame.time
        return True
