"""Counts the guesses of one game that were not needed."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.board import Board, Position, Tile
from bot.coach.advice import Advice, advise
from bot.coach.boards import numbers_of, with_tiles
from bot.coach.judgement import Judgement
from bot.coach.phrases import counted, listed
from bot.coach.steps import Pattern
from bot.errors import InputError
from bot.solver import Solver


@dataclass
class Tally:
    missed: Counter[Pattern] = field(default_factory=Counter)
    """For each needless guess, the pattern that would have spared it."""

    def add_moves(self, before: Advice, after: Board) -> None:
        """Take in the clicks that led from one position to the next."""
        with suppress(InputError):  # A misread position proves nothing about the player.
            if guessed := _unproved(before, after):
                board = with_tiles(after, dict.fromkeys(guessed, Tile.COVERED))
                position = advise(replace(board, total=before.analysis.total))
                missed = [Judgement(position, tile).missed for tile in guessed]
                if all(missed):  # Else the kindest order begins with a true 50/50.
                    self.missed.update(filter(None, missed[:1]))

    def with_move(self, move: Judgement) -> "Tally":
        return Tally(self.missed + Counter(filter(None, [move.missed])))

    def words(self) -> str:
        if not self.missed:
            return "No needless guess was seen in this game."
        patterns = [
            f"{pattern.value}{f' ({count} times)' if count > 1 else ''}"
            for pattern, count in self.missed.most_common()
        ]
        guesses = counted(self.missed.total(), "needless guess")
        return f"This game had {guesses}. You missed: {listed(patterns)}."

    def as_json(self) -> dict[str, object]:
        missed = {pattern.value: count for pattern, count in self.missed.items()}
        return {"needless_guesses": self.missed.total(), "patterns_missed": missed}


def _unproved(before: Advice, after: Board) -> list[Position]:
    """The tiles that were opened after logic had ended.

    A quick player makes several moves between two rests, in an order that is not seen. So the
    kindest order is assumed: every proved tile first.
    """
    board, old = before.board, numbers_of(before.board)
    new = {at: number for at, number in numbers_of(after).items() if at not in old}
    if new.keys() <= before.analysis.safe:
        return []
    solver = Solver(board.columns, board.rows, before.analysis.total)
    proved = old
    while proved:
        for at, number in proved.items():
            solver.learn(at, number)
        while solver.deduce():
            pass
        proved = {at: new.pop(at) for at in new.keys() & solver.safe}
    return list(new)
