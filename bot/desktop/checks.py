"""Whether this machine can play, part by part. Nothing here moves the pointer or clicks."""

from collections.abc import Callable
from contextlib import ExitStack

from bot.desktop.choice import open_system
from bot.desktop.errors import ConsentError, ExplainedError, MachineError
from bot.desktop.system import Capture, Check, Status, System
from calibration.errors import HiddenBoardError, NoBoardError
from calibration.geometry import Grid
from calibration.pixels import Pixels

_FindGrid = Callable[[Pixels], Grid]
"""Raises NoBoardError."""

_NAMES = ("display", "wayland", "permissions", "capture", "pointer", "stop key", "board")
_SHOW_BOARD = "Open https://www.google.com/fbx?fbx=minesweeper, and show all of it on one monitor."

# Scripts find the same checks on every system, so these stand unless a system has its own.
_ELSEWHERE = (
    Check("wayland", Status.OK, "Not in use."),
    Check("permissions", Status.SKIPPED, "This system asks for none."),
)


def check_machine(tell: Callable[[str], None], find_grid: _FindGrid) -> list[Check]:
    """`tell` is given what the user should know before a dialog of the system's appears."""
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
                *_seeing(system, tell, find_grid),
                _pointer(system),
                _stop_key(system),
                *system.own_checks(),
            ]
    last_of_each_name = {check.name: check for check in checks}
    return [last_of_each_name[name] for name in _NAMES]


def _seeing(system: System, tell: Callable[[str], None], find_grid: _FindGrid) -> tuple[Check, ...]:
    try:
        system.ask_consent(tell, control=False)
        capture = system.open_capture()
        board = _board(capture, find_grid, f"{_SHOW_BOARD} {system.no_board_remedy()}".strip())
    except ExplainedError as error:
        refusal = [_failure("permissions", error)] if isinstance(error, ConsentError) else []
        no_board = Check("board", Status.SKIPPED, "There is no capture.")
        return *refusal, _failure("capture", error), no_board
    sizes = (f"{place.bounds.width} x {place.bounds.height}" for place in capture.placements)
    return Check("capture", Status.OK, f"Monitors: {', '.join(sizes)}."), board


def _board(capture: Capture, find_grid: _FindGrid, remedy: str) -> Check:
    detail = "No board is in view."
    for number, placement in enumerate(capture.placements, start=1):
        try:
            grid = find_grid(capture.grab(placement, placement.bounds))
        except HiddenBoardError as error:
            detail = str(error)
        except NoBoardError:
            continue
        else:
            found = f"{grid.columns} x {grid.rows} tiles, on monitor {number}."
            return Check("board", Status.OK, found)
    return Check("board", Status.WARNING, detail, remedy)


def _pointer(system: System) -> Check:
    try:
        system.require_clicking()
    except MachineError as error:
        return _failure("pointer", error)
    return Check("pointer", Status.OK, "Programs may move it and click.")


def _stop_key(system: System) -> Check:
    try:
        return Check("stop key", Status.OK, f"Listening for {system.open_listener().key}.")
    except MachineError as error:
        return _failure("stop key", error, Status.WARNING)


def _failure(name: str, error: ExplainedError, status: Status = Status.FAILED) -> Check:
    return Check(name, status, error.cause, error.remedy)
