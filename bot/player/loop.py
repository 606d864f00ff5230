"""Plays one board in one place: observations go in, and decisions come out.

The loop does no I/O and knows the time only from what it observes, so a recording replays
exactly. When anything is amiss it just ends, and the next one starts from a fresh reading.
"""

from collections.abc import Set
from dataclasses import replace
from enum import Enum, auto

from bot.board import Board, Button, Position, State
from bot.looks.opening import opening_tile
from bot.player.knowledge import Knowledge
from bot.player.moves import CLICK_HEADER, LEAVE_FIELD, Action, Decision, Outcome, Setup
from bot.player.planner import dig_through_flag, propose, saved_for_last
from bot.player.pointer_check import FlagCheck, HoverCheck, PointerCheck
from bot.player.sent import SentClicks
from bot.solver import Effort, ImpossibleBoardError
from bot.vision.observation import Observation, View
from calibration.geometry import Point

# How many seconds to wait, since the last progress, for each of these.
_WAIT_FOR_FLAGS = 0.45  # A busy page may show no new picture for this long.
_WAIT_FOR_DIGITS = 1.5
_WAIT_FOR_TILES = 4.0

_VIEW_OUTCOMES = {View.GONE: Outcome.DISTURBED, View.NEEDS_CALIBRATION: Outcome.LOOK_AGAIN}
_WAIT = Decision()


class Phase(Enum):
    """In their usual order. Flags that are not as expected lead back to the first."""

    PROVING_POINTER = auto()
    CLOSING_MENU = auto()
    READING_FLAGS = auto()
    OPENING = auto()
    PLAYING = auto()


