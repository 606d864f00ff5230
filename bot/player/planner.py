"""Turns what is certain into clicks, in the order that shows new numbers soonest."""

from collections.abc import Callable, Iterator

from bot.board import Position
from bot.player.flags import Flags
from bot.player.knowledge import Knowledge
from bot.player.ledger import Ledger
from bot.player.moves import Action, Flagging
from bot.player.ports import Button


class Planner:
    """Each action is booked as it is taken from `actions`, so take only those that are sent."""

    def __init__(self, knowledge: Knowledge, flagging: Flagging) -> None:
        self.ledger = Ledger()
        self.flags = Flags()
        self._knowledge = knowledge
        self._flagging = flagging

    def actions(
        self, time: float, in_sight: Callable[[Position], bool], *, at_rest: bool, flags_shown: bool
    ) -> Iterator[Action]:
        """The clicks to make now, the most useful first."""
        known = self._knowledge
        if self._flagging is Flagging.ALL:
            yield from self._flag(sorted(known.solver.mines))
        for tile in sorted((known.to_dig | known.gambled) & self.flags.planted):
            if self.flags.can_toggle(tile):
                yield self.flags.toggle(tile)
                yield self.dig(tile, time)
        for tile in self.ledger.overdue(time, at_rest=at_rest):
            yield self.dig(tile, time)

        waiting = self._queue(time)
        if self._flagging is Flagging.ALL and known.is_solved and not flags_shown:
            return  # The last dig ends the game, and with it the chance to mend a flag.
        for tile in waiting:
            if not self.ledger.room:
                return
            if tile not in self.ledger and in_sight(tile):
                yield from self._open(tile, time)

    def dig(self, tile: Position, time: float) -> Action:
        self.ledger.sent(tile, time)
        return Action(tile, Button.DIG)

    def gamble(self, tile: Position, time: float) -> tuple[Action, ...]:
        """Dig a tile that may be a mine, though the user may have flagged it."""
        unflag = (self.flags.toggle(tile),) if tile in self.flags.planted else ()
        return (*unflag, self.dig(tile, time))

    def _queue(self, time: float) -> list[Position]:
        """Safe tiles that need a click: first those whose number will tell the most."""
        known = self._knowledge
        doubts = {}
        for tile in known.to_dig:
            if any(known.numbers.get(other) == 0 for other in known.neighbours[tile]):
                self.ledger.expect(tile, time)
            if tile not in self.ledger:
                doubts[tile] = known.doubts_around(tile)
        # Of the tiles that tell nothing, blanks go first: their floods save clicks.
        return sorted(doubts, key=lambda at: (-doubts[at], len(known.mines_around(at)), at))

    def _open(self, tile: Position, time: float) -> Iterator[Action]:
        known = self._knowledge
        if self._flagging is Flagging.CHORD and (number := self._best_chord(tile)):
            yield from self._flag(known.mines_around(number))
            for other in self._undug_around(number):
                self.ledger.sent(other, time)
            yield Action(number, Button.CHORD)
            return
        if not known.doubts_around(tile) and not known.mines_around(tile):
            for other in self._undug_around(tile):
                self.ledger.expect(other, time)
        yield self.dig(tile, time)

    def _flag(self, mines: list[Position]) -> Iterator[Action]:
        for mine in mines:
            if mine not in self.flags.planted and self.flags.can_toggle(mine):
                yield self.flags.toggle(mine)

    def _best_chord(self, tile: Position) -> Position | None:
        """The number beside this tile that saves the most clicks by a chord, if any does."""
        known = self._knowledge
        savings = {}
        for number in known.neighbours[tile]:
            if not known.numbers.get(number) or known.doubts_around(number):
                continue
            # A wrong flag that is still up could stand in for a right one that was dropped.
            if known.to_dig.intersection(self.flags.ever_planted, known.neighbours[number]):
                continue
            missing = set(known.mines_around(number)) - self.flags.planted
            savings[number] = len(self._undug_around(number)) - len(missing) - 1
        best = max(savings, key=savings.__getitem__, default=None)
        return best if best and savings[best] > 0 else None

    def _undug_around(self, tile: Position) -> list[Position]:
        known = self._knowledge
        return [
            other
            for other in known.neighbours[tile]
            if other in known.solver.safe and other not in known.opened and other not in self.ledger
        ]
