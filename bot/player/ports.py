"""What the player needs from the world. The real desktop and the practice game both fit."""

from collections.abc import Sequence
from typing import Protocol

from bot.board import Button
from calibration.geometry import Point, Region
from calibration.pixels import Pixels


class Monitor(Protocol):
    """One monitor, to look at and to click on. All places are its own capture pixels."""

    @property
    def bounds(self) -> Region:
        """The whole monitor, from (0, 0)."""

    def capture(self, region: Region) -> Pixels:
        """Return a new picture of the region. Raises DesktopError if that cannot be done."""

    def move(self, point: Point) -> None:
        """Put the pointer there. Raises StoppedError if the user has stopped the bot."""

    def click(self, point: Point, button: Button) -> None:
        """Move there, press and release. Raises StoppedError instead, like `move`."""

    def activate(self, point: Point) -> None:
        """Click this harmless spot, on a system where only the active window sees hovering."""


class Desktop(Protocol):
    """The monitors, the clock, the keyboard and the user's say over them."""

    @property
    def monitors(self) -> Sequence[Monitor]: ...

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

    def press_key(self, letter: str) -> None:
        """Tap a key, in any layout. The caller has just clicked the game, so that it gets it."""
