"""One frame's way from the screen to the mouse: capture, read, decide and click."""

from contextlib import suppress
from itertools import takewhile

from bot.desktop.ports import Desktop
from bot.player.actuator import Actuator, WindowChangedError
from bot.player.events import AfterGame, Listener, Stepped
from bot.player.game_progress import GameProgress
from bot.player.loop import PlayLoop
from bot.player.moves import Decision, Outcome
from bot.tracking.found import FoundBoard, capture
from bot.tracking.notices import Noted
from bot.vision.observation import Observation, Reader
from calibration.pixels import Frame

# All in seconds.
_POLL = 0.001
_SHORTEST_FRAME = 0.01  # No new picture follows another sooner.
_LONGEST_WAIT_FOR_DRAWING = 0.02  # Short, since a desktop may fail to tell of one.
_BETWEEN_ENDING_FRAMES = 0.04


class Stepper:
    """Drives a `PlayLoop`, which has no I/O of its own. After each burst it waits `delay`."""

    def __init__(
        self, desktop: Desktop, actuator: Actuator, listener: Listener, delay: float
    ) -> None:
        self._desktop, self._actuator = desktop, actuator
        self._listener, self._delay = listener, delay

    def run(
        self, found: FoundBoard, reader: Reader, loop: PlayLoop, game: GameProgress
    ) -> Decision:
        """Step until the loop ends or the user pauses. Raises WindowChangedError."""
        desktop = self._desktop
        while not desktop.paused:
            frame = self._capture(found)
            seen = reader.read(frame)
            decision = loop.decide(seen)
            if decision.guess and not loop.known.total_is_certain:
                self._listener(Noted("The mine total is not proved. --mines N plays better."))
            try:
                for action in takewhile(lambda _: not desktop.paused, decision.actions):
                    self._actuator.send(found, action)
                    loop.book(action)
                    reader.expect(*action)
                    game.book(action, decision, desktop.now())
            finally:
                self._listener(Stepped(frame, decision, loop.board, seen))
            if decision.outcome:
                return decision
            if decision.actions:
                desktop.sleep(self._delay)
            else:
                self._wait_for_picture_after(seen)
        return Decision(outcome=Outcome.PAUSED)

    def watch_ending(self, found: FoundBoard, seconds: float) -> None:
        """Go on capturing a game that is over, for the listeners, until it is covered."""
        end = self._desktop.now() + seconds
        with suppress(WindowChangedError):
            while self._desktop.now() < end:
                self._listener(AfterGame(self._capture(found)))
                self._desktop.sleep(_BETWEEN_ENDING_FRAMES)

    def _capture(self, found: FoundBoard) -> Frame:
        """Raises WindowChangedError rather than give a picture with a new window in it."""
        frame = capture(self._desktop, found.monitor, found.region)
        self._actuator.require_no_new_window(found)
        return frame

    def _wait_for_picture_after(self, seen: Observation) -> None:
        """Every capture takes time from the browser, so one that shows nothing new slows play."""
        desktop = self._desktop
        desktop.sleep(max(_POLL, seen.time + _SHORTEST_FRAME * seen.changed - desktop.now()))
        desktop.wait_for_drawing(_LONGEST_WAIT_FOR_DRAWING)
