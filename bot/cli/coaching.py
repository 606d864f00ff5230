"""What the coach's commands share: a session on the real screen, and how its comments are shown."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from rich.live import Live
from rich.text import Text

from bot.cli.answers import print_answer
from bot.cli.board_view import advice_view
from bot.cli.console import messages, print_json, results
from bot.cli.keys import typed_keys
from bot.cli.one_screen import on_one_screen
from bot.cli.screen import real_desktop
from bot.coach.commentary import Comment
from bot.coach.reveal import Reveal
from bot.coach.session import CoachSession
from bot.overlay.overlay import open_overlay

SEARCH_SECONDS = 3
"""How long `hint` and `review` look for a board."""

_OVERLAY_KEY = (
    "On the game, blue corners mark a safe tile, red bars a mine, and yellow corners the best "
    "guess. The underlined numbers are the reason."
)
_MORE_KEYS = frozenset(" \r\n")


@contextmanager
def coach_session(
    reveal: Reveal, mines: int | None = None, *, overlay: bool = False, point: bool = False
) -> Iterator[CoachSession]:
    """Without `point`, the desktop is opened in a way that cannot send any event."""
    with ExitStack() as cleanup:
        desktop = cleanup.enter_context(real_desktop(control=point))
        marks = cleanup.enter_context(open_overlay(desktop)) if overlay else None
        if overlay:
            messages.print(_OVERLAY_KEY)
        yield CoachSession(desktop, reveal, mines=mines, overlay=marks, point=point)


def show_session(session: CoachSession, *, wait: float, choice: int = 1, as_json: bool) -> None:
    """Show every comment, until the user stops it or the board has gone."""
    is_live = results.is_terminal and not results.is_dumb_terminal and not as_json
    with ExitStack() as cleanup:
        typed = cleanup.enter_context(typed_keys())
        keys = "Space here for more, or Ctrl-C to stop" if typed else "Ctrl-C to stop"
        messages.print(f"Watching the screen for a game. Press {keys}.")
        live = cleanup.enter_context(Live(console=results, auto_refresh=False)) if is_live else None
        comment, view = None, None
        for _ in session.looks(wait=wait, choice=choice):
            before, comment = comment, session.comment
            last_view, view = view, (session.reveal, results.size if live else None)
            if comment is not before or (view != last_view and not as_json):
                if not live:
                    _print_comment(session, as_json=as_json)
                else:
                    if comment is not before and isinstance(before, Comment) and before.tally:
                        # A quick restart must not wipe the last game's review away.
                        results.print("\n".join(before.words(session.reveal)), soft_wrap=False)
                    live.update(_live_view(session, has_keys=typed is not None), refresh=True)
            for key in typed() if typed else "":
                if key in _MORE_KEYS:
                    session.reveal_more()


def _print_comment(session: CoachSession, *, as_json: bool) -> None:
    comment, reveal = session.comment, session.reveal
    if not isinstance(comment, Comment):
        (messages if as_json else results).print(f"{comment}\n")
    elif as_json:
        print_json(comment.as_json())
    else:
        print_answer(comment.words(reveal), advice_view(comment.position, comment.marks(reveal)))
        results.print()


def _live_view(session: CoachSession, *, has_keys: bool) -> Text:
    comment, reveal = session.comment, session.reveal
    if not isinstance(comment, Comment):
        return on_one_screen(results, (), Text(str(comment)))
    answer, *rest = comment.words(reveal)
    words = [Text(answer, "bold"), *map(Text, rest)]
    if has_keys and reveal is not Reveal.ALL and not comment.advice.state.is_over:
        words.append(Text("Space tells more.", "dim"))
    marks = comment.marks(reveal)
    boards = [advice_view(comment.position, marks, narrow=narrow) for narrow in (False, True)]
    return on_one_screen(results, boards, Text("\n").join(words))
