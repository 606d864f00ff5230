"""All that the player learns from a frame, whichever look the game has."""

from collections.abc import Callable, Collection, Mapping, Sequence, Set
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Protocol

from bot.board import Button, Position, State
from calibration.pixels import Frame


class View(Enum):
    """Whether a frame can be played on."""

    CLEAR = auto()
    """The board is where it was, with nothing over it."""
    PARTLY_HIDDEN = auto()
    """It is where it was, but something is over a part of it. That may pass."""
    UNCLEAR = auto()
    """It may have moved, but that may be this frame alone."""
    GONE = auto()
    """The board has moved, is covered, or denies what was read. Tracking finds out why."""
    NEEDS_CALIBRATION = auto()
    """Nothing is wrong, but the board has to be found again before it can be read."""


@dataclass(frozen=True)
class Observation:
    """Tiles are reported only on proof, and only in a clear view."""

    time: float
    view: View = View.CLEAR
    changed: bool = True
    """The picture differs from the last one."""
    at_rest: bool = False
    """No animation is running, nor is one due after the last click."""
    ending: State | None = None
    shown_mines: Collection[Position] = ()

    opened: Sequence[Position] = ()
    """Tiles that are open for the first time, with or without a number."""
    numbers: Mapping[Position, int] = field(default_factory=dict)
    """Numbers that are read for the first time."""
    flags: Set[Position] = frozenset()
    """All the flags in view."""
    marked: Set[Position] = frozenset()
    """Covered tiles with a question mark, or with the sign that a game is to start there."""
    is_consistent: Callable[[], bool] = lambda: True
    """Reads a picture at rest afresh, which is slow: does it agree with all that was reported?"""
    denies_total: Callable[[], bool] = lambda: False
    """Are the counter or the flags not those of the picture that the mine total was read from?"""
    confirms: Callable[[Collection[Position]], bool] = lambda _: False
    """For a picture in motion: has a second reading, by now, confirmed each of these numbers?"""

    lit: Set[Position] = frozenset()
    """Covered tiles that are highlighted, as under the pointer."""
    unclickable: Set[Position] = frozenset()
    """Covered tiles with something, if only a flag, on the very spot that a click would hit."""
    pointer_hides_numbers: bool = False

    def is_clickable(self, tile: Position) -> bool:
        return tile not in self.unclickable or tile in self.flags


class Reader(Protocol):
    """Follows one game in one place. It does no I/O, and knows the time only from its frames."""

    def read(self, frame: Frame) -> Observation: ...

    def expect(self, tile: Position | None, button: Button | None) -> None:
        """Note a click, or with no button a move, that was sent after the last frame."""
