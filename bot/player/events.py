"""What the player reports. The display, the JSON and the recorder only listen."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from bot.board import Board
from bot.player.moves import Decision, Setup
from bot.tracking.notices import Notice
from bot.vision.observation import Observation
from calibration.geometry import Region
from calibration.pixels import Frame


class Result(Enum):
    WON = "won"
    LOST = "lost"
    ENDED = "ended"
    """It is over, but the picture does not prove how. Only a learned look has this."""
    STUCK = "stuck"
    STOPPED = "stopped"
    INTERRUPTED = "interrupted"
    """The board went away, or became another game."""


@dataclass(frozen=True)
class LoopBegan:
    """A `PlayLoop` starts from this picture."""

    setup: Setup
    frame: Frame
    covered: tuple[Region, ...] = ()
    """The parts of its frames that other windows lie over."""


@dataclass(frozen=True)
class Stepped:
    """A frame has been read and decided on, and the clicks have been sent."""

    frame: Frame
    decision: Decision
    known: Callable[[], Board]
    """Builds the board as known now, for a listener that wants it."""
    seen: Observation


@dataclass(frozen=True)
class AfterGame:
    """A frame from after the end of the game."""

    frame: Frame


@dataclass(frozen=True)
class Finished:
    """A game is over, as far as the bot is concerned."""

    result: Result
    columns: int
    rows: int
    seconds: float
    """From the first click to the last."""
    clicks: int
    guesses: int
    misjudged: bool = False
    """It was lost on a move that was called safe."""


Event = Notice | LoopBegan | Stepped | AfterGame | Finished
Listener = Callable[[Event], None]
