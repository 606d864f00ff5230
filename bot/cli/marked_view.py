"""The coach's marks in the terminal, with the letters and colours of the drawing."""

from collections.abc import Sequence

from rich.text import Text

from bot.board import Board, Tile
from bot.cli.board_view import board_view
from bot.coach.panels import Panel
from calibration.inks import TINTS

_NARROW_KEY = 2  # Entries on the key's first line, so that it leaves room for words beside it.


def marked_view(
    board: Board, panels: Sequence[Panel], *, narrow: bool = False, dug: str = "fatal"
) -> Text:
    """The first panel's letters and numbers, the tiles that any panel settles, and a key."""
    marks, flags = panels[0].marks, frozenset(board.find(Tile.FLAG))
    safe = marks.known_safe.union(*(panel.marks.safe for panel in panels))
    mines = marks.known_mines.union(*(panel.marks.mines for panel in panels))
    fatal, guess = (frozenset(filter(None, [tile])) for tile in (marks.fatal, marks.guess))
    kinds = [
        ("S", "safe", "bold black on bright_cyan", safe - flags),
        ("M", "mine", "bold black on bright_yellow", mines - flags - fatal),
        ("!", "wrong flag", "bold white on magenta", safe & flags),
        ("G", "best guess", "bold black on bright_white", guess - fatal),
        ("X", dug, "bold white on red", fatal),
    ]
    shown = {at: (board[at].value, _on(colour)) for at, colour, _ in marks.numbers}
    shown |= {at: (it.letter, _on(it.colour)) for it in marks.shadings for at in it.tiles}
    shown |= {tile: (mark, style) for mark, _, style, tiles in kinds for tile in tiles}
    if marks.asked:
        shown[marks.asked] = (
            shown.get(marks.asked, (board[marks.asked].value,))[0],
            "bold white on red",
        )
    key = [Text.assemble((mark, style), f" {name}") for mark, name, style, tiles in kinds if tiles]
    key_lines = [key[:_NARROW_KEY], key[_NARROW_KEY:]] if narrow else [key]
    view = board_view(board, shown, narrow=narrow)
    return Text("\n").join([view, *(Text("  ").join(line) for line in key_lines if line)])


def _on(colour: str) -> str:
    return f"bold black on {TINTS[colour]}"
