"""Looks over the monitors for a board, and waits for one to appear."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from bot.board import State
from bot.errors import InputError
from bot.player.events import Listener, Noted, Searching
from bot.player.ports import Desktop, Frame, Monitor
from bot.vision.screenshot import Screenshot, choose, note_choice, read_board
from calibration.calibrated import Calibration
from calibration.errors import HiddenBoardError, NoBoardError
from calibration.geometry import Region
from calibration.locate import find_boards
from calibration.pixels import Pixels
from calibration.profile import Profile

_REST = 0.07  # Seconds between two pictures that must be alike.
_LONGEST_ANIMATION = 2.0
_UNREMARKABLE = 0.4  # A shorter wait, as for a restart, is not worth a countdown.


@dataclass(frozen=True)
class Sighting:
    """A board on a monitor, read from a picture of all of that monitor."""

    monitor: Monitor
    frame: Frame
    shot: Screenshot

    @property
    def region(self) -> Region:
        return self.shot.calibration.game_region(self.monitor.bounds)


@dataclass(frozen=True)
class _Found:
    monitor: Monitor
    pixels: Pixels
    calibration: Calibration


class Search:
    """Finds the user's board, and finds it again after it has moved.

    A grid of the given size, or of the profile's, is never taken for part of a larger one.
    """

    def __init__(
        self,
        desktop: Desktop,
        listener: Listener,
        choice: int = 1,
        profile: Profile | None = None,
        size: tuple[int, int] | None = None,
    ) -> None:
        self._desktop, self._listener = desktop, listener
        self._choice, self._profile, self._size = choice, profile, size
        self._last: Calibration | None = None
        self._passed_over: list[tuple[Monitor, Region]] = []

    def wait_for(
        self, seconds: float, check: Callable[[Sighting], None] = lambda _: None
    ) -> Sighting:
        """Look until a board at rest passes the check, which raises NoBoardError to refuse it."""
        start = self._desktop.now()
        restless_since = None
        while True:
            now = self._desktop.now()
            try:
                sighting = self.look()
                check(sighting)
            except (NoBoardError, InputError) as error:
                if now - start >= seconds:
                    raise
                if now - start > _UNREMARKABLE:
                    self._listener(Searching(start + seconds - now, str(error)))
                self._desktop.sleep(min(0.2, 0.01 + (now - start) / 4))
                continue
            restless_since = now if restless_since is None else restless_since
            # A grid that is fitted in the shake is off by a few pixels.
            settled = sighting.shot.state is not State.PLAYING or self._is_at_rest(sighting)
            if settled or now - restless_since > _LONGEST_ANIMATION:
                self._last = sighting.shot.calibration
                return sighting

    def look(self) -> Sighting:
        """Read the board as it is now. Raises NoBoardError with the reason if there is none."""
        time = self._desktop.now()
        found = self._pick(self._find_all())
        calibration = found.calibration.remembering(self._last)
        grid = calibration.grid
        shot = read_board(found.pixels, calibration, whole=(grid.columns, grid.rows) == self._size)
        return Sighting(found.monitor, Frame(found.pixels, time), shot)

    def _find_all(self) -> list[_Found]:
        boards: list[_Found] = []
        # Not the errors themselves: their tracebacks would keep these large pictures alive.
        refusals: list[tuple[type[NoBoardError], str]] = []
        for monitor in self._desktop.monitors:
            pixels = monitor.capture(monitor.bounds)
            if self._profile and (saved := self._profile.apply(pixels)):
                self._size = saved.grid.columns, saved.grid.rows
                return [_Found(monitor, pixels, saved)]
            try:
                boards += [_Found(monitor, pixels, board) for board in find_boards(pixels)]
            except NoBoardError as error:
                refusals.append((type(error), str(error)))
        if not boards:
            kind, message = max(refusals, key=lambda refusal: refusal[0] is HiddenBoardError)
            raise kind(message)
        if self._profile and self._last is None:
            self._listener(Noted("The saved profile no longer fits the screen, so it is not used."))
            self._profile = None
        return sorted(boards, key=lambda found: -found.calibration.grid.field.area)

    def _pick(self, boards: list[_Found]) -> _Found:
        """The board that the user chose. Another one never takes its place when it is hidden."""
        if self._last is None:
            chosen = choose(boards, self._choice)
            others = [(b.monitor, b.calibration.grid.field) for b in boards if b is not chosen]
            if others != self._passed_over:
                for note in note_choice(len(boards), self._choice, chosen.calibration.grid):
                    self._listener(Noted(note))
            self._passed_over = others
            return chosen
        for board in boards:
            if (board.monitor, board.calibration.grid.field) not in self._passed_over:
                return board
        raise NoBoardError("The board has gone. Bring it back into view.")

    def _is_at_rest(self, sighting: Sighting) -> bool:
        field = sighting.shot.calibration.grid.field.clipped(sighting.monitor.bounds)
        self._desktop.sleep(max(0.0, sighting.frame.time + _REST - self._desktop.now()))
        return np.array_equal(sighting.monitor.capture(field), sighting.frame.pixels[field.slices])


def cropped(sighting: Sighting) -> tuple[Calibration, Frame]:
    """The calibration and the picture of the game's region alone."""
    region = sighting.region
    frame = replace(sighting.frame, pixels=sighting.frame.pixels[region.slices].copy())
    return sighting.shot.calibration.within(region), frame


def require_in_view(sighting: Sighting) -> None:
    if sighting.shot.obscured:
        raise HiddenBoardError("Something covers part of the board. Move it out of the way.")
