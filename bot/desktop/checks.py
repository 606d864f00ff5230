"""Whether this machine can play, part by part. Nothing here sends an event."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from enum import Enum

from bot.desktop import remedies
from bot.desktop.keys import Keys
from bot.desktop.macos import MacOS
from bot.desktop.platforms import no_board_remedy, open_system
from bot.desktop.remedies import FaultError, WaylandError
from bot.desktop.screen import Screen
from bot.desktop.system import System
from bot.desktop.x11 import in_wayland_session
from bot.vision.screenshot import read_screenshot
from calibration.errors import HiddenBoardError, NoBoardError


class Status(Enum):
    OK = "ok"
    WARNING = "warning"
    """Worth mending, but this machine can still capture and click."""
    FAILED = "failed"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Check:
    name: str
    status: Status
    detail: str
    remedy: str = ""


def check_machine() -> list[Check]:
    """The same seven checks on every system, in the same order."""
    with ExitStack() as cleanup:
        try:
            system = open_system(cleanup)
        except FaultError as fault:
            return _without_display(fault)
        capture, board = _capture_and_board(system, cleanup)
        return [
            Check("display", Status.OK, f"Connected to {type(system).__name__}."),
            _wayland(),
            _permissions(system),
            capture,
            _attempt("pointer", system.require_clicking, "Programs may move it and click."),
            _stop_key(system, cleanup),
            board,
        ]


def _without_display(fault: FaultError) -> list[Check]:
    names = ("display", "wayland", "permissions", "capture", "pointer", "stop key", "board")
    culprit = "wayland" if isinstance(fault, WaylandError) else "display"
    return [
        _failure(name, fault)
        if name == culprit
        else Check(name, Status.SKIPPED, "There is no display to use.")
        for name in names
    ]


def _wayland() -> Check:
    if not in_wayland_session():
        return Check("wayland", Status.OK, "Not in use.")
    return Check("wayland", Status.OK, "This X server is nested in it. Run the browser here too.")


def _permissions(system: System) -> Check:
    if not isinstance(system, MacOS):
        return Check("permissions", Status.SKIPPED, "Only macOS asks for any.")
    if missing := system.missing_permissions():
        detail = f"Not granted: {', '.join(missing)}."
        return Check("permissions", Status.WARNING, detail, remedies.allow(" and ".join(missing)))
    return Check("permissions", Status.OK, "All three are granted.")


def _stop_key(system: System, cleanup: ExitStack) -> Check:
    return _attempt(
        "stop key", lambda: Keys().listen(system, cleanup), "Listening for Esc.", Status.WARNING
    )


def _capture_and_board(system: System, cleanup: ExitStack) -> tuple[Check, Check]:
    try:
        screen = Screen(system, cleanup)
        board = _board(screen)
    except FaultError as fault:
        return _failure("capture", fault), Check("board", Status.SKIPPED, "There is no capture.")
    sizes = (f"{place.bounds.width} x {place.bounds.height}" for place in screen.placements)
    return Check("capture", Status.OK, f"Monitors: {', '.join(sizes)}."), board


def _board(screen: Screen) -> Check:
    detail = "No board is in view."
    for number, placement in enumerate(screen.placements, start=1):
        try:
            grid = read_screenshot(screen.capture(placement, placement.bounds)).calibration.grid
        except HiddenBoardError as error:
            detail = str(error)
        except NoBoardError:
            continue
        else:
            found = f"{grid.columns} x {grid.rows} tiles, on monitor {number}."
            return Check("board", Status.OK, found)
    remedy = f"{remedies.SHOW_BOARD} {no_board_remedy()}".strip()
    return Check("board", Status.WARNING, detail, remedy)


def _attempt(
    name: str, action: Callable[[], None], success: str, otherwise: Status = Status.FAILED
) -> Check:
    try:
        action()
    except FaultError as fault:
        return _failure(name, fault, otherwise)
    return Check(name, Status.OK, success)


def _failure(name: str, fault: FaultError, status: Status = Status.FAILED) -> Check:
    return Check(name, status, fault.cause, fault.remedy)
