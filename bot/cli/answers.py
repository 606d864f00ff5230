"""Prints one hint or one review with its marked board, and saves its picture."""

import sys
from contextlib import suppress
from dataclasses import replace

from rich.text import Text

from bot.board import Position
from bot.cli.console import messages, print_json, results
from bot.cli.marked_view import marked_view
from bot.coach.panels import Panel, hint_panels
from bot.coach.picture import illustrate
from bot.coach.question import Question
from bot.coach.reveal import Reveal
from bot.coach.review import Review, review_loss
from bot.coach.review_words import review_panels, review_words
from bot.coach.situation import Situation
from bot.coach.words import words
from calibration.files import OutputFile
from calibration.pixels import to_png


def show_hint(
    situation: Situation,
    mines: int | None,
    reveal: Reveal,
    at: Position | None,
    png: OutputFile | None,
    *,
    as_json: bool,
) -> None:
    _print_notes(situation)
    advice = situation.advice(mines)
    question = Question(advice, at) if at else None
    panels = question.panels() if question else hint_panels(advice, reveal)
    _save(png, panels, situation)
    if as_json:
        print_json(advice.as_json() | ({"at": question.as_json()} if question else {}))
    else:
        said = question.words() if question else words(advice, reveal)
        print_answer(said, marked_view(advice.board, panels))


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
    if (
        review.candidates
        and not as_json
        and results.is_terminal
        and sys.stdin
        and sys.stdin.isatty()
    ):
        review = _picked_by_the_user(review)
    panels, board = review_panels(review), review.before.board
    _save(png, panels, replace(lost, board=board))
    if as_json:
        print_json(review.as_json())
    else:
        print_answer(review_words(review), marked_view(board, panels))


def print_answer(said: list[str], board: Text) -> None:
    """The answer, the board, and then the reasons."""
    answer, *rest = said
    # A terminal gets lines broken between words, and a pipe gets whole sentences.
    results.print(Text(answer, "bold"), end="\n\n", soft_wrap=not results.is_terminal)
    results.print(board)
    if rest:
        results.print("\n".join(["", *rest]), soft_wrap=not results.is_terminal)


def _picked_by_the_user(review: Review) -> Review:
    results.print(marked_view(review.before.board, review_panels(review)))
    with suppress(EOFError):
        while letter := results.input(
            "Which mine did you dig? Its letter, or just Enter: "
        ).strip():
            if picked := review.picked(letter):
                return picked
    return review


def _save(png: OutputFile | None, panels: list[Panel], situation: Situation) -> None:
    if png:
        png.write(to_png(illustrate(panels, situation.board, *situation.background())))


def _print_notes(situation: Situation) -> None:
    for note in situation.notes:
        messages.print(note)
