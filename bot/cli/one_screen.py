"""Fits a board and its words into the terminal, since a live view cannot scroll."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

_GAP = 2
_NARROWEST_WORDS = 22
_FEWEST_LINES_OF_WORDS = 4
_CUT = Text("(Enlarge for more.)", "dim")


def on_one_screen(console: Console, boards: Sequence[Text], words: Text) -> Text:
    """Takes the first of the board's forms that leaves room for all the words, or else for most."""
    width, height = console.size
    layouts = []
    for board in boards:
        lines = list(board.split("\n"))
        board_width = max(map(len, lines))
        if board_width <= width and len(lines) <= height:
            room_beside, room_below = width - board_width - _GAP, height - len(lines)
            if room_beside >= _NARROWEST_WORDS:
                said, lost = _wrapped(console, words, room_beside, height)
                layouts.append((lost, _side_by_side(lines, board_width + _GAP, said)))
            if room_below >= _FEWEST_LINES_OF_WORDS:
                said, lost = _wrapped(console, words, width, room_below)
                layouts.append((lost, said + lines))
    if layouts:
        return Text("\n", no_wrap=True).join(min(layouts, key=lambda layout: layout[0])[1])
    notice = Text("The board does not fit this terminal. Enlarge it, or use --overlay.\n", "dim")
    said, _ = _wrapped(console, notice + words if boards else words, width, height)
    return Text("\n", no_wrap=True).join(said)


def _wrapped(console: Console, words: Text, width: int, height: int) -> tuple[list[Text], int]:
    """The lines that fit, and how many characters do not."""
    lines = list(words.wrap(console, width))
    if len(lines) <= height:
        return lines, 0
    return [*lines[: height - 1], _CUT], sum(map(len, lines[height - 1 :]))


def _side_by_side(left: list[Text], width: int, right: list[Text]) -> list[Text]:
    return [
        Text.assemble(one, " " * (width - len(one)), other)
        for one, other in zip_longest(left, right, fillvalue=Text())
    ]
