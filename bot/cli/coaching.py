"""What the coach's commands share: a session on the real screen, and how its comments are shown."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from rich.console import Console
from rich.live import Live
from rich.text import Text

from bot.cli.answers import print_answer
from bot.cli.console import messages, print_json, results
from bot.cli.keys import Typed, typed_keys
from bot.cli.marked_view import marked_view
from bot.cli.one_screen import on_one_screen
from bot.cli.screen import real_desktop
from bot.coach.commentary import Comment
from bot.coach.following import Sighting
from bot.coach.reveal import Reveal
from bot.coach.session import MORE, CoachSession
from bot.errors import InputError
from bot.overlay.overlay import open_overlay

SEARCH_SECONDS = 3
"""How long `hint` and `review` look for a board."""

_MORE_KEYS = frozenset(" \r\n")

_Looks = Iterator[Sighting | None]
Listener = Callable[[Comment], None]


@contextmanager
def coach_session(
    reveal: Reveal, mines: int | None = None, *, overlay: bool = False, point: bool = False
) -> Iterator[CoachSession]:
    """Without `point`, the desktop is opened in a way that cannot send any event."""
    with ExitStack() as cleanup:
        desktop = cleanup.enter_context(real_desktop(control=point))
        display = cleanup.enter_context(open_overlay(desktop)) if overlay else None
        yield CoachSession(desktop, reveal, mines=mines, display=display, point=point)


def show_session(
    session: CoachSession,
    *,
    wait: float,
    choice: int = 1,
    as_json: bool,
    listeners: Sequence[Listener] = (),
) -> None:
    """Show every comment, until the user stops it or the board has gone."""
    with typed_keys() as typed:
        keys = "Space here for more, or Ctrl-C to stop" if typed else "Ctrl-C to stop"
        messages.print(f"Watching the screen for a game. Press {keys}.", soft_wrap=False)
        looks = _with_keys(session.looks(wait=wait, choice=choice), session, typed)
        looks = _with_listeners(looks, session, listeners)
        if _is_live(as_json=as_json):
            _show_live(looks, session, has_keys=typed is not None)
        else:
            _show_in_turn(looks, session, as_json=as_json)


def notes_console(*, as_json: bool) -> Console:
    """A live view draws over whatever does not go through its own console."""
    return results if _is_live(as_json=as_json) else messages


def _is_live(*, as_json: bool) -> bool:
    return not as_json and results.is_terminal and not results.is_dumb_terminal


def _with_listeners(looks: _Looks, session: CoachSession, listeners: Sequence[Listener]) -> _Looks:
    """They hear of a comment before it is printed, so that what the user has read is kept."""
    last = None
    for sighting in looks:
        if isinstance(session.comment, Comment) and session.comment is not last:
            last = session.comment
            for listener in listeners:
                listener(last)
        yield sighting


def _with_keys(looks: _Looks, session: CoachSession, typed: Typed | None) -> _Looks:
    for sighting in looks:
        yield sighting
        for key in typed() if typed else "":
            session.ask(MORE if key in _MORE_KEYS else key)


def _show_in_turn(looks: _Looks, session: CoachSession, *, as_json: bool) -> None:
    comment, reveal = session.comment, session.reveal
    for _ in looks:
        is_news = session.comment is not comment or (session.reveal is not reveal and not as_json)
        comment, reveal = session.comment, session.reveal
        if not (is_news and comment):
            continue
        if not isinstance(comment, Comment):
            (messages if as_json else results).print(f"{comment}\n")
        elif as_json:
            print_json(comment.as_json())
        elif said := comment.words(reveal):
            print_answer(said, marked_view(comment.position.board, comment.panels(reveal)))
            results.print()


def _show_live(looks: _Looks, session: CoachSession, *, has_keys: bool) -> None:
    comment, view = session.comment, None
    with Live(console=results, auto_refresh=False) as live:
        for sighting in looks:
            if isinstance(comment, Comment) and comment.tally and session.comment is not comment:
                # A quick restart must not wipe the last game's review away.
                results.print("\n".join(comment.words(session.reveal)), soft_wrap=False)
            comment, last_view = session.comment, view
            view = comment, session.reveal, sighting is None, results.size
            if comment and view != last_view:
                notes = ["The board is out of view."] if sighting is None else []
                live.update(_live_view(comment, session.reveal, notes, has_keys), refresh=True)


def _live_view(
    comment: Comment | InputError, reveal: Reveal, notes: list[str], has_keys: bool
) -> Text:
    if isinstance(comment, InputError):
        return on_one_screen(results, (), Text(str(comment)))
    if not (said := comment.words(reveal)):
        return Text("Space gives a hint." * has_keys, "dim")
    words = [*(Text(note, "dim") for note in notes), Text(said[0], "bold"), *map(Text, said[1:])]
    if has_keys and comment.review and comment.review.candidates:
        words.insert(1, Text("Or type its letter here.", "bold"))
    elif has_keys and reveal is not Reveal.ALL and not comment.advice.state.is_over:
        words.append(Text("Space tells more.", "dim"))
    board, panels = comment.position.board, comment.panels(reveal)
    boards = [marked_view(board, panels, narrow=narrow) for narrow in (False, True)]
    return on_one_screen(results, boards, Text("\n").join(words))
