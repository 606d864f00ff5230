"""What the player is told, and what it decides, as plain values."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from bot.board import Position
from bot.player.ports import Button
from bot.solver import Deduction, Guess
from calibration.calibrated import Calibration


class Guessing(str, Enum):
    """What to do when nothing is certain."""

    BEST = "best"
    ASK = "ask"
    NEVER = "never"


class Flagging(str, Enum):
    """Which mines to flag."""

    NONE = "none"
    ALL = "all"
    CHORD = "chord"


BURST = 8
"""The most clicks that are sent on the strength of one picture."""


@dataclass(frozen=True)
class Setup:
    """All that a stint starts from, besides its first picture."""

    calibration: Calibration
    mines: int | None
    fresh: bool
    menu_open: bool = False
    flagging: Flagging = Flagging.NONE
    may_guess: bool = True
    approved: Position | None = None
    """The one guess that the user has agreed to."""
    burst: int = BURST


class Action(NamedTuple):
    """A click; with no button, only a move of the pointer; with no tile, on the header."""

    tile: Position | None
    button: Button | None


class Outcome(Enum):
    """Why a stint is over."""

    WON = "won"
    LOST = "lost"
    NEEDS_GUESS = "needs a guess"
    LOOK_AGAIN = "look again"
    DISTURBED = "disturbed"
    CONTRADICTED = "contradicted"
    UNREADABLE = "unreadable"
    IGNORED = "ignored"
    NO_HOVER = "no hover"


@dataclass(frozen=True)
class Decision:
    """The answer to one frame."""

    actions: tuple[Action, ...] = ()
    deductions: tuple[Deduction, ...] = ()
    """The reasons for the moves that this frame made certain."""
    guess: Guess | None = None
    outcome: Outcome | None = None
