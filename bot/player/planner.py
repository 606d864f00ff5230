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

_SLOWEST_CLICK_FOR_FLAGS = 0.008
"""In seconds. With slower clicks, flags and chords were measured to save no time."""

_MINES_FAR_FROM_THE_END = 8
"""With fewer unproved, and no tile saved for last, one chord and its flood may win the game."""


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
    """A safe tile that no flood or chord can have opened. While it is covered, the game goes on.

    That leaves time to flag every mine. And it keeps clicks off a game that a chord has won
    unseen, where they would press "Play again" or open the browser's menu.
    """
    is_needed = setup.flagging is Flagging.ALL or _flags_pay(setup, sent) or sent.blind_chords
    if not (is_needed and known.total_is_certain):
        return None

    def is_surely_covered(tile: Position) -> bool:
        return not (known.unsettled_around(tile) or sent.may_open_unseen(tile))

    def unread_around(tile: Position) -> tuple[int, Position]:
        """No chord is sent beside it, which costs least where the numbers have been read."""
        return sum(other in known.safe for other in known.neighbours[tile]), tile

    undug = (tile for tile in known.to_dig - sent.flags if tile not in sent.pending)
    return next(filter(is_surely_covered, sorted(undug, key=unread_around)), None)


def _flags_pay(setup: Setup, sent: SentClicks) -> bool:
    is_quick = sent.click_timer.click_seconds < _SLOWEST_CLICK_FOR_FLAGS
    chords_work = setup.look.behaviour.all_games_chord and not sent.chords.have_no_effect
    return setup.flagging is Flagging.AUTO and is_quick and chords_work


class _Plan:
    """One proposal in the making. It keeps track of what its own clicks would do."""

    def __init__(self, setup: Setup, known: Knowledge, sent: SentClicks, seen: Observation) -> None:
        self._setup, self._known, self._sent, self._seen = setup, known, sent, seen
        self._behaviour = setup.look.behaviour
        self._flags = set(sent.flags)
        self._opening: set[Position] = set()
        self._already_chorded: set[Position] = set()
        self._last = saved_for_last(setup, known, sent)
        self._beside_last = known.neighbours[self._last] if self._last else ()
        may_end = not self._last and known.mines_unproved in range(_MINES_FAR_FROM_THE_END)
        flags_are_proved = sent.flags_are_certain and seen.flags <= sent.flags
        is_auto = _flags_pay(setup, sent) and flags_are_proved and not may_end
        is_asked_for = setup.flagging is Flagging.CHORD and not sent.chords.have_no_effect
        self._may_chord = is_auto or is_asked_for
        # Blind chords may show nothing, so they leave room for clicks that will.
        self._may_chord_blind = (
            is_auto and self._behaviour.second_dig_is_harmless and sent.pending.room > setup.burst
        )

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
            yield from self._open(tile, may_chord_too=True)
            yield from self._chord_blind(tile)
        if self._may_chord_blind:
            for tile in sorted(known.safe):
                yield from self._chord_blind(tile)
        for tile in others:
            yield from self._open(tile)
        if self._last and self._is_time_for_last():
            yield from self._dig(self._last)

    def _is_time_for_last(self) -> bool:
        if self._setup.flagging is Flagging.ALL:
            return self._known.is_solved and self._seen.flags == self._flags
        known = self._known
        is_stuck = len(known.to_dig) == 1 and not self._sent.pending and not known.unread
        return known.is_solved or self._seen.at_rest or is_stuck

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
        waiting -= {self._last}
        if (
            self._setup.flagging is Flagging.ALL
            and known.is_solved
            and not self._is_time_for_last()
        ):
            return [], []
        telling = {tile: len(known.unsettled_around(tile)) for tile in waiting}
        # Among equals, blanks go first: their floods save clicks.
        ranked = sorted(waiting, key=lambda at: (-telling[at], len(known.mines_around(at)), at))
        return [at for at in ranked if telling[at]], [at for at in ranked if not telling[at]]

    def _open(self, tile: Position, *, may_chord_too: bool = False) -> Iterator[Action]:
        if tile in self._opening:
            return
        if self._may_chord and (number := self._best_chord(tile)):
            yield from self._chord(number)
        elif may_chord_too and self.may_dig(tile) and self._blind_chord_pays(tile):
            # A chord's left button goes down first, and digs the tile.
            self._opening |= self._known.with_floods([tile], self._flags)
            yield from self._chord_unread(tile)
        else:
            yield from self._dig(tile)

    def _dig(self, tile: Position) -> Iterator[Action]:
        if tile not in self._opening and self.may_dig(tile):
            self._opening |= self._known.with_floods([tile], self._flags)
            yield Action(tile, Button.DIG)

    def _chord(self, number: Position) -> Iterator[Action]:
        yield from self._flag(self._known.mines_around(number))
        self._opening |= self._known.with_floods(self._covered_around(number), self._flags)
        yield Action(number, self._behaviour.chord_button)

    def _chord_blind(self, tile: Position) -> Iterator[Action]:
        """Chord a tile whose number has not been read, if that pays."""
        known, sent = self._known, self._sent
        will_be_open = tile in known.opened or tile in sent.pending or tile in self._opening
        if will_be_open and self._blind_chord_pays(tile):
            yield from self._chord_unread(tile)

    def _chord_unread(self, tile: Position) -> Iterator[Action]:
        self._already_chorded.add(tile)
        yield from self._flag(self._known.mines_around(tile))
        yield Action(tile, Button.CHORD)

    def _blind_chord_pays(self, tile: Position) -> bool:
        """Never unless more of the mines beside it are proved than at its last chord."""
        known, sent = self._known, self._sent
        if not self._may_chord_blind or tile in self._already_chorded or tile in self._beside_last:
            return False
        mines = known.mines_around(tile)
        missing = set(mines) - self._flags
        if len(mines) <= len(sent.blind_chords.get(tile, ())) or not self._may_flag(missing):
            return False
        return is_worth_chording(tile, known, (1 + len(missing)) * sent.click_timer.click_seconds)

    def _may_flag(self, mines: Iterable[Position]) -> bool:
        tries, seen = self._sent.right_clicks, self._seen
        return all(tries[at] < MOST_TRIES and seen.is_clickable(at) for at in mines)

    def _flag(self, mines: Iterable[Position]) -> Iterator[Action]:
        for mine in mines:
            if mine not in self._flags and self._may_flag([mine]):
                self._flags.add(mine)
                yield Action(mine, Button.FLAG)

    def _best_chord(self, tile: Position) -> Position | None:
        """The number beside this tile that saves the most clicks by a chord, if any does."""
        known, savings = self._known, {}
        for number in known.neighbours[tile]:
            is_settled = known.numbers.get(number) and not known.unsettled_around(number)
            if not is_settled or number in self._beside_last:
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
