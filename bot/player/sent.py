"""What our clicks will have done to the board, once the page has taken them all."""

from collections import Counter
from collections.abc import Iterable, Set

from bot.board import Button, Position
from bot.player.chord_record import ChordRecord
from bot.player.click_timer import ClickTimer
from bot.player.knowledge import Knowledge
from bot.player.moves import Action
from bot.player.pending import PendingClicks
from bot.vision.observation import Observation


class SentClicks:
    """Clicks are booked here as they are sent. The planner only reads it."""

    def __init__(self, knowledge: Knowledge, burst: int) -> None:
        self._knowledge = knowledge
        self.pending = PendingClicks()
        self.click_timer = ClickTimer(burst)
        self.chords = ChordRecord()
        self.dug: set[Position] = set()
        self.flags: set[Position] = set()
        self.ever_flagged: set[Position] = set()
        self.right_clicks: Counter[Position] = Counter()
        self.blind_chords: dict[Position, frozenset[Position]] = {}
        """For each tile that was chorded unread, the flags that were around it."""
        self.flags_are_certain = True
        """Every flag on the board is ours, and no click can have landed astray."""

    def believe_flags(self, seen: Set[Position]) -> None:
        """A right click toggles, so only a still picture from after every click will do."""
        self.flags_are_certain &= seen <= self.flags
        self.flags = set(seen)
        self.ever_flagged |= seen

    def observe(self, seen: Observation) -> None:
        """Call this once the knowledge has taken the observation in."""
        self.pending.confirm(seen.opened, seen.flags)
        self.chords.note_opened(seen.opened)
        for tile, number in seen.numbers.items():
            flags = self.blind_chords.pop(tile, None)
            if flags and len(flags) == number:  # So that chord has worked.
                dug = set(self._knowledge.neighbours[tile]) - flags
                self.chords.expect(tile, filter(self._is_left_to_dig, dug))
                self._expect(dug, seen.time)

    def lose_sight(self) -> None:
        """The board was not clearly in view, so a click on its way may have gone astray."""
        self.flags_are_certain &= not self.flags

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
        self.click_timer.add_click()
        if button is Button.FLAG:
            self.right_clicks[tile] += 1
            self.flags ^= {tile}
            self.pending.add_flag(tile)
            return
        is_read = tile in self._knowledge.numbers
        if is_read:
            self.chords.expect(tile, self.covered_around(tile))
        elif button is Button.DIG:
            self.dug.add(tile)
            self.chords.note_dug(tile)
        if button is Button.CHORD and not is_read:
            flags = frozenset(self.flags.intersection(self._knowledge.neighbours[tile]))
            self.blind_chords[tile] = flags
            self.chords.forget(tile)
            if tile in self._knowledge.opened or tile in self.pending:
                self.pending.add_blind_chord()
                return
        dug = self.covered_around(tile) if is_read else [tile]
        self.pending.add_dig(dug, time, may_be_open=[at for at in dug if self.may_open_unseen(at)])
        self._expect(dug, time)

    def may_open_unseen(self, tile: Position) -> bool:
        """Whether a flood or a blind chord can reach this tile, with no click of its own."""
        known = self._knowledge
        return any(
            other in self.blind_chords
            or not (known.numbers.get(other) or known.mines_around(other))
            for other in known.neighbours[tile]
            if other not in known.mines
        )

    def covered_around(self, tile: Position) -> list[Position]:
        """The safe neighbours that no click opens yet."""
        known = self._knowledge
        return [
            at for at in known.neighbours[tile] if at in known.safe and self._is_left_to_dig(at)
        ]

    def _is_left_to_dig(self, tile: Position) -> bool:
        return tile not in self._knowledge.opened and tile not in self.pending

    def _expect(self, opening: Iterable[Position], time: float) -> None:
        known = self._knowledge
        self.pending.add_flood(known.with_floods(opening, self.flags) - known.opened, time)