class PlayLoop:
    """For each frame, call `decide`, and then `book` for each action that is really sent."""

    def __init__(self, setup: Setup) -> None:
        grid = setup.calibration.grid
        self._setup, self._behaviour = setup, setup.look.behaviour
        self.known = Knowledge(grid.columns, grid.rows, setup.total)
        self._sent = SentClicks(self.known, setup.burst)
        self.phase = Phase.PROVING_POINTER
        self.pointer_proved = False
        self._pointer_check = self._new_pointer_check()
        self._pointer_at: Position | None = None
        self._seen = Observation(time=0.0)
        self._progress_at = 0.0
        self._is_unopened = setup.fresh
        self._has_counted = self._is_waiting = False

    def decide(self, seen: Observation) -> Decision:
        self._sent.click_timer.add_frame(seen.time)
        if seen.ending:
            outcome = Outcome.WON if seen.ending is State.WON else Outcome.LOST
            return Decision(outcome=outcome, culprits=tuple(seen.shown_mines))
        if seen.view is View.UNCLEAR:
            self._sent.lose_sight()
        if seen.view is not View.CLEAR:
            return Decision(outcome=_VIEW_OUTCOMES.get(seen.view))
        try:
            self._learn(seen)
            # A phase that has nothing to do moves on to the next, within the same frame.
            while (decision := self._decide_in_phase()) is None:
                pass
        except ImpossibleBoardError:
            return Decision(outcome=Outcome.CONTRADICTED)
        return self._only_digging(decision) if self._behaviour.only_digs else decision

    def book(self, action: Action) -> None:
        self._pointer_at = action.tile
        self._sent.book(action, self._seen.time)
        if action.button is Button.FLAG:
            self._progress_at = self._seen.time

    @property
    def pointer(self) -> Point | None:
        """Where in the frame our last action has left the pointer."""
        return self._pointer_at and self._setup.calibration.grid.centre(self._pointer_at)

    @property
    def chords_have_no_effect(self) -> bool:
        return self._sent.chords.have_no_effect

    @property
    def has_unanswered_guess(self) -> bool:
        return self.pointer_proved and not self.known.guessed <= self.known.numbers.keys()

    def board(self) -> Board:
        """What has been seen so far."""
        return self.known.board(self._seen.flags)

    def _learn(self, seen: Observation) -> None:
        self._seen = seen
        if seen.opened or seen.numbers:
            self.known.learn(seen.opened, seen.numbers)
            self._progress_at = seen.time
        self._sent.observe(seen)

    def _decide_in_phase(self) -> Decision | None:
        match self.phase:
            case Phase.PROVING_POINTER:
                return self._prove_pointer()
            case Phase.CLOSING_MENU:
                return Decision((CLICK_HEADER,), outcome=Outcome.LOOK_AGAIN)
            case Phase.READING_FLAGS:
                return self._read_flags()
            case Phase.OPENING:
                return self._open()
            case Phase.PLAYING:
                return self._play()

    def _new_pointer_check(self, avoid: Set[Position] = frozenset()) -> PointerCheck:
        return HoverCheck(avoid) if self._behaviour.hover_lights_tile else FlagCheck(avoid)

    def _prove_pointer(self) -> Decision | None:
        if self._behaviour.only_digs:  # The first dig is the only proof. Until then, keep clear.
            self.phase, self._progress_at = Phase.READING_FLAGS, self._seen.time
            return Decision((LEAVE_FIELD,))
        check, seen = self._pointer_check, self._seen
        if not check.has_passed(seen):
            covered = self.known.neighbours.keys() - self.known.opened
            return check.step(seen, covered, self._opening_tile() if self._is_unopened else None)
        self.pointer_proved, self._progress_at = True, seen.time
        self._sent.pending.confirm_all()
        self.phase = Phase.CLOSING_MENU if self._setup.menu_open else Phase.READING_FLAGS
        self._is_unopened &= not check.has_dug(seen)
        return check.tidy_up(seen)

    def _only_digging(self, decision: Decision) -> Decision:
        """No right click is sent, and no second tile is dug until the first has opened."""
        if flagged := tuple(at for at, button in decision.actions if at and button is Button.FLAG):
            return Decision(outcome=decision.outcome or Outcome.FLAG_IN_THE_WAY, culprits=flagged)
        if decision.outcome is Outcome.IGNORED and self.known.to_dig & self._seen.unclickable:
            return Decision(outcome=Outcome.UNREADABLE)
        dug = self._sent.dug
        self.pointer_proved |= not dug.isdisjoint(self.known.opened)
        if self.pointer_proved or not any(action.button for action in decision.actions):
            return decision
        first = tuple(action for action in decision.actions if not dug or action.tile in dug)[:1]
        return replace(decision, actions=first) if first else self._wait_for_tiles()

    def _read_flags(self) -> Decision | None:
        will_be_cleared = self._is_unopened and self._behaviour.first_click_clears_flags
        # Even a flag that will be cleared has been counted into the total, and may be flying off.
        if not (self._seen.at_rest or (will_be_cleared and not self._seen.flags)):
            return _WAIT
        if tidying := self._pointer_check.tidy_up(self._seen):
            return tidying
        if not self._seen.is_consistent():
            return Decision(outcome=Outcome.CONTRADICTED)
        has_clicked = self._sent.dug or self._sent.right_clicks
        if not has_clicked and self._seen.denies_total():
            return Decision(outcome=Outcome.LOOK_AGAIN)
        self._sent.believe_flags(frozenset() if will_be_cleared else self._seen.flags)
        self.phase = Phase.OPENING if self._is_unopened else Phase.PLAYING
        return None

    def _open(self) -> Decision:
        self.phase, self._is_unopened = Phase.PLAYING, False
        return Decision(dig_through_flag(self._opening_tile(), self._sent))

    def _opening_tile(self) -> Position:
        size, seen = (self.known.columns, self.known.rows), self._seen
        return opening_tile(self._behaviour, size, seen.flags, seen.marked)

    def _play(self) -> Decision:
        if flagged := (self._seen.flags & self._sent.dug) - self._sent.flags:
            # It may be one that was taken off, and is flying past or has yet to be drawn away.
            has_lasted = self._seen.time - self._progress_at > _WAIT_FOR_FLAGS
            return self._take_off(flagged) if has_lasted and self._seen.at_rest else _WAIT
        return self._choose_clicks()

    def _choose_clicks(self) -> Decision:
        if self._is_waiting and not (self._seen.changed or self._seen.at_rest):
            return _WAIT
        deductions = self.known.deduce(Effort.OVERLAPS)
        # Counting costs the most, so it waits for a moment with nothing to click. But a game
        # that is taken over must first be shown to have some layout at all.
        actions = self._propose() if self._has_counted else ()
        if not actions:
            counted = self.known.deduce(Effort.COUNTING)
            actions = self._propose() if counted or not self._has_counted else ()
            deductions, self._has_counted = deductions + counted, True
        self._is_waiting = not actions
        decision = Decision(actions) if actions else self._without_clicks()
        return replace(decision, deductions=tuple(deductions)) if deductions else decision

    def _propose(self) -> tuple[Action, ...]:
        self._sent.expect_floods(self._seen.time)
        return propose(self._setup, self.known, self._sent, self._seen)

    def _without_clicks(self) -> Decision:
        """With nothing certain to click: wait, check the flags, give up, or guess."""
        known, seen, sent = self.known, self._seen, self._sent
        if seen.pointer_hides_numbers and (aside := self._move_aside()):
            return Decision((aside,))
        if not seen.at_rest:
            # Tiles may go on flying for a second, over numbers that have long been read.
            is_stuck = not (self._awaits_tiles() or known.unread) and seen.flags <= sent.flags
            return self._guess() if is_stuck and seen.confirms(known.frontier) else _WAIT
        if unexpected := seen.flags ^ sent.flags:
            if seen.time - self._progress_at > _WAIT_FOR_FLAGS:
                self._pointer_check = self._new_pointer_check(avoid=unexpected)
                self.phase = Phase.PROVING_POINTER
            return _WAIT
        if self._awaits_tiles():
            return self._wait_for_tiles()
        if known.unread:
            return self._wait_for_digits()
        return self._guess() if seen.is_consistent() else Decision(outcome=Outcome.CONTRADICTED)

    def _awaits_tiles(self) -> bool:
        """Whether some tile has yet to open, or the game to end."""
        known, sent = self.known, self._sent
        is_overdue = self._seen.time - self._progress_at > _WAIT_FOR_DIGITS
        given_up = known.to_dig & self._unreadable if is_overdue else frozenset()
        if sent.pending.has_any_but(given_up) or known.is_solved or not known.opened:
            return True
        return bool(known.to_dig - given_up - {saved_for_last(self._setup, known, sent)})

    @property
    def _unreadable(self) -> Set[Position]:
        """In a learned look, a tile that cannot be read may be open, and stay unread for good."""
        return self._seen.unclickable if self._behaviour.only_digs else frozenset()

    def _wait_for_tiles(self) -> Decision:
        if self._seen.time - self._progress_at <= _WAIT_FOR_TILES:
            return _WAIT
        return Decision(outcome=Outcome.IGNORED, culprits=tuple(self._sent.pending.given_up()))

    def _wait_for_digits(self) -> Decision:
        is_overdue = self._seen.time - self._progress_at > _WAIT_FOR_DIGITS
        return Decision(outcome=Outcome.UNREADABLE) if is_overdue else _WAIT

    def _take_off(self, flagged: Set[Position]) -> Decision:
        """Our digs have planted these flags. More may follow, so the next loop reads them anew."""
        actions = tuple(Action(tile, Button.FLAG) for tile in sorted(flagged)[: self._setup.burst])
        return Decision(actions, outcome=Outcome.DIG_FLAGGED)

    def _move_aside(self) -> Action | None:
        """Where a tile only lights up, any covered one will do. A tooltip would reach others."""
        known = self.known
        if not self._behaviour.hover_lights_tile:
            return LEAVE_FIELD if self._pointer_at else None
        covered = (tile for tile in known.neighbours if not known.will_open(tile))
        aside = next(covered, None) if known.will_open(self._pointer_at) else None
        return aside and Action(aside, None)

    def _guess(self) -> Decision:
        if (unreadable := self._unreadable) and self.known.unsettled <= unreadable:
            return Decision(outcome=Outcome.UNREADABLE)
        guess = self.known.best_guess(barred=unreadable)
        if not self._seen.is_clickable(guess.position):
            return Decision(outcome=Outcome.DISTURBED) if self._seen.at_rest else _WAIT
        if not self._setup.may_guess and guess.position != self._setup.approved:
            return Decision(guess=guess, outcome=Outcome.NEEDS_GUESS)
        self.known.guessed.add(guess.position)
        self._progress_at = self._seen.time
        return Decision(dig_through_flag(guess.position, self._sent), guess=guess)
