"""Makes a covered tile react to the pointer, without digging it.

That proves that the pointer reaches the tiles we see. As a page takes its input in order, it
also proves that the page has dealt with every click before.
"""

from collections.abc import Collection, Iterable

from bot.board import Button, Position
from bot.player.moves import Action, Decision, Outcome
from bot.vision.observation import Observation

_TRIES = 5
_SECONDS_A_TRY = 0.5


class PointerCheck:
    """Hovers until a tile lights up, or in a game with no highlight plants a flag."""

    def __init__(self, *, by_hover: bool, avoid: Collection[Position] = ()) -> None:
        self._by_hover, self._avoid = by_hover, avoid
        self._tried: list[Position] = []
        self._next_try_at = 0.0

    def has_passed(self, seen: Observation) -> bool:
        return bool(self._reacting(seen))

    def tidy_up(self, seen: Observation) -> tuple[Action, ...]:
        """The clicks that take our flags off again."""
        planted = () if self._by_hover else self._reacting(seen)
        return tuple(Action(tile, Button.FLAG) for tile in planted)

    def step(self, seen: Observation, covered: Iterable[Position]) -> Decision:
        """Try a tile, or wait for it to react."""
        if self._tried and seen.time < self._next_try_at:
            return Decision()
        unchanged = set(covered) - (seen.lit if self._by_hover else seen.flags)
        # A click that goes astray does more harm than a hover, so only one is risked.
        if len(self._tried) == (_TRIES if self._by_hover else 1) or not unchanged:
            return Decision(outcome=Outcome.POINTER_UNSEEN)

        def merit(tile: Position) -> tuple[bool, bool, bool, int, Position]:
            # An error of scale is largest far from the monitor's corner.
            is_clear = seen.is_clickable(tile)
            return tile not in self._tried, is_clear, tile not in self._avoid, sum(tile), tile

        self._tried.append(max(unchanged, key=merit))
        self._next_try_at = seen.time + _SECONDS_A_TRY
        return Decision((Action(self._tried[-1], None if self._by_hover else Button.FLAG),))

    def _reacting(self, seen: Observation) -> list[Position]:
        return [
            tile for tile in self._tried if tile in (seen.lit if self._by_hover else seen.flags)
        ]
