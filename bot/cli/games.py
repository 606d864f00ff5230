"""What `play` and `demo` share: running games with listeners attached."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from bot.cli.console import messages
from bot.cli.play_display import PlayDisplay, describe
from bot.desktop.ports import Desktop
from bot.errors import InputError
from bot.player.events import Event, Listener, Result
from bot.player.moves import Flagging, Guessing
from bot.player.session import Options, Session
from bot.player.strategy_loop import ChooseTiles
from bot.recording.black_box import BlackBox
from bot.solver import Guess

# What only some options need is imported where they are given, so that plain play starts sooner.
if TYPE_CHECKING:
    from bot.recording.clip import Clip

_ENDING_SECONDS = 3.0
_BEST_ENDING_SECONDS = 2.0  # Shorter, since the next game waits for it.
_LOST_OR_STUCK, _WENT_AWAY = 1, 3


def clip_for(gif: Path | None, mp4: Path | None, *, best: bool) -> "Clip | None":
    if gif or mp4:
        from bot.recording.clip import Clip

        return Clip(gif, mp4=mp4, best=best)
    if best:
        raise InputError("--best chooses the game for a clip. Add --gif FILE or --mp4 FILE.")
    return None


def strategy_for(name: str | None, flags: Flagging, record: Path | None) -> ChooseTiles | None:
    if name is None:
        return None
    if record or flags not in (Flagging.AUTO, Flagging.NONE):
        raise InputError(
            "A strategy only digs, and `replay` could not decide as it did. "
            "Leave out --flags and --record."
        )
    from bot.cli.named_strategy import NamedStrategy
    from bot.practice.rules.strategy import ask

    return partial(ask, NamedStrategy(name))


def run_games(
    desktop: Desktop,
    options: Options,
    games: int,
    *,
    as_json: bool,
    record: Path | None,
    clip: "Clip | None" = None,
    extra_listeners: Sequence[Listener] = (),
) -> None:
    """Play, show it, and fail unless every game is won."""
    with ExitStack() as cleanup:
        display = cleanup.enter_context(PlayDisplay(as_json=as_json))
        listeners: list[Listener] = [display, BlackBox(display), *extra_listeners]
        if record:
            from bot.recording.recorder import recording_to

            listeners.insert(0, cleanup.enter_context(recording_to(record, display)))
        if clip:
            listeners.append(clip)
            cleanup.callback(lambda: messages.print(clip.save()))

        def tell_all(event: Event) -> None:
            for listener in listeners:
                listener(event)

        def ask(guess: Guess) -> bool:
            display.clear()
            messages.print(f"Nothing is certain. The best guess is {describe(guess)}.")
            return options.guessing is Guessing.ASK and _confirm("Take it? [y/N] ")

        def film_a_best_ending() -> None:
            if clip and clip.has_new_best:
                session.watch_ending(_BEST_ENDING_SECONDS)

        session = Session(desktop, options, tell_all, ask)
        session.play(games, after_each=film_a_best_ending)
        if clip and not clip.only_best:
            desktop.release_pointer()
            session.watch_ending(_ENDING_SECONDS)
    results = {game.result for game in display.games}
    if results & {Result.LOST, Result.ENDED, Result.STUCK}:
        raise typer.Exit(_LOST_OR_STUCK)
    if Result.INTERRUPTED in results:
        raise typer.Exit(_WENT_AWAY)


def _confirm(question: str) -> bool:
    messages.print(question, end="")
    answer = sys.stdin.readline() if sys.stdin else ""
    return answer.strip().lower() in ("y", "yes")
