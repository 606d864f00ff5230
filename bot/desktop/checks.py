"""Whether this machine can play, part by part. Nothing here sends an event."""

from collections.abc import Callable
from contextlib import ExitStack

from bot.desktop.choice import open_system
from bot.desktop.errors import MachineError
from bot.desktop.system import Capture, Check, Status, System
from bot.looks import read_picture
from bot.vision.screenshot import Extent
from calibration.errors import HiddenBoardError, NoBoardError

_NAMES = ("display", "wayland", "permissions", "capture", "pointer", "stop key", "board")
_SHOW_BOARD = "Open Google Minesweeper, with the whole board in view on one monitor."

# Scripts find the same checks on every system, so these stand unless a system has its own.
_ELSEWHERE = (
    Check("wayland", Status.OK, "Not in use."),
    Check("permissions", Status.SKIPPED, "Only macOS asks for any."),
)


def check_machine() -> list[Check]:
    with ExitStack() as cleanup:
        try:
            system = open_system(cleanup)
        except MachineError as error:
            checks = [Check(name, Status.SKIPPED, "There is no display to use.") for name in _NAMES]
            checks.append(_failure(error.check, error))
        else:
            checks = [
                Check("display", Status.OK, f"Connected to {type(system).__name__}."),
                *_ELSEWHERE,
                *_capture_and_board(system),
                _attempt("pointer", system.require_clicking, "Programs may move it and click."),
                _attempt("stop key", system.open_listener, "Listening for Esc.", Status.WARNING),
                *system.own_checks(),
            ]
    last_of_each_name = {check.name: check for check in checks}
    return [last_of_each_name[name] for name in _NAMES]


def _capture_and_board(system: System) -> tuple[Check, Check]:
    try:
        capture = system.open_capture()
        board = _board(capture, f"{_SHOW_BOARD} {system.no_board_remedy()}".strip())
    except MachineError as error:
        return _failure("capture", error), Check("board", Status.SKIPPED, "There is no capture.")
    sizes = (f"{place.bounds.width} x {place.bounds.height}" for place in capture.placements)
    return Check("capture", Status.OK, f"Monitors: {', '.join(sizes)}."), board


def _board(capture: Capture, remedy: str) -> Check:
    detail = "No board is in view."
    for number, placement in enumerate(capture.placements, start=1):
        try:
            pixels = capture.grab(placement, placement.bounds)
            grid = read_picture(pixels, extent=Extent.AS_ON_SCREEN).shot.calibration.grid
        except HiddenBoardError as error:
            detail = str(error)
        except NoBoardError:
            continue
        else:
            found = f"{grid.columns} x {grid.rows} tiles, on monitor {number}."
            return Check("board", Status.OK, found)
    return Check("board", Status.WARNING, detail, remedy)


def _attempt(
    name: str, action: Callable[[], object], success: str, otherwise: Status = Status.FAILED
) -> Check:
    try:
        action()
    except MachineError as error:
        return _failure(name, error, otherwise)
    return Check(name, Status.OK, success)


def _failure(name: str, error: MachineError, status: Status = Status.FAILED) -> Check:
    return Check(name, status, error.cause, error.remedy)
