"""An unbroken stretch of play on one board in one place: frames go in, decisions come out.

A stint does no I/O and knows the time only from its frames, so a recording replays exactly.
When anything is amiss it just ends, and the next one starts from a fresh reading.
"""

from dataclasses import replace
from itertools import islice

from bot.board import Position, State
from bot.player.knowledge import Knowledge
from bot.player.lookout import Lookout
from bot.player.moves import Action, Decision, Flagging, Outcome, Setup
from bot.player.planner import Planner
from bot.player.ports import Button, Frame
from bot.player.probe import Probe
from bot.solver import Effort, ImpossibleBoardError
from bot.vision.marks import positions
from bot.vision.screenshot import read_board
from bot.vision.tracker import Tracker

# All in seconds.
_OUT_OF_VIEW = 0.7  # A torn frame passes, and a mine fades in, sooner than this.
_OUT_OF_VIEW_UNPLAYED = 0.15  # Before the first click, a fresh look loses nothing.
_SHAKE = 1.2
_JANK = 0.45  # A busy page may show no new picture for this long, with flags still to come.
_UNREADABLE = 1.5
_IGNORED = 4.0


class Stint:
    def __init__(self, setup: Setup, first: Frame) -> None:
        grid = setup.calibration.grid
        self._setup = setup
        self._lookout = Lookout(setup, first)
        self.tracker = Tracker(setup.calibration, first.pixels.shape)
        self._knowledge = Knowledge(grid.columns, grid.rows, setup.mines)
        self._planner = Planner(self._knowledge, setup.flagging)
        self._probe: Probe | None = Probe()
        self._flags_synced = setup.fresh  # The first click clears them.
        self._started_at = None if setup.fresh or setup.menu_open else first.time
        self._seen_at = self._progress_at = first.time
        self._pointer: Position | None = None
        self._counted = self.pointer_proved = False

    @property
    def certain(self) -> tuple[list[Position], list[Position]]:
        """The safe tiles that are still covered, and the mines."""
        return sorted(self._knowledge.to_dig), sorted(self._knowledge.solver.mines)

    @property
    def changed_at(self) -> float:
        return self._lookout.changed_at

    @property
    def shown_mines(self) -> list[Position]:
        return positions(self._lookout.overview.mines)

    def step(self, frame: Frame) -> Decision:
        """Decide what to do, given the newest picture."""
        try:
            decision = self._observe(frame) or self._prepare() or self._play()
        except ImpossibleBoardError:
            return Decision(outcome=Outcome.CONTRADICTED)
        if decision.actions:
            self._lookout.stir()
            self._pointer = decision.actions[-1].tile
        return decision

    def _observe(self, frame: Frame) -> Decision | None:
        """Read the frame. Returns a decision only if there can be no play on it."""
        lookout = self._lookout
        changed = lookout.look(frame)
        if self._is_blind:
            shaken = self._started_at is not None and frame.time - self._started_at > _SHAKE
            return Decision(outcome=Outcome.LOOK_AGAIN if shaken else None)
        if not lookout.in_view:
            patience = _OUT_OF_VIEW_UNPLAYED if self._started_at is None else _OUT_OF_VIEW
            gone = frame.time - self._seen_at > patience
            return self._ending() or Decision(outcome=Outcome.DISTURBED if gone else None)
        self._seen_at = frame.time
        if changed and self._is_another_game():
            return Decision(outcome=Outcome.DISTURBED)
        if changed and self._started_at is not None:
            self._read(frame)
        return None

    def _ending(self) -> Decision | None:
        if not self._lookout.header_holds or self._started_at is None:
            return None
        state = self._lookout.overview.ending(self.tracker.opened)
        return state and Decision(outcome=Outcome.WON if state is State.WON else Outcome.LOST)

    @property
    def _is_blind(self) -> bool:
        """Whether to sit out the opening: the colours are a guess, or tiles may be so small
        that the shake moves one into another's place."""
        calibration = self._setup.calibration
        familiar = calibration.grid.is_standard and not calibration.palette.guessed
        return self._setup.fresh and self._started_at is not None and not familiar

    def _is_another_game(self) -> bool:
        overview = self._lookout.overview
        if self._started_at is None:
            return bool((~overview.grass & ~self._lookout.excused).any())
        return self.tracker.has_grown_over(overview)

    def _read(self, frame: Frame) -> None:
        skip = self._lookout.follow_fade()
        if self._flags_synced and self._setup.flagging is Flagging.NONE:
            skip |= self.tracker.out_of_reach(self._lookout.overview)
        if news := self.tracker.see(frame.pixels, skip):
            self._planner.ledger.shown_open(news.opened)
            self._knowledge.learn(news)
            self._lookout.stir()
            self._progress_at = frame.time

    def _prepare(self) -> Decision | None:
        """What must come before any move: proof of the pointer, the flags, the first click."""
        lookout, time = self._lookout, self._lookout.frame.time
        if self._probe:
            if not self._probe.has_passed(lookout.overview):
                return self._ending() or self._probe.step(lookout.overview, time)
            self._probe, self.pointer_proved, self._progress_at = None, True, time
            self._planner.ledger.caught_up()
        if self._setup.menu_open:
            return Decision((Action(None, Button.DIG),), outcome=Outcome.LOOK_AGAIN)
        if not self._flags_synced:
            if not lookout.at_rest:
                return Decision()
            self._planner.believe_flags(self._flags_in_view)
            self._flags_synced = True
        if self._started_at is None:
            self._started_at = time
            return self._open_the_game()
        return None

    def _open_the_game(self) -> Decision:
        """Dig the centre, or the nearest tile to it that has no flag."""
        grid, frame = self._setup.calibration.grid, self._lookout.frame
        x, y = grid.columns // 2, grid.rows // 2
        tiles = positions(~self._lookout.first_flags) or [(x, y)]
        tile = min(tiles, key=lambda at: abs(at[0] - x) + abs(at[1] - y))
        return Decision(tuple(self._planner.dig_through_flag(tile, frame.time)))

    def _play(self) -> Decision:
        deductions = self._knowledge.deduce(Effort.OVERLAPS)
        # Counting costs the most, so it waits for a moment with nothing to click. But a game
        # that is taken over must first be shown to have some layout at all.
        actions = self._plan() if self._counted else ()
        self._counted = True
        if not actions:
            deductions += self._knowledge.deduce(Effort.COUNTING)
            actions = self._plan()
        decision = Decision(actions) if actions else self._ending() or self._idle()
        return replace(decision, deductions=tuple(deductions)) if deductions else decision

    def _plan(self) -> tuple[Action, ...]:
        lookout = self._lookout
        planned = self._planner.actions(lookout, self._flags_in_view)
        actions = tuple(islice(planned, self._setup.burst))
        if any(action.button is Button.FLAG for action in actions):
            self._progress_at = lookout.frame.time
        return actions

    def _idle(self) -> Decision:
        """With nothing to click: wait, check the flags, guess, or give up."""
        known, waited = self._knowledge, self._lookout.frame.time - self._progress_at
        if aside := self._step_aside():
            return Decision((Action(aside, None),))
        if not self._lookout.at_rest:
            return Decision()
        if unexpected := self._flags_in_view ^ self._planner.flags:
            if waited > _JANK:
                self._probe, self._flags_synced = Probe(avoid=unexpected), False
            return Decision()
        if self._planner.has_work or known.is_solved or not known.opened:
            return Decision(outcome=Outcome.IGNORED if waited > _IGNORED else None)
        if known.unread or known.gambled.difference(known.numbers):
            return Decision(outcome=Outcome.UNREADABLE if waited > _UNREADABLE else None)
        return self._guess()

    def _step_aside(self) -> Position | None:
        """Where to move a pointer that hides a digit. In a dark theme, lit dirt is like grass."""
        known = self._knowledge
        if self._setup.calibration.palette.is_dark and known.will_open(self._pointer):
            return next((tile for tile in known.neighbours if not known.will_open(tile)), None)
        return None

    def _guess(self) -> Decision:
        frame, setup = self._lookout.frame, self._setup
        second_look = read_board(frame.pixels, setup.calibration, whole=True)
        if self.tracker.is_denied_by(second_look.board):
            return Decision(outcome=Outcome.CONTRADICTED)
        guess = self._knowledge.solver.guess(barred=frozenset(self._knowledge.solver.safe))
        if not setup.may_guess and guess.position != setup.approved:
            return Decision(guess=guess, outcome=Outcome.NEEDS_GUESS)
        self._knowledge.gambled.add(guess.position)
        self._progress_at = frame.time
        return Decision(
            tuple(self._planner.dig_through_flag(guess.position, frame.time)), guess=guess
        )

    @property
    def _flags_in_view(self) -> set[Position]:
        return set(positions(self.tracker.flagged))
