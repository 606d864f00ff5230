"""The `watch` command: give hints while the user plays."""

from collections.abc import Iterable

from rich.live import Live
from rich.table import Table
from rich.text import Text

from bot.cli.board_view import advice_view
from bot.cli.console import messages, results
from bot.cli.options import (
    ChoiceOption,
    MinesOption,
    WaitOption,
)
from bot.cli.screen import real_desktop
from bot.coach.commentary import Comment, commentary
from bot.coach.situation import situations

NARROWEST_WORDS = 24
"""With less room than this beside the board, the words go above it."""


def watch(
    mines: MinesOption = None,
    wait: WaitOption = 60,
    choice: ChoiceOption = 1,
) -> None:
    """Give hints live while you play. It never clicks; Ctrl-C ends it.

    Example: minesweeper-bot watch --wait 120
    """
    with real_desktop(control=False) as desktop:
        messages.print("Watching the screen for a game. Press Ctrl-C to stop.")
        comments = commentary(situations(desktop, wait, choice), mines)
        if results.is_terminal and not results.is_dumb_terminal:
            _show_live(comments)
        else:
            _show_in_turn(comments)


def _show_live(comments: Iterable[Comment]) -> None:
    with Live(console=results, auto_refresh=False) as live:
        for comment in comments:
            live.update(_on_one_screen(*_parts(comment)), refresh=True)


def _show_in_turn(comments: Iterable[Comment]) -> None:
    for comment in comments:
        results.print(*_parts(comment), sep="\n\n", end="\n\n")


def _parts(comment: Comment) -> tuple[Text, Text]:
    board = advice_view(comment.advice) if comment.advice else Text()
    return board, Text("\n".join(comment.words))


def _on_one_screen(board: Text, words: Text) -> Table:
    """A live view cannot scroll, and Hard's board alone fills a small terminal."""
    layout = Table.grid(padding=(1, 3))
    width = max(map(len, board.plain.split("\n")))
    if results.width - width >= NARROWEST_WORDS:
        layout.add_column(width=width)
        layout.add_row(board, words)
    else:
        layout.add_row(words)
        layout.add_row(board)
    return layout
