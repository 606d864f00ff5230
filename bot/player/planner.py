"""Turns what is certain into clicks, in the order that shows new numbers soonest.

Planning changes nothing: a click is booked in `SentClicks` only once it has been sent.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from bot.board import Button, Position
from bot.player.blind_chords import is_worth_chording
from bot.player.knowledge import Knowledge
from bot.player.moves import Action, Flagging, Setup
from bot.player.pending import MOST_TRIES
from bot.player.sent import SentClicks
from bot.vision.observation import Observation

_FEWEST_MINES_TO_FLAG_FOR = 3
"""With fewer unproved, any click may win. A right click on a finished game opens a menu."""


def propose(
    setup: Setup, known: Knowledge, sent: SentClicks, seen: Observation
) -> tuple[Action, ...]:
    """The clicks to make now, the most useful first, as far as the page keeps up."""
    plan = _Plan(setup, known, sent, seen)
    actions = tuple(islice(plan.actions(), min(setup.burst, sent.pending.room)))
    retry = sent.pending.tile_to_retry(seen.time, at_rest=seen.at_rest)
    if not actions and retry and plan.may_dig(retry):
        return (Action(retry, Button.DIG),)
    return actions


def dig_through_flag(tile: Position, sent: SentClicks) -> tuple[Action, ...]:
    """Dig a tile, first taking off any flag that the user put there."""
    dig = Action(tile, Button.DIG)
    return (Action(tile, Button.FLAG), dig) if tile in sent.flags else (dig,)


def saved_for_last(setup: Setup, known: Knowledge, sent: SentClicks) -> Position | None:
    """A tile that no flood can open. While it is covered the game cannot end, which leaves time
    to flag every mine."""
    if setup.flagging is not Flagging.ALL or not known.total_is_certain:
        return None

    def is_beyond_floods(tile: Position) -> bool:
        others = set(known.neighbours[tile]) - known.mines
        return not known.unsettled_around(tile) and all(map(known.mines_around, others))

    undug = sorted(tile for tile in known.to_dig - sent.flags if tile not in sent.pending)
    return next(filter(is_beyond_floods, undug), None)


class _Plan:
    """One proposal in the making. It keeps track of what its own clicks would do."""

    def __init__(self, setup: Setup, known: Knowledge, sent: SentClicks, seen: Observation) -> None:
        self._setup, self._known, self._sent, self._seen = setup, known, sent, seen
        self._behaviour = setup.look.behaviour
        self._flags = set(sent.flags)
        self._opening: set[Position] = set()
        self._already_chorded: set[Position] = set()
        is_auto = setup.flagging is Flagging.AUTO
        flags_are_proved = sent.flags_are_certain and seen.flags <= sent.flags
        self._may_chord = setup.flagging is Flagging.CHORD or (is_auto and flags_are_proved)
        # Blind chords may show nothing, so they leave room for clicks that will.
        self._may_chord_blind = (
            is_auto
            and flags_are_proved
            and self._behaviour.second_dig_is_harmless
            and sent.pending.room > setup.burst
        )
        unproved = known.mines_unproved
        self._adds_flags = not is_auto or unproved is None or unproved >= _FEWEST_MINES_TO_FLAG_FOR

    def actions(self) -> Iterator[Action]:
        known, sent, seen = self._known, self._sent, self._seen
        if self._setup.flagging is Flagging.ALL:
            yield from self._flag(sorted(known.mines - sent.flags))
        for tile in sorted((known.to_dig | known.guessed) & sent.flags):
            if sent.right_clicks[tile] < MOST_TRIES:
                self._flags.remove(tile)
                self._opening.add(tile)
                yield from dig_through_flag(tile, sent)
        for tile in sent.pending.skipped(seen.time, at_rest=seen.at_rest):
            yield from self._dig(tile)
        informative, others = self._queue()
        for tile in informative:
            yield from self._open(tile)
            yield from self._chord_blind(tile)
        if self._may_chord_blind:
            for tile in sorted(known.safe):
                yield from self._chord_blind(tile)
        for tile in others:
            yield from self._open(tile)

    def may_dig(self, tile: Position) -> bool:
        if not self._seen.is_clickable(tile):
            return False
        if self._behaviour.second_dig_is_harmless:
            return True
        # If the tile has opened unseen, this dig is a chord, and trusts the flags beside it.
        beside_doubtful_flag = self._doubtful_flags_around(tile)
        is_surely_covered = self._seen.at_rest and not self._opening
        return is_surely_covered or not beside_doubtful_flag

    def _queue(self) -> tuple[list[Position], list[Position]]:
        """Safe tiles that need a click: those whose number will tell most first, and the others."""
        known, sent = self._known, self._sent
        waiting = {tile for tile in known.to_dig if tile not in sent.pending}
        waiting -= self._seen.unclickable
        if self._setup.flagging is Flagging.ALL and known.is_solved:
            waiting = waiting if self._seen.flags == self._flags else set()
        else:
            waiting -= {saved_for_last(self._setup, known, sent)}
        telling = {tile: len(known.unsettled_around(tile)) for tile in waiting}
        # Among equals, blanks go first: their floods save clicks.
        ranked = sorted(waiting, key=lambda at: (-telling[at], len(known.mines_around(at)), at))
        return [at for at in ranked if telling[at]], [at for at in ranked if not telling[at]]

    def _open(self, tile: Position) -> Iterator[Action]:
        if tile not in self._opening:
            number = self._best_chord(tile) if self._may_chord else None
            yield from self._chord(number) if number else self._dig(tile)

    def _dig(self, tile: Position) -> Iterator[Action]:
        if tile not in self._opening and self.may_dig(tile):
            self._opening |= self._known.with_floods([tile], self._flags)
            yield Action(tile, Button.DIG)

    def _chord(self, number: Position) -> Iterator[Action]:
        yield from self._flag(self._known.mines_around(number))
        self._opening |= self._known.with_floods(self._covered_around(number), self._flags)
        yield Action(number, self._behaviour.chord_button)

    def _chord_blind(self, tile: Position) -> Iterator[Action]:
        """Chord an unread tile, if more of the mines beside it are proved than the last time."""
        known, sent = self._known, self._sent
        will_be_open = tile in known.opened or tile in sent.pending or tile in self._opening
        if not (self._may_chord_blind and will_be_open) or tile in self._already_chorded:
            return
        mines = known.mines_around(tile)
        missing = set(mines) - self._flags
        if len(mines) <= len(sent.blind_chords.get(tile, ())) or not self._may_flag(missing):
            return
        if is_worth_chording(tile, known, (1 + len(missing)) * sent.click_timer.click_seconds):
            self._already_chorded.add(tile)
            yield from self._flag(mines)
            yield Action(tile, Button.CHORD)

    def _may_flag(self, mines: Iterable[Position]) -> bool:
        tries, seen = self._sent.right_clicks, self._seen
        return all(
            self._adds_flags and tries[at] < MOST_TRIES and seen.is_clickable(at) for at in mines
        )

    def _flag(self, mines: Iterable[Position]) -> Iterator[Action]:
        for mine in mines:
            if mine not in self._flags and self._may_flag([mine]):
                self._flags.add(mine)
                yield Action(mine, Button.FLAG)

    def _best_chord(self, tile: Position) -> Position | None:
        """The number beside this tile that saves the most clicks by a chord, if any does."""
        known, savings = self._known, {}
        for number in known.neighbours[tile]:
            if not known.numbers.get(number) or known.unsettled_around(number):
                continue
            missing = set(known.mines_around(number)) - self._flags
            if self._may_flag(missing) and not self._doubtful_flags_around(number):
                savings[number] = len(self._covered_around(number)) - len(missing) - 1
        best = max(savings, key=savings.__getitem__, default=None)
        return best if best and savings[best] > 0 else None

    def _doubtful_flags_around(self, tile: Position) -> bool:
        """Whether a flag that is on no proved mine may still be up. A chord would count it."""
        known, flagged = self._known, self._sent.ever_flagged
        return any(
            other in flagged and other not in known.mines and other not in known.opened
            for other in known.neighbours[tile]
        )

    def _covered_around(self, tile: Position) -> list[Position]:
        return [other for other in self._sent.covered_around(tile) if other not in self._opening]
