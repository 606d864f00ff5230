"""What our clicks will have done to the board, once the page has taken them all."""

from collections import Counter
from collections.abc import Iterable, Set

from bot.board import Button, Position
from bot.player.knowledge import Knowledge
from bot.player.moves import Action
from bot.player.pending import PendingClicks
from bot.vision.observation import Observation


class SentClicks:
    """Clicks are booked here as they are sent. The planner only reads it."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self.pending = PendingClicks()
        self.flags: set[Position] = set()
        self.ever_flagged: set[Position] = set()
        self.right_clicks: Counter[Position] = Counter()

    def believe_flags(self, seen: Set[Position]) -> None:
        """A right click toggles, so only a still picture from after every click will do."""
        self.flags = set(seen)
        self.ever_flagged |= seen

    def observe(self, seen: Observation) -> None:
        self.pending.confirm(seen.opened, seen.flags)

    def expect_floods(self, time: float) -> None:
        """Wait for the tiles beside a blank, rather than click them."""
        known = self._knowledge
        blanks = {
            other
            for tile in known.to_dig
            if tile not in self.pending
            for other in known.neighbours[tile]
            if (other in known.opened or other in self.pending) and known.is_blank(other)
        }
        self._expect(blanks, time)

    def book(self, action: Action, time: float) -> None:
        tile, button = action
        if tile is None or button is None:
            return
        if button is Button.FLAG:
            self.right_clicks[tile] += 1
            self.flags ^= {tile}
            self.pending.add_flag(tile)
            return
        is_chord = tile in self._knowledge.opened
        dug = self.covered_around(tile) if is_chord else [tile]
        self.pending.add_dig(dug, time)
        self._expect(dug, time)

    def covered_around(self, tile: Position) -> list[Position]:
        """The safe neighbours that no click opens yet."""
        known = self._knowledge
        return [
            other
            for other in known.neighbours[tile]
            if other in known.safe and other not in known.opened and other not in self.pending
        ]

    def _expect(self, opening: Iterable[Position], time: float) -> None:
        known = self._knowledge
        self.pending.add_flood(known.with_floods(opening, self.flags) - known.opened, time)
