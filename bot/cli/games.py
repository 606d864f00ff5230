"""What `play` and `demo` share: their options, and running games with listeners attached."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import typer

from bot.cli.console import messages
from bot.cli.progress import Progress, describe
from bot.player.events import Event, Listener, Result
from bot.player.moves import Guessing
from bot.player.ports import Desktop
from bot.player.session import Options, Session
from bot.recording.black_box import BlackBox
from bot.recording.gif import Gif
from bot.recording.recorder import recording_to
from bot.solver import Guess

_ENDING_SECONDS = 3.0
_NOT_ALL_WON = 1


def run_games(
    desktop: Desktop,
    options: Options,
    games: int,
    *,
    as_json: bool,
    record: Path | None,
    gif: Gif | None = None,
    extra_listeners: Sequence[Listener] = (),
) -> None:
    """Play, show it, and exit with status 1 unless every game is won."""
    with ExitStack() as cleanup:
        progress = cleanup.enter_context(Progress(as_json=as_json))
        listeners: list[Listener] = [progress, BlackBox(progress), *extra_listeners]
        if record:
            listeners.insert(0, cleanup.enter_context(recording_to(record, progress)))
        if gif:
            listeners.append(gif)
            cleanup.callback(gif.save)

        def tell_all(event: Event) -> None:
            for listener in listeners:
                listener(event)

        def ask(guess: Guess) -> bool:
            progress.clear()
            messages.print(f"Nothing is certain. The best guess is {describe(guess)}.")
            return options.guessing is Guessing.ASK and _confirm("Take it? [y/N] ")

        session = Session(desktop, options, tell_all, ask)
        for _ in range(games):
            if session.play_game().result is Result.STUCK:
                break  # The game is left as it is, for the user to finish.
        if gif:
            for frame in session.watch_ending(_ENDING_SECONDS):
                gif.add(frame)
    if any(game.result is not Result.WON for game in progress.games):
        raise typer.Exit(_NOT_ALL_WON)


def _confirm(question: str) -> bool:
    messages.print(question, end="")
    answer = sys.stdin.readline() if sys.stdin else ""
    return answer.strip().lower() in ("y", "yes")
