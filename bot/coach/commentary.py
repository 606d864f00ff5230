"""Advice on a game in progress, and a look back when it is lost."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.board import Board, State
from bot.coach.advice import Advice, advise
from bot.coach.situation import Situation
from bot.coach.words import review_loss, words
from bot.errors import InputError


class Comment(NamedTuple):
    """Some words, and the position that they are about. There is none if it was impossible."""

    advice: Advice | None
    words: list[str]


def commentary(situations: Iterable[Situation], mines: int | None = None) -> Iterator[Comment]:
    """A comment for each situation."""
    in_play: Advice | None = None
    for situation in situations:
        if situation.state is State.LOST and in_play and _same_size(in_play.board, situation.board):
            before = _before_the_loss(in_play, situation.board)
            comment = Comment(before, review_loss(before))
        else:
            comment = _comment(situation, mines)
        in_play = None if situation.state.is_over else comment.advice
        yield comment


def _comment(situation: Situation, mines: int | None) -> Comment:
    try:
        advice = situation.advice(mines)
    except InputError as error:  # One misread picture must not end the watch.
        return Comment(None, [str(error)])
    return Comment(advice, [*situation.notes, *words(advice, brief=True)])


def _same_size(one: Board, other: Board) -> bool:
    return (one.columns, one.rows) == (other.columns, other.rows)


def _before_the_loss(in_play: Advice, lost: Board) -> Advice:
    """A quick player opens tiles that are never seen at rest, but the lost board shows them."""
    lines = [list(line) for line in in_play.board.lines]
    for (column, row), tile in lost.tiles():
        if tile.number is not None and in_play.board[column, row].number is None:
            lines[row][column] = tile.value
    with suppress(InputError):  # The explosions on a lost board can be misread as numbers.
        return advise(replace(in_play.board, lines=tuple(map("".join, lines))), in_play.total)
    return in_play
