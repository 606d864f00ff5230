"""What the player needs from the world. The real desktop and the practice game both fit."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from bot.board import Button
from calibration.geometry import Point, Region
from calibration.pixels import Pixels

CTRL = "ctrl"


class DesktopWindow(NamedTuple):
    """A program's window, as the window system tells of it."""

    number: int
    area: Region


class Monitor(Protocol):
    """One monitor, to look at and to click on. All places are its own capture pixels."""

    @property
    def bounds(self) -> Region:
        """The whole monitor, from (0, 0)."""

    def capture(self, region: Region) -> Pixels:
        """A picture of the region, not to be altered. Raises DesktopError if there is none."""

    def move(self, point: Point) -> None:
        """Put the pointer there. Raises StoppedError if the user has stopped the bot."""

    def click(self, point: Point, button: Button) -> None:
        """Move there, press and release. Raises StoppedError instead, like `move`.

        A chord is the left and the right button together.
        """

    def window_at(self, point: Point) -> DesktopWindow | None:
        """The window that the next click there would reach. None if the system names none."""

    def windows_before(self, window: DesktopWindow) -> Sequence[DesktopWindow]:
        """The windows that are drawn in front of this one, wherever they lie."""


class Desktop(Protocol):
    """The monitors, the clock, the keyboard and the user's say over them."""

    @property
    def monitors(self) -> Sequence[Monitor]: ...

    @property
    def hover_needs_focus(self) -> bool:
        """Whether a browser ignores the pointer until a click has made its window active."""

    @property
    def paused(self) -> bool:
        """Whether to hold the clicks: the user has paused, or just used a key or the wheel."""

    def now(self) -> float:
        """Seconds on a clock that never goes back."""

    def sleep(self, seconds: float) -> None:
        """Wait. Raises StoppedError as soon as the user stops the bot, even for 0 seconds."""

    def wait_for_drawing(self, seconds: float) -> None:
        """Sleep until the screen may differ from the last picture, but no longer than this.

        A desktop that cannot tell returns at once.
        """

    def take_pointer(self) -> bool:
        """Claim the pointer, unless the user is still moving it. Then a touch stops the bot."""

    def release_pointer(self) -> None:
        """Let the user move the pointer freely."""

    def focus_terminal(self) -> None:
        """Give the keyboard, which our clicks took, back to the window that started the bot."""

    def press_key(self, key: str) -> None:
        """Tap a letter, in any layout, or `CTRL`. It goes to the window that was last clicked."""
