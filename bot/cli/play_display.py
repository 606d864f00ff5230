"""Shows play as it goes: a live board in a terminal, plain lines in a pipe, or JSON."""

import math
import time
from collections import Counter

from rich.console import Group
from rich.live import Live
from rich.text import Text

from bot.cli.board_view import board_view
from bot.cli.console import messages, print_json, results
from bot.coach.phrases import counted
from bot.player.events import Event, Finished, LoopBegan, Stepped
from bot.player.retries import place
from bot.solver import Guess
from bot.tracking.notices import Noted, Searching

_SECONDS_A_REDRAW = 0.25
_MOST_TIME_DRAWING = 1 / 30  # As a share of all the time, however large the board.


class PlayDisplay:
    """A listener, to be used in a `with` block."""

    def __init__(self, *, as_json: bool) -> None:
        self.games: list[Finished] = []
        self._as_json = as_json
        self._live = Live(
            console=messages, auto_refresh=False, transient=True, redirect_stdout=False
        )
        self._redraw_at = self._draw_seconds = 0.0
        self._countdown: tuple[int, str] | None = None
        self._said: set[str] = set()
        self._last_step: Stepped | None = None
        self._started: float | None = None
        self._guesses = 0

    def __enter__(self) -> "PlayDisplay":
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()
        if len(self.games) > 1:
            (messages if self._as_json else results).print(_summary(self.games))

    def __call__(self, event: Event) -> None:
        match event:
            case Stepped():
                self._step(event)
            case Searching(seconds_left, reason):
                self._count_down(math.ceil(seconds_left), reason)
            case LoopBegan():
                self._countdown = None
            case Noted(text) if text not in self._said:
                self._said.add(text)
                messages.print(text)
            case Finished():
                self._finish(event)

    def clear(self) -> None:
        """Take the live view off the terminal, until there is more to show."""
        if self._live.is_started:
            self._live.update("")
            self._live.stop()

    def _step(self, step: Stepped) -> None:
        decision, self._last_step = step.decision, step
        if self._started is None and any(action.button for action in decision.actions):
            self._started = step.frame.time
        if decision.guess and not decision.outcome:
            self._guesses += 1
            messages.print(f"Nothing is certain. Guessing {describe(decision.guess)}.")
        if self._started is not None and self._may_redraw(busy=bool(decision.actions)):
            status = f"{step.frame.time - self._started:.1f} s, {counted(self._guesses, 'guess')}"
            self._show(Group(board_view(step.known()), Text(status)))

    def _may_redraw(self, *, busy: bool) -> bool:
        """Drawing takes milliseconds, so it waits a while for a moment with nothing to click."""
        due = self._redraw_at + (_SECONDS_A_REDRAW if busy else 0)
        return messages.is_terminal and time.monotonic() >= due

    def _count_down(self, seconds: int, reason: str) -> None:
        if self._countdown == (seconds, reason):
            return
        is_news = self._countdown is None or self._countdown[1] != reason
        self._countdown = seconds, reason
        if messages.is_terminal:
            self._show(Group(Text(reason), Text(f"Waiting for the board: {seconds} s", "bold")))
        elif is_news or seconds % 5 == 0:
            messages.print(
                f"Waiting for the board: {seconds} s. {reason if is_news else ''}".strip()
            )

    def _show(self, view: Group) -> None:
        began = time.monotonic()
        self._live.start()
        self._live.update(view, refresh=True)
        # One slow drawing, such as the first, says little about the next.
        last, self._draw_seconds = self._draw_seconds, time.monotonic() - began
        wait = min(last, self._draw_seconds) / _MOST_TIME_DRAWING
        self._redraw_at = time.monotonic() + max(_SECONDS_A_REDRAW, wait)

    def _finish(self, game: Finished) -> None:
        self.clear()
        self.games.append(game)
        if self._as_json:
            size = {"columns": game.columns, "rows": game.rows}
            effort = {"clicks": game.clicks, "guesses": game.guesses}
            print_json(
                {"result": game.result.value, **size, "seconds": round(game.seconds, 3), **effort}
            )
        else:
            if results.is_terminal and self._last_step and len(self.games) == 1:
                results.print(board_view(self._last_step.known()))
            results.print(
                f"Game {len(self.games)}: {game.result.value}, {game.columns} x {game.rows}, "
                f"{game.seconds:.2f} s, {counted(game.clicks, 'click')}, "
                f"{counted(game.guesses, 'guess')}"
            )
        self._started, self._guesses, self._said = None, 0, set()


def describe(guess: Guess) -> str:
    risk = f"{guess.risk:.0%}" if guess.exact else f"about {guess.risk:.0%}"
    return f"{place(guess.position)} ({risk} risk)"


def _summary(games: list[Finished]) -> str:
    import statistics  # One game needs no summary, and starts sooner without it.

    outcomes = Counter(game.result.value for game in games)
    others = "".join(f", {count} {name}" for name, count in outcomes.items() if name != "won")
    times = [game.seconds for game in games if game.result.value == "won"]
    speed = (
        f" Median win {statistics.median(times):.2f} s, best {min(times):.2f} s." if times else ""
    )
    return f"Won {outcomes['won']} of {len(games)}{others}.{speed}"
