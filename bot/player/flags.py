"""Keeps track of flags. A right click toggles, so it is never repeated on a hunch."""

from collections import Counter

from bot.board import Position
from bot.player.ledger import MOST_TRIES
from bot.player.moves import Action
from bot.player.ports import Button


class Flags:
    def __init__(self) -> None:
        self.planted: set[Position] = set()
        """Where flags will be once the page has taken every click."""
        self.ever_planted: set[Position] = set()
        self._toggles: Counter[Position] = Counter()

    def sync(self, seen: set[Position]) -> None:
        """Believe a picture. It must be still, and later than the page's taking of all clicks."""
        self.planted = set(seen)
        self.ever_planted |= seen

    def can_toggle(self, tile: Position) -> bool:
        return self._toggles[tile] < MOST_TRIES

    def toggle(self, tile: Position) -> Action:
        self._toggles[tile] += 1
        self.planted ^= {tile}
        self.ever_planted.add(tile)
        return Action(tile, Button.FLAG)
