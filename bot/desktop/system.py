"""What a system has to offer: a capture, a pointer, its windows, and a listener for the user.

Places are in the pointer's own units, unless they are said to be capture pixels.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, NamedTuple, Protocol

from bot.board import Button
from bot.desktop.errors import MachineError
from bot.desktop.placement import MonitorPlacement
from bot.desktop.ports import DesktopWindow
from calibration.geometry import Point, Region
from calibration.pixels import Pixels


class Capture(Protocol):
    """Pictures of the monitors."""

    placements: Sequence[MonitorPlacement]

    def grab(self, placement: MonitorPlacement, region: Region) -> Pixels:
        """A new picture of these capture pixels of one monitor. Raises MachineError."""


class DrawingWatch(Protocol):
    """Tells when a new picture is worth taking. Only a hint: it may miss a drawing."""

    def forget(self) -> bool:
        """Start afresh. Returns whether anything has been drawn since the last call."""

    def wait(self, seconds: float) -> bool:
        """Whether anything has been drawn since then, or is within so many seconds."""


class WindowStack(Protocol):
    """The programs' windows. It knows of a change before any picture shows it."""

    def at(self, place: Point) -> DesktopWindow | None:
        """The window that a click there would reach. One that lets clicks through is passed."""

    def before(self, number: int) -> Sequence[DesktopWindow]:
        """The windows that are drawn in front of this one."""


class PointerState(NamedTuple):
    position: Point
    button_held: bool
    modifier_held: bool
    """Any Shift, Ctrl, Alt, Cmd or Windows key is down."""


def strokes(button: Button) -> list[tuple[Button, bool]]:
    """What a click is made of: which button, and whether it goes down.

    A chord never uses the middle button, which pastes in most programs on Linux.
    """
    held = [Button.DIG, Button.FLAG] if button is Button.CHORD else [button]
    return [(it, True) for it in held] + [(it, False) for it in reversed(held)]


class Pointer(Protocol):
    """Sends events, and tells where the pointer is. That may be a place that it has just left."""

    rounding: int
    """By how many units a reported position can differ from where the pointer was put."""

    screen_size: tuple[int, int]

    def state(self) -> PointerState: ...

    def is_ready(self) -> bool:
        """Whether the last click has got so far that a further move cannot take it along."""

    def send(self, target: Point, button: Button | None) -> PointerState:
        """Move, and click if given a button. Returns the state just before."""

    def tap(self, key: str) -> None:
        """Press Ctrl, or the key that types a letter, or else that in its place on a US layout."""


class Heard(Enum):
    """Something done with the keyboard or the wheel. Which other key it was is never kept."""

    ESCAPE = auto()
    PAUSE_DOWN = auto()
    PAUSE_UP = auto()
    OTHER_KEY = auto()
    WHEEL = auto()


class InputListener(Protocol):
    """Hears input in any window, ours included."""

    key: str
    """The name of the key that gives `Heard.ESCAPE`."""

    def poll(self) -> list[Heard | Point]:
        """All since the last call, oldest first. Raises MachineError if it can no longer hear.

        A system whose pointer can hide a move also gives each place that the pointer went to.
        """


class Status(Enum):
    OK = "ok"
    WARNING = "warning"
    """Worth mending, but this machine can still capture and click."""
    FAILED = "failed"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Check:
    """One line of `doctor`."""

    name: str
    status: Status
    detail: str
    remedy: str = ""


class System(ABC):
    """One operating system. It is made with an ExitStack, which closes all that it opens.

    Whatever opens or requires something raises MachineError, with this system's remedy.
    """

    pointer: Pointer

    window_stack: WindowStack | None = None
    """None where the system keeps other programs' windows to itself."""

    hover_needs_focus: ClassVar[bool] = False
    """Whether a browser ignores the pointer until a click has made its window the active one."""

    click_can_stray = False
    """Whether a late echo of one of our own moves can take a click along to that earlier place."""

    capture_may_blur: ClassVar[bool] = False
    """Whether a capture pixel may be the mean of several on the screen, as on a Retina display."""

    can_place_windows: ClassVar[bool] = True
    """Whether a program may put a window at a place of its choice, as the overlay needs."""

    def ask_consent(self, tell: Callable[[str], None], *, control: bool) -> None:  # noqa: B027
        """Where the user has to agree each time, say why and ask. Raises ConsentError.

        This comes before any use of the capture or the pointer.
        """

    @abstractmethod
    def open_capture(self) -> Capture: ...

    @abstractmethod
    def open_listener(self) -> InputListener: ...

    def use_pyautogui(self) -> None:
        """Move and click through pyautogui from now on.

        Keys stay native, since pyautogui presses wrong ones in many keyboard layouts.
        """
        raise MachineError("pyautogui cannot move this system's pointer.", "Leave out --mouse.")

    def open_drawing_watch(self) -> DrawingWatch | None:
        """None where only a picture can tell."""
        return None

    def require_clicking(self) -> None:  # noqa: B027 - not every system can refuse
        """Raise if the system will drop our clicks."""

    @abstractmethod
    def lock(self) -> bool:
        """Become the only bot on this display until cleanup or death, unless there is one."""

    @abstractmethod
    def focus_terminal(self) -> None:
        """Give the keyboard back to the window that had it when the system was opened."""

    def own_checks(self) -> list[Check]:
        """What `doctor` asks only on this system."""
        return []

    def no_board_remedy(self) -> str:
        """What to add when no board is seen, if this system may be hiding it."""
        return ""

    def no_hover_remedy(self) -> str:
        """What to add when a hover lights no tile, if this system may be dropping it."""
        return ""

    def no_pointer_remedy(self) -> str:
        """What to do when the pointer is on no monitor."""
        return "Move it onto the game, and try again."
