"""Makes a covered tile react to the pointer, without digging it.

That proves that the pointer reaches the tiles we see. As a page takes its input in order, it
also proves that the page has dealt with every click before.
"""

from abc import ABC, abstractmethod
from collections.abc import Set

from bot.board import Button, Position
from bot.player.moves import Action, Decision, Outcome
from bot.vision.observation import Observation

_HOVERS = 5
_SECONDS_A_TRY = 0.5


class PointerCheck(ABC):
    def __init__(self, avoid: Set[Position]) -> None:
        self._avoid = avoid
        self._tried: list[Action] = []
        self._next_try_at = 0.0

    @abstractmethod
    def has_passed(self, seen: Observation) -> bool: ...

    def step(self, seen: Observation, covered: Set[Position], opening: Position | None) -> Decision:
        """Try a tile, or wait for it to react. A fresh game would be opened at `opening`."""
        if self._tried and seen.time < self._next_try_at:
            return Decision()
        if (action := self._next_try(seen, covered, opening)) is None:
            return Decision(outcome=Outcome.POINTER_UNSEEN)
        self._tried.append(action)
        self._next_try_at = seen.time + _SECONDS_A_TRY
        return Decision((action,), only_checks=action.button is not Button.DIG)

    def has_dug(self, seen: Observation) -> bool:
        return any(Action(tile, Button.DIG) in self._tried for tile in seen.opened)

    def tidy_up(self, seen: Observation) -> Decision | None:
        """The click that takes off what the check has left on the board, if there is any."""
        return None

    @abstractmethod
    def _next_try(
        self, seen: Observation, covered: Set[Position], opening: Position | None
    ) -> Action | None: ...

    def _best_tile(self, seen: Observation, tiles: Set[Position]) -> Position:
        def merit(tile: Position) -> tuple[bool, bool, bool, int, Position]:
            is_new = all(tile != action.tile for action in self._tried)
            # An error of scale is largest far from the monitor's corner.
            return is_new, seen.is_clickable(tile), tile not in self._avoid, sum(tile), tile

        return max(tiles, key=merit)


class HoverCheck(PointerCheck):
    """Hovers until a tile lights up."""

    def has_passed(self, seen: Observation) -> bool:
        return any(action.tile in seen.lit for action in self._tried)

    def _next_try(
        self, seen: Observation, covered: Set[Position], opening: Position | None
    ) -> Action | None:
        if len(self._tried) == _HOVERS or not (unlit := covered - seen.lit):
            return None
        return Action(self._best_tile(seen, unlit), None)


class FlagCheck(PointerCheck):
    """Plants one flag. A click that goes astray does more harm than a hover, so no more."""

    def __init__(self, avoid: Set[Position]) -> None:
        super().__init__(avoid)
        self._flags_before: Set[Position] = frozenset()
        self._flag_removed = self._mark_removed = False

    def has_passed(self, seen: Observation) -> bool:
        return self._tile in seen.flags or self.has_dug(seen)

    def tidy_up(self, seen: Observation) -> Decision | None:
        """In some games a right click turns the flag into a question mark, which needs another."""
        if self._tile in seen.flags and not self._flag_removed:
            self._flag_removed = True
        elif self._tile in seen.marked and self._flag_removed and not self._mark_removed:
            self._mark_removed = True
        else:
            return None
        return Decision((Action(self._tile, Button.FLAG),), only_checks=True)

    @property
    def _tile(self) -> Position | None:
        return self._tried[0].tile if self._tried else None

    def _next_try(
        self, seen: Observation, covered: Set[Position], opening: Position | None
    ) -> Action | None:
        if not self._tried and (plain := covered - seen.flags - seen.marked):
            self._flags_before = seen.flags
            return Action(self._best_tile(seen, plain), Button.FLAG)
        # Some games take no flag before the first dig. Unless ours has landed on another tile,
        # that dig is the only proof left, and nothing follows it until it shows.
        if opening and len(self._tried) == 1 and seen.flags == self._flags_before:
            return Action(opening, Button.DIG)
        return None
