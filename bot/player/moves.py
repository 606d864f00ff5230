"""What the player is told, and what it decides, as plain values."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from bot.board import Button, MineTotal, Position
from bot.looks.look import AnyLook
from bot.solver import Deduction, Guess
from bot.vision.observation import Reader
from calibration.calibrated import Calibration
from calibration.pixels import Frame


class Guessing(str, Enum):
    """What to do when nothing is certain."""

    BEST = "best"
    ASK = "ask"
    NEVER = "never"


class Flagging(str, Enum):
    """Which mines to flag."""

    AUTO = "auto"
    NONE = "none"
    ALL = "all"
    CHORD = "chord"


BURST = 8
"""The most clicks that are sent on the strength of one picture."""


@dataclass(frozen=True)
class Setup:
    """All that a `PlayLoop` starts from. With the frames, it settles every decision."""

    look: AnyLook
    calibration: Calibration
    total: MineTotal | None
    fresh: bool
    menu_open: bool = False
    flagging: Flagging = Flagging.NONE
    may_guess: bool = True
    approved: Position | None = None
    """The one guess that the user has agreed to."""
    burst: int = BURST

    def reader(self, first: Frame) -> Reader:
        return self.look.follow(self.calibration, first, fresh=self.fresh, menu_open=self.menu_open)


class Action(NamedTuple):
    """A click; with no button, only a move of the pointer; with no tile, beside the tiles."""

    tile: Position | None
    button: Button | None


CLICK_HEADER = Action(None, Button.DIG)
"""It digs nothing, but gives the game the focus and closes its menu."""

LEAVE_FIELD = Action(None, None)


class Outcome(Enum):
    """Why a `PlayLoop` has ended. Recordings store the values."""

    WON = "won"
    LOST = "lost"
    PAUSED = "paused"
    NEEDS_GUESS = "needs a guess"
    LOOK_AGAIN = "look again"
    DISTURBED = "disturbed"
    WINDOW_CHANGED = "window changed"
    CONTRADICTED = "contradicted"
    UNREADABLE = "unreadable"
    IGNORED = "ignored"
    DIG_FLAGGED = "a dig planted a flag"
    FLAG_IN_THE_WAY = "a flag is in the way"
    POINTER_UNSEEN = "no hover"


@dataclass(frozen=True)
class Decision:
    """The answer to one frame."""

    actions: tuple[Action, ...] = ()
    deductions: tuple[Deduction, ...] = ()
    """The reasons for the moves that this frame made certain."""
    guess: Guess | None = None
    by_strategy: bool = False
    """The user's strategy chose these digs, so nothing vouches for them."""
    only_checks: bool = False
    """The actions only check the pointer, and are no moves of the game."""
    outcome: Outcome | None = None
    culprits: tuple[Position, ...] = ()
    """The tiles that the outcome is about: mines that went off, or tiles that ignore clicks."""
