"""What `play` and `demo` share: running games with listeners attached."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import typer

from bot.cli.console import messages
from bot.cli.progress import Progress, describe
from bot.desktop.ports import Desktop
from bot.player.events import Event, Listener, Result
from bot.player.moves import Guessing
from bot.player.session import Options, Session
from bot.recording.black_box import BlackBox
from bot.recording.clip import Clip
from bot.recording.recorder import recording_to
from bot.solver import Guess

_ENDING_SECONDS = 3.0
_LOST_OR_STUCK, _WENT_AWAY = 1, 3


def run_games(
    desktop: Desktop,
    options: Options,
    games: int,
    *,
    as_json: bool,
    record: Path | None,
    gif: Clip | None = None,
    extra_listeners: Sequence[Listener] = (),
) -> None:
    """Play, show it, and fail unless every game is won."""
    with ExitStack() as cleanup:
        progress = cleanup.enter_context(Progress(as_json=as_json))
        listeners: list[Listener] = [progress, BlackBox(progress), *extra_listeners]
        if record:
            listeners.insert(0, cleanup.enter_context(recording_to(record, progress)))
        if gif:
            listeners.append(gif)
            cleanup.callback(lambda: messages.print(gif.save()))

        def tell_all(event: Event) -> None:
            for listener in listeners:
                listener(event)

        def ask(guess: Guess) -> bool:
            progress.clear()
            messages.print(f"Nothing is certain. The best guess is {describe(guess)}.")
            return options.guessing is Guessing.ASK and _confirm("Take it? [y/N] ")

        session = Session(desktop, options, tell_all, ask)
        session.play(games)
        if gif:
            desktop.release_pointer()
            session.watch_ending(_ENDING_SECONDS)
    results = {game.result for game in progress.games}
    if results & {Result.LOST, Result.STUCK}:
        raise typer.Exit(_LOST_OR_STUCK)
    if Result.INTERRUPTED in results:
        raise typer.Exit(_WENT_AWAY)


def _confirm(question: str) -> bool:
    messages.print(question, end="")
    answer = sys.stdin.readline() if sys.stdin else ""
    return answer.strip().lower() in ("y", "yes")
