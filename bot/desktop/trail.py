"""Telling the user's moves from ours, by where the pointer turns up."""

import operator
from collections import deque

from calibration.geometry import Point


def is_near(position: Point, target: Point) -> bool:
    """Whether the two differ by no more than a system's rounding."""
    return max(abs(position[0] - target[0]), abs(position[1] - target[1])) <= 1


class Trail:
    """The places where the pointer can be if only we have moved it, oldest first.

    A system that is not exact may still report an earlier place, and may round it.
    """

    def __init__(self, start: Point, *, exact: bool) -> None:
        self._places = deque([start], maxlen=1 if exact else None)
        self._matches = operator.eq if exact else is_near

    def extend(self, target: Point) -> None:
        """Note that we have sent the pointer there."""
        self._places.append(target)

    def strayed(self, position: Point) -> bool:
        """Whether the user has put the pointer there. Either way, the trail now starts at it."""
        while self._places:
            if self._matches(position, self._places[0]):
                return False
            self._places.popleft()
        self._places.append(position)
        return True
