"""Hovers over a tile until it lights up.

That proves that the pointer reaches the tiles we see. As a page takes its input in order, it
also proves that the page has dealt with every click before.
"""

from collections.abc import Collection

from bot.board import Position
from bot.player.moves import Action, Decision, Outcome
from bot.vision.marks import positions
from bot.vision.overview import Overview

_TRIES = 5
_SECONDS_A_TRY = 0.5


class Probe:
    def __init__(self, avoid: Collection[Position] = ()) -> None:
        self._avoid = avoid
        self._tried: list[Position] = []
        self._due = 0.0

    def has_passed(self, overview: Overview) -> bool:
        return any(overview.lit[row, column] for column, row in self._tried)

    def step(self, overview: Overview, time: float) -> Decision:
        """Hover, wait, or try another tile."""
        if self._tried and time < self._due:
            return Decision()
        unlit = positions(overview.grass & ~overview.lit)
        if len(self._tried) == _TRIES or not unlit:
            return Decision(outcome=Outcome.NO_HOVER)
        # An error of scale is largest far from the monitor's corner.
        tile = max(unlit, key=lambda at: (at not in self._tried, at not in self._avoid, sum(at)))
        self._tried.append(tile)
        self._due = time + _SECONDS_A_TRY
        return Decision(actions=(Action(tile, None),))
