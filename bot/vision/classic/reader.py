"""Follows a classic game from frame to frame. Nothing is animated."""

import math
from dataclasses import replace

import numpy as np

from bot.board import Button, Position
from bot.vision.classic.changes import ChangingTiles
from bot.vision.classic.content import Contents, Shows
from bot.vision.classic.counter import read_counter
from bot.vision.classic.digits import LEAST_GREY_DIGIT
from bot.vision.classic.position import (
    is_covered,
    is_mine,
    is_number,
    is_obscured,
    lacks_room,
    may_be_pressed,
    state_of,
)
from bot.vision.observation import Observation, View
from bot.vision.tile_masks import UNREAD, positions
from calibration.classic.calibrated import ClassicCalibration
from calibration.pixels import Frame, Mask

# All in seconds.
_REST = 0.012  # Without a change, once every click has shown.
_LONGEST_ANSWER = 0.3  # To a click.
_LONGEST_DRAWING = 0.2  # Of one move, in a game that draws tile by tile.
_LONGEST_PRESS = 2.0  # A game that deals on the first click can leave that tile pressed meanwhile.
_LONGEST_FLASH = 0.4  # Some games flash the board as they end.


class ClassicReader:
    """Fits `Reader`."""

    def __init__(self, calibration: ClassicCalibration, first: Frame) -> None:
        self._tiles = ChangingTiles(calibration, first.pixels)
        self._counter = calibration.counter
        shape = self._tiles.contents.shape
        self._numbers = np.full(shape, UNREAD, dtype=np.int8)
        """What has been reported."""
        self._opened = np.zeros(shape, dtype=bool)
        self._steady_since = np.full(shape, first.time)
        self._near_a_dig = np.zeros(shape, dtype=bool)
        self._unanswered: dict[Position, int] = {}
        """What the clicked tiles showed, while they still do."""
        self._frame = first
        self._settled: Observation | None = None
        """What that frame shows, unless a tile is in doubt, which time alone can settle."""
        self._last_view = View.CLEAR
        self._time = self._clear_at = first.time
        self._changed_at = self._clicked_at = -math.inf
        self._left_field_at = math.inf
        """Since when the pointer has been off the tiles."""

    def expect(self, tile: Position | None, button: Button | None) -> None:
        self._left_field_at = math.inf if tile else self._time
        if tile and button:
            column, row = tile
            self._clicked_at = self._time
            if not self._opened[row, column]:
                self._unanswered[tile] = int(self._tiles.contents[row, column])
            if button is not Button.FLAG:
                self._near_a_dig[max(0, row - 1) : row + 2, max(0, column - 1) : column + 2] = True

    def read(self, frame: Frame) -> Observation:
        self._time = frame.time
        # Most frames are like the one before, and reading them would slow the game down.
        if self._settled and frame.looks_like(self._frame):
            self._clear_at = frame.time
            return replace(self._settled, time=frame.time, at_rest=self._is_at_rest())
        self._frame, self._settled = frame, None
        return self._read_picture(frame)

    def _read_picture(self, frame: Frame) -> Observation:
        time, changed = frame.time, self._tiles.update(frame.pixels)
        contents = self._tiles.contents
        # Nothing may depend on what an unclear frame showed, since a recording leaves it out.
        changed |= self._last_view is not View.CLEAR
        if changed.any():
            self._steady_since[changed] = self._changed_at = time
        state = state_of(contents, lambda: read_counter(frame.pixels, self._counter))
        if state and state.is_over:
            return Observation(time, ending=state, shown_mines=_culprits(contents))
        self._last_view = self._view(contents, shows_mines=state is None)
        if self._last_view is not View.CLEAR:
            return Observation(time, self._last_view)

        doubted = self._doubted(contents)
        numbered = is_number(contents) & ~lacks_room(contents) & ~doubted
        flat = numbered | (contents == Shows.OTHER_INK) & ~doubted
        is_settling = self._left_field_at <= time and (doubted & ~self._opened).any()
        new_numbers, newly_opened = numbered & (self._numbers == UNREAD), flat & ~self._opened
        self._numbers[new_numbers] = contents[new_numbers]
        self._opened |= flat
        seen = Observation(
            time,
            changed=bool(changed.any() or newly_opened.any()),
            at_rest=self._is_at_rest() and not is_settling,
            opened=positions(newly_opened),
            numbers=dict(zip(positions(new_numbers), contents[new_numbers].tolist(), strict=True)),
            flags=frozenset(positions(contents == Shows.FLAG)),
            marked=frozenset(positions(contents == Shows.MARK)),
            unclickable=frozenset(positions(contents == Shows.NO_TILE)),
            pointer_hides_numbers=True,  # Some games have a tooltip follow it.
        )
        if not (doubted & ~self._opened).any():
            self._settled = replace(seen, changed=False, opened=(), numbers={})
        return seen

    def _view(self, contents: Contents, *, shows_mines: bool) -> View:
        was_read = self._numbers != UNREAD
        differs = was_read & (contents < LEAST_GREY_DIGIT) & (contents != self._numbers)
        if (differs | self._opened & is_covered(contents)).any():
            return View.GONE
        if not (shows_mines or is_obscured(contents)):
            self._clear_at = self._time
            return View.CLEAR
        return View.GONE if self._time - self._clear_at > _LONGEST_FLASH else View.UNCLEAR

    def _doubted(self, contents: Contents) -> Mask:
        """What a press or a tooltip can fake counts only once it lasts, with the pointer away."""
        pressed = may_be_pressed(contents)
        is_grey = is_number(contents) & (contents >= LEAST_GREY_DIGIT)
        unclear = pressed | (contents == Shows.OTHER_INK)
        longest = np.where(unclear & self._near_a_dig, _LONGEST_PRESS, _LONGEST_DRAWING)
        has_lasted = self._time - np.maximum(self._steady_since, self._left_field_at) > longest
        return np.asarray((unclear | is_grey) & ~has_lasted)

    def _is_at_rest(self) -> bool:
        contents = self._tiles.contents
        self._unanswered = {
            (column, row): shown
            for (column, row), shown in self._unanswered.items()
            if contents[row, column] == shown and self._time - self._clicked_at < _LONGEST_ANSWER
        }
        return not self._unanswered and self._time - max(self._changed_at, self._clicked_at) > _REST


def _culprits(contents: Contents) -> list[Position]:
    return positions(contents == Shows.FATAL_MINE) or positions(is_mine(contents))
