"""Plays whole games on a desktop: finds the board, runs stints on it, restarts, and recovers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from bot.board import Position, State, Tile
from bot.errors import InputError, StoppedError
from bot.player.events import Began, Finished, Listener, Noted, Result, Stepped
from bot.player.moves import BURST, Action, Decision, Flagging, Guessing, Outcome, Setup
from bot.player.ports import Desktop, Frame
from bot.player.restart import Restarter
from bot.player.score import Score
from bot.player.search import Search, Sighting, cropped, require_in_view
from bot.player.setbacks import Setbacks
from bot.player.stint import Stint
from bot.solver import Guess
from bot.vision.anchor import Anchor, neutral_point
from calibration.profile import Profile

# All in seconds.
_POLL = 0.001
_SHORTEST_FRAME = 0.006  # No screen shows a new picture sooner after the last.
_COMEBACK = 5.0  # How long a board that has gone is waited for.
_SECONDS_A_PICTURE = 0.04
_SHORTCUT = 1.0  # A pause this short was a keyboard shortcut or a scroll, and needs no word.


@dataclass(frozen=True)
class Options:
    guessing: Guessing = Guessing.BEST
    flagging: Flagging = Flagging.NONE
    mines: int | None = None
    wait: float = 30.0
    delay: float = 0.0
    choice: int = 1
    profile: Profile | None = None
    size: tuple[int, int] | None = None
    """The columns and rows to expect, if the user has named them."""


class Session:
    """Unless guessing is `BEST`, `ask` is given each guess and says whether to take it."""

    def __init__(
        self,
        desktop: Desktop,
        options: Options,
        listener: Listener = lambda _: None,
        ask: Callable[[Guess], bool] = lambda _: False,
    ) -> None:
        self._desktop, self._options = desktop, options
        self._listener, self._ask = listener, ask
        self._search = Search(desktop, listener, options.choice, options.profile, options.size)
        self._restarter = Restarter(desktop, self._search, self._find)
        self._last: Sighting | None = None
        self._last_ended = False
        self._pointer_proved = False
        self._menus_closed = 0

    def play_game(self) -> Finished:
        """Play the game in view to its end, or a new one if that is over."""
        score = Score()
        try:
            finished = self._play(score)
        except StoppedError:
            if score.grid:
                self._listener(score.finished(Result.STOPPED))
            raise
        self._last_ended = finished.result is not Result.STUCK
        self._listener(finished)
        return finished

    def watch_ending(self, seconds: float) -> Iterator[Frame]:
        """Go on capturing the last game for a while, with the pointer left to the user."""
        desktop = self._desktop
        desktop.release_pointer()
        end = desktop.now() + seconds
        while self._last and (time := desktop.now()) < end:
            yield Frame(self._last.monitor.capture(self._last.region), time)
            desktop.sleep(_SECONDS_A_PICTURE)

    def _play(self, score: Score) -> Finished:
        sighting = self._new_game()
        approved, setbacks = None, Setbacks()
        while not sighting.shot.state.is_over or not score.clicks:
            if sighting.shot.state.is_over:
                sighting = self._restart(sighting)
            score.grid = sighting.shot.calibration.grid
            stint, last = self._run_stint(sighting, score, approved)
            if last.outcome is Outcome.WON:
                return score.finished(Result.WON)
            if last.outcome is Outcome.LOST:
                return _lost(score, stint.shown_mines)
            if last.outcome is Outcome.NEEDS_GUESS and last.guess:
                self._desktop.release_pointer()
                self._desktop.focus_terminal()
                if not self._ask(last.guess):
                    return score.finished(Result.STUCK)
                approved = last.guess.position
            elif last.outcome:
                opened, proved = int(stint.tracker.opened.sum()), self._pointer_proved
                setbacks.note(last.outcome, opened, self._desktop.now(), pointer_proved=proved)
            sighting = self._find()
        if sighting.shot.state is State.WON:
            return score.finished(Result.WON)
        return _lost(score, sighting.shot.board.find(Tile.MINE, Tile.UNKNOWN))

    def _run_stint(
        self, sighting: Sighting, score: Score, approved: Position | None
    ) -> tuple[Stint, Decision]:
        """Capture, decide and click until the stint ends; a pause ends it with no outcome."""
        desktop, region = self._desktop, sighting.region
        calibration, first = cropped(sighting)
        setup = Setup(
            calibration,
            mines=self._mines(sighting),
            fresh=sighting.shot.state is State.FRESH,
            menu_open=bool(sighting.shot.obscured),
            flagging=self._options.flagging,
            may_guess=self._options.guessing is Guessing.BEST,
            approved=approved,
            burst=1 if self._options.delay else BURST,
        )
        self._menus_closed = self._menus_closed + 1 if setup.menu_open else 0
        stint = Stint(setup, first)
        self._listener(Began(setup, first))
        while not desktop.paused:
            time = desktop.now()
            frame = Frame(sighting.monitor.capture(region), time)
            decision = stint.step(frame)
            self._pointer_proved |= stint.pointer_proved
            if decision.guess and not decision.outcome:
                score.guesses.append(decision.guess.position)
            for action in takewhile(lambda _: not desktop.paused, decision.actions):
                self._perform(action, sighting, score)
            self._listener(Stepped(frame, decision, stint.tracker.board))
            if decision.outcome:
                return stint, decision
            if decision.actions:
                desktop.sleep(self._options.delay)
            else:
                desktop.sleep(max(_POLL, stint.changed_at + _SHORTEST_FRAME - desktop.now()))
        return stint, Decision()

    def _perform(self, action: Action, sighting: Sighting, score: Score) -> None:
        calibration = sighting.shot.calibration
        point = calibration.grid.centre(action.tile) if action.tile else neutral_point(calibration)
        if action.button is None:
            sighting.monitor.move(point)
            return
        sighting.monitor.click(point, action.button)
        if action.tile:
            score.clicked(self._desktop.now())

    def _mines(self, sighting: Sighting) -> int | None:
        grid, given = sighting.shot.calibration.grid, self._options.mines
        if given and given >= grid.columns * grid.rows:
            raise InputError(
                f"{given} mines do not fit {grid.columns} x {grid.rows} tiles. Correct --mines."
            )
        if not (given or sighting.shot.mines):
            self._listener(Noted("The mine counter is unreadable. --mines N plays better."))
        return given or sighting.shot.mines

    def _new_game(self) -> Sighting:
        may_restart = self._last_ended and not self._desktop.paused
        if may_restart and self._last and self._header_holds(self._last):
            return self._restart(self._last)
        return self._find()

    def _header_holds(self, sighting: Sighting) -> bool:
        """An ending is hard to find amid its animation, but its header shows it is still there."""
        calibration, first = cropped(sighting)
        now = sighting.monitor.capture(sighting.region)
        return bool(calibration.header) and Anchor(calibration, first.pixels).header_holds(now)

    def _restart(self, sighting: Sighting) -> Sighting:
        self._last = self._restarter.restart(sighting, pointer_proved=self._pointer_proved)
        return self._last

    def _find(self) -> Sighting:
        """Wait until there is a board to play, and the pointer is ours."""
        desktop, wait = self._desktop, self._options.wait
        while True:
            if desktop.paused:
                self._sit_out_pause()
            sighting = self._search.wait_for(_COMEBACK if self._last else wait, self._playable)
            if desktop.take_pointer():
                self._last = sighting
                if sighting.shot.calibration.header:
                    sighting.monitor.activate(neutral_point(sighting.shot.calibration))
                return sighting
            desktop.sleep(0.05)

    def _sit_out_pause(self) -> None:
        desktop, began, told = self._desktop, self._desktop.now(), False
        while desktop.paused:
            desktop.sleep(0.05)
            if not told and desktop.now() - began > _SHORTCUT:
                self._listener(Noted("Paused. Press P again, or let go of the keys and the wheel."))
                told = True

    def _playable(self, sighting: Sighting) -> None:
        """What a click on the header does not close is no level menu."""
        if not (sighting.shot.menu_open and self._menus_closed < 2):
            require_in_view(sighting)


def _lost(score: Score, shown_mines: list[Position]) -> Finished:
    on_a_guess = bool(score.guesses) and score.guesses[-1] in shown_mines
    return score.finished(Result.LOST, misjudged=not on_a_guess)
