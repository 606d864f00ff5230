"""Prints one hint or one review, and saves its picture."""

from dataclasses import replace

from rich.text import Text

from bot.board import Position
from bot.cli.board_view import advice_view
from bot.cli.console import messages, print_json, results
from bot.coach.marks import marks_for
from bot.coach.picture import illustrate
from bot.coach.reveal import Reveal
from bot.coach.review import review_loss
from bot.coach.review_words import review_words
from bot.coach.situation import Situation
from bot.coach.words import words
from calibration.files import OutputFile
from calibration.pixels import to_png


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
