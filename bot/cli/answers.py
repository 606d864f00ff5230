"""Prints one hint or one review with its marked board, and saves its picture."""

from dataclasses import replace

from rich.text import Text

from bot.board import Position
from bot.cli.board_view import board_view
from bot.cli.console import messages, print_json, results
from bot.coach.advice import Advice
from bot.coach.marks import Marks, marks_for
from bot.coach.picture import illustrate
from bot.coach.reveal import Reveal
from bot.coach.review import review_loss
from bot.coach.review_words import review_words
from bot.coach.situation import Situation
from bot.coach.words import words
from calibration.files import OutputFile
from calibration.pixels import to_png

_NARROW_KEY = 2  # Entries on the key's first line, so that it leaves room for words beside it.


def show_hint(
    situation: Situation,
    mines: int | None,
    reveal: Reveal,
    png: OutputFile | None,
    *,
    as_json: bool,
) -> None:
    _print_notes(situation)
    advice = situation.advice(mines)
    marks = marks_for(advice, reveal)
    if png:
        png.write(to_png(illustrate(advice, marks, *situation.background())))
    if as_json:
        print_json(advice.as_json())
    else:
        print_answer(words(advice, reveal), advice_view(advice, marks))


def show_review(
    lost: Situation,
    mines: int | None,
    at: Position | None,
    png: OutputFile | None,
    *,
    as_json: bool,
) -> None:
    _print_notes(lost)
    review = review_loss(lost, mines, at)
    if png:
        background = replace(lost, board=review.before.board).background()
        png.write(to_png(illustrate(review.before, review.marks, *background)))
    if as_json:
        print_json(review.as_json())
    else:
        print_answer(review_words(review), advice_view(review.before, review.marks))


def advice_view(advice: Advice, marks: Marks, *, narrow: bool = False) -> Text:
    """The board with the coach's marks, the move's numbers stressed, and a key."""
    flags, fatal = advice.flags, frozenset(filter(None, [marks.fatal]))
    kinds = [
        ("S", "safe", "bold black on bright_cyan", marks.safe - flags),
        ("M", "mine", "bold black on bright_yellow", marks.mines - flags - fatal),
        ("!", "wrong flag", "bold white on magenta", marks.safe & flags),
        ("G", "best guess", "bold black on bright_white", set(filter(None, [marks.guess])) - fatal),
        ("X", "fatal", "bold white on red", fatal),
    ]
    shown = {tile: (mark, style) for mark, _, style, tiles in kinds for tile in tiles}
    key = [Text.assemble((mark, style), f" {name}") for mark, name, style, tiles in kinds if tiles]
    key_lines = [key[:_NARROW_KEY], key[_NARROW_KEY:]] if narrow else [key]
    board = board_view(advice.board, shown, marks.numbers, narrow=narrow)
    return Text("\n").join([board, *(Text("  ").join(line) for line in key_lines if line)])


def _print_notes(situation: Situation) -> None:
    for note in situation.notes:
        messages.print(note)


def print_answer(said: list[str], board: Text) -> None:
    """The answer, the board, and then the reasons."""
    answer, *rest = said
    # A terminal gets lines broken between words, and a pipe gets whole sentences.
    results.print(Text(answer, "bold"), end="\n\n", soft_wrap=not results.is_terminal)
    results.print(board)
    if rest:
        results.print("\n".join(["", *rest]), soft_wrap=not results.is_terminal)
