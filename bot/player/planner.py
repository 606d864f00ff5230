"""Turns what is certain into clicks, in the order that shows new numbers soonest."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bot.board import Position
from bot.player.knowledge import Knowledge
from bot.player.ledger import MOST_TRIES, Ledger
from bot.player.lookout import Lookout
from bot.player.moves import Action, Flagging
from bot.player.ports import Button


class Planner:
    """Each action is booked as it is taken from `actions`, so take only those that are sent."""

    def __init__(self, knowledge: Knowledge, flagging: Flagging) -> None:
        self.ledger = Ledger()
        self.flags: set[Position] = set()
        """Where flags will be once the page has taken every click."""
        self._ever_flagged: set[Position] = set()
        self._toggles: Counter[Position] = Counter()
        self._kept_for_last: Position | None = None
        self._knowledge = knowledge
        self._flagging = flagging

    @property
    def has_work(self) -> bool:
        return bool(self.ledger or self._knowledge.to_dig - {self._kept_for_last})

    def believe_flags(self, seen: set[Position]) -> None:
        """A right click toggles, so only a still picture from after every click will do."""
        self.flags = set(seen)
        self._ever_flagged |= seen

    def actions(self, lookout: Lookout, flags_seen: set[Position]) -> Iterator[Action]:
        """The clicks to make now, the most useful first, for as long as the page keeps up."""
        self.ledger.shown_flagged(flags_seen)
        time, wanted = lookout.frame.time, self._wanted(lookout, flags_seen)
        while self.ledger.has_room and (action := next(wanted, None)):
            yield action
        if tile := self.ledger.nudge(time, at_rest=lookout.at_rest):
            yield self._dig(tile, time)

    def dig_through_flag(self, tile: Position, time: float) -> Iterator[Action]:
        """Dig a tile, first taking off any flag that the user put there."""
        if tile in self.flags:
            yield self._toggle(tile)
        yield self._dig(tile, time)

    def _wanted(self, lookout: Lookout, flags_seen: set[Position]) -> Iterator[Action]:
        known, time = self._knowledge, lookout.frame.time
        if self._flagging is Flagging.ALL:
            yield from self._flag(sorted(known.solver.mines - self.flags))
        for tile in sorted((known.to_dig | known.gambled) & self.flags):
            if self._toggles[tile] < MOST_TRIES:
                yield from self.dig_through_flag(tile, time)
        # Digging an open tile does nothing, so a dig is always safe to repeat.
        for tile in self.ledger.skipped(time, at_rest=lookout.at_rest):
            yield self._dig(tile, time)
        queue = self._queue(time)
        if self._flagging is Flagging.ALL:
            queue = self._leave_time_to_flag(queue, all_up=flags_seen == self.flags)
        for tile in queue:
            if tile not in self.ledger and lookout.sees_ground_at(tile):
                yield from self._open(tile, time)

    def _queue(self, time: float) -> list[Position]:
        """Safe tiles that need a click: first those whose number will tell the most."""
        known = self._knowledge
        doubts = {}
        for tile in known.to_dig:
            if tile in self.ledger:
                continue
            if any(known.numbers.get(other) == 0 for other in known.neighbours[tile]):
                self.ledger.expect(tile, time)
            else:
                doubts[tile] = known.doubts_around(tile)
        # Of the tiles that tell nothing, blanks go first: their floods save clicks.
        return sorted(doubts, key=lambda at: (-doubts[at], len(known.mines_around(at)), at))

    def _leave_time_to_flag(self, queue: list[Position], *, all_up: bool) -> list[Position]:
        """The last dig ends the game, so one tile that no flood can reach waits for the flags."""
        known = self._knowledge
        if known.is_solved:
            return queue if all_up else []
        if self._kept_for_last is None and known.has_total:
            self._kept_for_last = next(filter(self._is_landlocked, queue), None)
        return [tile for tile in queue if tile != self._kept_for_last]

    def _is_landlocked(self, tile: Position) -> bool:
        known = self._knowledge
        others = set(known.neighbours[tile]) - known.solver.mines
        return not known.doubts_around(tile) and all(map(known.mines_around, others))

    def _open(self, tile: Position, time: float) -> Iterator[Action]:
        known = self._knowledge
        if self._flagging is Flagging.CHORD and (number := self._best_chord(tile)):
            yield from self._flag(known.mines_around(number))
            self.ledger.dug(self._undug_around(number), time)
            yield Action(number, Button.CHORD)
            return
        if not known.doubts_around(tile) and not known.mines_around(tile):
            for other in self._undug_around(tile):
                self.ledger.expect(other, time)
        yield self._dig(tile, time)

    def _best_chord(self, tile: Position) -> Position | None:
        """The number beside this tile that saves the most clicks by a chord, if any does."""
        known = self._knowledge
        savings = {}
        for number in known.neighbours[tile]:
            if not known.numbers.get(number) or known.doubts_around(number):
                continue
            # A wrong flag that is still up could stand in for a right one that was dropped.
            if known.to_dig.intersection(self._ever_flagged, known.neighbours[number]):
                continue
            missing = set(known.mines_around(number)) - self.flags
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

    def _flag(self, mines: Iterable[Position]) -> Iterator[Action]:
        for mine in mines:
            if mine not in self.flags and self._toggles[mine] < MOST_TRIES:
                yield self._toggle(mine)

    def _toggle(self, tile: Position) -> Action:
        self._toggles[tile] += 1
        self.flags ^= {tile}
        self.ledger.toggled(tile)
        return Action(tile, Button.FLAG)

    def _dig(self, tile: Position, time: float) -> Action:
        self.ledger.dug([tile], time)
        return Action(tile, Button.DIG)
