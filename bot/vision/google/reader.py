"""Turns each frame of Google's game into an `Observation`."""

from dataclasses import replace
from functools import partial

import numpy as np

from bot.board import Button, Position, State
from bot.vision.google.ending import ending_in_play
from bot.vision.google.field_samples import FieldSamples
from bot.vision.google.own_overlay import OwnOverlay
from bot.vision.google.place_check import PlaceCheck
from bot.vision.google.screenshot import read_board
from bot.vision.google.total_check import TotalCheck
from bot.vision.google.tracker import Tracker
from bot.vision.observation import Observation, View
from bot.vision.tile_masks import positions
from calibration.google.calibrated import GoogleCalibration
from calibration.google.levels import is_level
from calibration.pixels import Frame, Pixels

# All in seconds.
_REST = 0.12  # A slow machine takes less than this between two frames of an animation.
_LONGEST_ANIMATION = 1.5  # A noisy capture never stops changing.
_OPENING_SHAKE = 1.2
_LONGEST_UNCLEAR = 0.7  # A torn frame passes, and a mine fades in, sooner than this.
_LONGEST_UNCLEAR_UNPLAYED = 0.15  # Before the first click, a new search loses nothing.


class GoogleReader:
    """The `Reader` of Google's game."""

    def __init__(
        self, calibration: GoogleCalibration, first: Frame, *, fresh: bool, menu_open: bool
    ) -> None:
        grid, palette = self._grid, self._palette = calibration.grid, calibration.palette
        self._calibration = calibration
        self._place = PlaceCheck(calibration, first.pixels)
        self._tracker = Tracker(calibration, first.pixels.shape)
        self._frame: Frame | None = None
        self._picture = Observation(first.time)
        """What the last picture that changed shows, whatever the time."""

        samples = FieldSamples(first.pixels, grid, palette)
        self._overlay = OwnOverlay(samples, is_expected=fresh or menu_open)
        self._total = TotalCheck(calibration, first.pixels, samples)
        self._first_flags = frozenset(positions(self._total.flags))
        # Nothing is read during the opening shake if the colours are a guess, or if the tiles may
        # be so small that the shake moves one into another's place.
        self._waits_out_shake = fresh and (palette.guessed or not is_level(grid))

        self._started_at = None if fresh or menu_open else first.time
        self._time = self._clear_at = self._active_at = first.time
        self._changed_at = first.time
        self._right_clicked = np.zeros((grid.rows, grid.columns), dtype=bool)
        self._dug = np.zeros_like(self._right_clicked)

    def read(self, frame: Frame) -> Observation:
        changed = self._frame is None or not frame.looks_like(self._frame)
        self._frame, self._time = frame, frame.time
        if self._waits_out_shake and self._started_at is not None:
            is_over = frame.time - self._started_at > _OPENING_SHAKE
            return Observation(frame.time, View.NEEDS_CALIBRATION if is_over else View.UNCLEAR)
        if changed:
            self._changed_at, self._picture = frame.time, self._read_picture(frame)
        elif self._picture.opened or self._picture.numbers:
            self._picture = replace(self._picture, opened=(), numbers={})
        at_rest = self._is_at_rest()
        return replace(
            self._picture, time=frame.time, view=self._view(), changed=changed, at_rest=at_rest
        )

    def expect(self, tile: Position | None, button: Button | None) -> None:
        self._active_at = self._time
        if tile and button is Button.FLAG:
            self._right_clicked[tile[::-1]] = True
        elif tile and button:
            self._dug[tile[::-1]] = True
            self._started_at = self._time if self._started_at is None else self._started_at

    def _read_picture(self, frame: Frame) -> Observation:
        pixels, tracker = frame.pixels, self._tracker
        unclear = Observation(frame.time, View.UNCLEAR)
        if not self._place.has_header(pixels):
            return unclear
        flags = tracker.flagged | self._right_clicked
        samples = FieldSamples(pixels, self._grid, self._palette, flags)
        has_field = self._place.has_field(pixels)
        is_clear = has_field and not (samples.not_ground & ~self._overlay.tiles).any()
        if self._started_at is None:
            if not (is_clear and (samples.grass | self._overlay.tiles).all()):
                return unclear
            # Beside an open menu, some may be open, though none is read yet.
            seen = self._in_clear_view(frame, samples, self._first_flags)
            return replace(seen, unclickable=seen.unclickable | set(positions(~samples.grass)))
        # The ending comes before any tile, since a click on a finished game can start the next.
        ending = ending_in_play(samples, tracker.opened, ~self._overlay.tiles & is_clear)
        if tracker.is_contradicted_by(pixels, samples, thorough=ending is not None):
            return unclear
        if ending or not is_clear:
            mines = positions(samples.mines) if ending is State.LOST else ()
            view = View.PARTLY_HIDDEN if has_field and self._calibration.header else View.UNCLEAR
            return Observation(frame.time, view, ending=ending, shown_mines=mines)

        self._overlay.follow_fade(samples, frame.time)
        skip = self._overlay.tiles.copy()
        if self._dug.any():
            skip |= tracker.far_from_opened(samples, self._dug) & ~self._right_clicked
        if new := tracker.see(pixels, skip):
            self._active_at = frame.time
        seen = self._in_clear_view(frame, samples, frozenset(positions(tracker.flagged)))
        return replace(seen, opened=new.opened, numbers=new.numbers)

    def _in_clear_view(
        self, frame: Frame, samples: FieldSamples, flags: frozenset[Position]
    ) -> Observation:
        unclickable = ~self._place.ground_at_centres(frame.pixels) & ~self._tracker.opened
        return Observation(
            frame.time,
            flags=flags,
            lit=frozenset(positions(samples.lit)),
            unclickable=frozenset(positions(unclickable)),
            # In a dark theme, lit dirt is like grass.
            pointer_hides_numbers=self._palette.is_dark,
            denies_total=partial(self._total.is_denied_by, frame.pixels, samples),
            is_consistent=partial(_agrees_by_shape, self._tracker, frame.pixels, self._calibration),
            confirms=partial(self._tracker.confirms, frame.pixels),
        )

    def _view(self) -> View:
        if self._picture.view is View.CLEAR:
            self._clear_at = self._time
            return View.CLEAR
        patience = _LONGEST_UNCLEAR_UNPLAYED if self._started_at is None else _LONGEST_UNCLEAR
        return View.GONE if self._time - self._clear_at > patience else self._picture.view

    def _is_at_rest(self) -> bool:
        is_still = self._time - max(self._changed_at, self._active_at) >= _REST
        return is_still or self._time - self._active_at >= _LONGEST_ANIMATION


def _agrees_by_shape(tracker: Tracker, pixels: Pixels, calibration: GoogleCalibration) -> bool:
    """Read the picture as a screenshot is read, by shape too."""
    if not tracker.opened.any():
        return True
    return not tracker.disagrees_with(read_board(pixels, calibration, whole=True).board)
