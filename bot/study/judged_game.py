"""A whole game, with a verdict on each of its moves."""

from collections import Counter
from dataclasses import dataclass

from bot.board import Board, State
from bot.coach.commentary import Comment
from bot.coach.judgement import Judgement, Verdict
from bot.coach.phrases import counted, listed
from bot.coach.review import Review

_WORTH_A_LOOK = 3
_ERRORS = Verdict.MISTAKE, Verdict.NEEDLESS_GUESS, Verdict.POOR_GUESS
_NOUNS = {Verdict.SAFE: "safe move", Verdict.UNKNOWN: "unjudged move"}


@dataclass(frozen=True)
class JudgedGame:
    state: State
    board: Board
    """Any one of its positions."""
    moves: tuple[Judgement, ...]
    """The one that lost the game is a `Review`."""

    @classmethod
    def of(cls, comment: Comment) -> "JudgedGame":
        return cls(comment.advice.state, comment.position.board, comment.moves)

    @property
    def result(self) -> str:
        return self.state.value if self.state.is_over else "unfinished"

    @property
    def errors(self) -> list[Judgement]:
        return [move for move in self.moves if move.verdict in _ERRORS or move.missed]

    def worth_a_look(self) -> dict[int, Review]:
        """The fatal move and the riskiest errors, in order, by their numbers from 1."""

        def weight(number: int) -> tuple[bool, float, int]:
            move = self.moves[number - 1]
            risk = move.before.risk(move.tile) if move.tile else 0
            return isinstance(move, Review), risk, number

        notable = {
            number: move if isinstance(move, Review) else Review(move.before, move.tile)
            for number, move in enumerate(self.moves, 1)
            if isinstance(move, Review) or move.verdict in _ERRORS
        }
        chosen = sorted(notable, key=weight, reverse=True)[:_WORTH_A_LOOK]
        return {number: notable[number] for number in sorted(chosen)}

    def summary(self) -> str:
        """As in "31 safe moves, 1 good guess and 1 mistake"."""
        counts = Counter(move.verdict for move in self.moves)
        return listed(
            [counted(counts[it], _NOUNS.get(it, it.value)) for it in Verdict if counts[it]]
        )

    def as_json(self) -> dict[str, object]:
        moves = [{"tile": move.tile, "verdict": move.verdict.value} for move in self.moves]
        size = {"columns": self.board.columns, "rows": self.board.rows}
        return {"result": self.result, **size, "moves": moves}
