"""Checks that the pointer can get to a place before anything is clicked there.

A pointer that is confined stops short without an error. Its click would land on the wrong spot,
and its position would look like a move of the user's.
"""

import time

from bot.desktop.errors import MachineError
from bot.desktop.own_moves import OwnMoves, is_near
from bot.desktop.system import Pointer
from calibration.geometry import Point, Region

_PATIENCE_SECONDS = 2.0  # A busy window manager can keep the pointer frozen for a good while.
_POLL_SECONDS = 0.0005
_REMEDY = (
    "Move the game to the monitor that the pointer is on, close whatever confines the pointer "
    "(a game, a virtual machine, a remote desktop), and start the bot again."
)


class ProvedReach:
    """The rectangle of one monitor that the pointer has been shown to get around in."""

    def __init__(self) -> None:
        self._proved: Region | None = None

    def covers(self, target: Point) -> bool:
        return self._proved is not None and self._proved.contains(target)

    def extend_to(self, target: Point, pointer: Pointer, own_moves: OwnMoves) -> Point | None:
        """Move there, and wait until the system says so. Raises MachineError if it never does.

        If the user interferes, returns where they put the pointer.
        """
        position, stray = pointer.send(target, None).position, None
        if not own_moves.explain_position(position):
            return position
        own_moves.add(target)
        deadline, is_repeated = time.monotonic() + _PATIENCE_SECONDS, False
        while not is_near(position := pointer.state().position, target, pointer.rounding):
            if not own_moves.explain_position(position):
                if stray:  # A confined pointer would have ended in the same place again.
                    return position
                stray = position
                pointer.send(target, None)
                own_moves.add(target)
            elif not is_repeated and time.monotonic() > deadline - _PATIENCE_SECONDS / 2:
                is_repeated = True  # A move onto another monitor can get lost.
                pointer.send(target, None)
                own_moves.add(target)
            elif time.monotonic() > deadline:
                cause = (
                    f"The pointer cannot reach the board: sent to {target}, it is at {position}."
                )
                raise MachineError(cause, _REMEDY)
            time.sleep(_POLL_SECONDS)
        self._include(target)
        return stray

    def _include(self, target: Point) -> None:
        (x, y), proved = target, self._proved or Region(*target, 1, 1)
        left, top = min(proved.left, x), min(proved.top, y)
        right, bottom = max(proved.right, x + 1), max(proved.bottom, y + 1)
        self._proved = Region(left, top, right - left, bottom - top)
