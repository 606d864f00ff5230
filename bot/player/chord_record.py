"""Finds out whether the game takes our chords. Not every version or browser need do so."""

from collections.abc import Iterable

from bot.board import Position

_FEWEST_FAILURES = 3  # One or two may be clicks that were dropped.


class ChordRecord:
    """A chord has failed if a tile that it should have opened has to be dug after all."""

    def __init__(self) -> None:
        self._chord_on: dict[Position, Position] = {}
        """For each tile that should open, the number that was chorded."""
        self._worked: set[Position] = set()
        self._failed: set[Position] = set()

    @property
    def have_no_effect(self) -> bool:
        """A flood can make a chord seem to have worked, so a third of failures is enough."""
        return len(self._failed) >= max(_FEWEST_FAILURES, len(self._worked - self._failed) / 2)

    def expect(self, number: Position, tiles: Iterable[Position]) -> None:
        self._chord_on |= dict.fromkeys(tiles, number)

    def note_opened(self, tiles: Iterable[Position]) -> None:
        self._worked.update(self._chord_on.pop(tile) for tile in tiles if tile in self._chord_on)

    def forget(self, tile: Position) -> None:
        """Its opening will prove nothing, as a chord on it digs it too."""
        self._chord_on.pop(tile, None)

    def note_dug(self, tile: Position) -> None:
        if tile in self._chord_on:
            self._failed.add(self._chord_on.pop(tile))
