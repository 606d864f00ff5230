"""Tells the user's moves of the pointer from ours, by where the pointer turns up."""

from collections import deque

from calibration.geometry import Point

_MOST_UNREPORTED = 1000  # Far more moves than any system lags behind.


def is_near(position: Point, target: Point, rounding: int) -> bool:
    return max(abs(position[0] - target[0]), abs(position[1] - target[1])) <= rounding


class OwnMoves:
    """The places where we have sent the pointer, from the one last reported to the newest."""

    def __init__(self, start: Point, rounding: int = 0) -> None:
        self._places = deque([start], maxlen=_MOST_UNREPORTED)
        self._rounding = rounding

    def add(self, target: Point) -> None:
        if target != self._places[-1]:
            self._places.append(target)

    def explain_position(self, position: Point) -> bool:
        """Whether we put the pointer there. Earlier moves are dropped: a poll may skip some."""
        while self._places:
            if is_near(position, self._places[0], self._rounding):
                return True
            self._places.popleft()
        self._places.append(position)
        return False

    def explain_move(self, position: Point) -> bool:
        """Whether this move is ours, where every move is reported, and in order.

        So a move of the user's shows even if it ends on a place that we have clicked.
        """
        places = self._places
        if len(places) > 1 and position == places[1]:
            places.popleft()
        is_ours = position == places[0]
        places[0] = position
        return is_ours
