"""Sends every move, click and key, and aims each click and key at the window that holds the board.

A picture is always a little old. The window system knows at once that another window has come in
front, or that ours has moved.
"""

from collections import Counter

from bot.board import Button
from bot.desktop.ports import Desktop, DesktopWindow, Monitor
from bot.player.moves import Action
from bot.tracking.found import FoundBoard
from calibration.errors import HiddenBoardError
from calibration.geometry import Point, Region

_SECONDS_TO_APPEAR = 0.5  # A new window has been painted, and has faded in, by then.


class WindowChangedError(HiddenBoardError):
    """Nothing was sent. The board has to be found again."""

    def __init__(self) -> None:
        super().__init__("Another window is over the game, or it has moved. Keep it in full view.")


class Actuator:
    """Call `take` for each board that is newly found."""

    def __init__(self, desktop: Desktop) -> None:
        self._desktop = desktop
        self._window: DesktopWindow | None = None
        """The board's. None where the system does not tell."""
        self._in_front: set[int] = set()
        """The windows that already reached over the game when it was found."""
        self._newcomer = 0, 0.0
        """Another window that seems to hold the board, and since when."""

    def take(self, found: FoundBoard) -> bool:
        """Claim the pointer, and aim at the board's window. If False, find the board again."""
        if not self._desktop.take_pointer():
            return False
        window, now = _window_of(found), self._desktop.now()
        if window and self._window and window.number != self._window.number:
            if self._newcomer[0] != window.number:
                self._newcomer = window.number, now
            if now - self._newcomer[1] < _SECONDS_TO_APPEAR:
                return False  # It may be a window that the picture does not show yet.
        self._window, self._newcomer = window, (0, 0.0)
        self._in_front = {window.number for window in self._windows_over(found)}
        point = found.shot.calibration.harmless_point
        if point and self._desktop.hover_needs_focus and self._reaches_our_window(found, point):
            found.monitor.click(point, Button.DIG)
        return True

    def send(self, found: FoundBoard, action: Action) -> None:
        """Raises WindowChangedError rather than click on anything else."""
        point = _point(found, action)
        if action.button:
            self.click(found, point, action.button)
        else:
            found.monitor.move(point)

    def click(self, found: FoundBoard, point: Point, button: Button) -> None:
        if not self._reaches_our_window(found, point):
            raise WindowChangedError
        found.monitor.click(point, button)

    def press_key(self, found: FoundBoard, key: str) -> None:
        """Click the game just before, so that it has the keyboard."""
        self.require_no_new_window(found)
        if not self._desktop.paused:
            self._desktop.press_key(key)

    def point_at(self, monitor: Monitor, point: Point) -> bool:
        """Show the user a place. Returns False instead while they have a hand on the mouse."""
        if not self._desktop.take_pointer():
            return False
        self._desktop.release_pointer()  # It stays the user's: their next move must not stop us.
        monitor.move(point)
        return True

    def require_no_new_window(self, found: FoundBoard) -> None:
        """Raises WindowChangedError if one has come over any part of the game."""
        in_front = {window.number for window in self._windows_over(found)}
        if not in_front <= self._in_front:
            raise WindowChangedError
        self._in_front = in_front

    def covered_parts(self, found: FoundBoard) -> tuple[Region, ...]:
        """Where other windows lie over the game's region, counted from its corner.

        One that takes no click there is see-through. What passes for the game's menu may be one.
        """
        parts = [window.area.clipped(found.region) for window in self._windows_over(found)]
        parts = [part for part in parts if not self._reaches_our_window(found, part.centre)]
        parts += map(found.shot.calibration.grid.around, found.shot.obscured)
        return tuple(part.clipped(found.region).within(found.region) for part in parts)

    def _reaches_our_window(self, found: FoundBoard, point: Point) -> bool:
        return self._window is None or found.monitor.window_at(point) == self._window

    def _windows_over(self, found: FoundBoard) -> list[DesktopWindow]:
        in_front = found.monitor.windows_before(self._window) if self._window else ()
        return [window for window in in_front if window.area.clipped(found.region).area]


def _window_of(found: FoundBoard) -> DesktopWindow | None:
    """The one under most corners of the board, since a small window may lie over one."""
    grid = found.shot.calibration.grid
    corners = [grid.centre((x, y)) for x in (0, grid.columns - 1) for y in (0, grid.rows - 1)]
    return Counter(map(found.monitor.window_at, corners)).most_common(1)[0][0]


def _point(found: FoundBoard, action: Action) -> Point:
    calibration, grid = found.shot.calibration, found.shot.calibration.grid
    if action.tile:
        return grid.centre(action.tile)
    if action.button:  # With no header to click on, any tile of a finished game will do.
        return calibration.harmless_point or grid.centre((0, 0))
    x, y = grid.centre((grid.columns // 2, -1))
    return x, max(0, y)
