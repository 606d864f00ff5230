"""Answers "what about this tile?"."""

from dataclasses import dataclass, replace
from functools import cached_property

from bot.board import Position, Tile
from bot.coach.advice import Advice
from bot.coach.boards import check_on_board
from bot.coach.marks import Marks
from bot.coach.panels import Panel, proof_panels
from bot.coach.phrases import place, spelled_out
from bot.coach.step_json import steps_as_json
from bot.coach.steps import Pattern, Step, hardest
from bot.coach.words import assumptions, chance, proof_words
from bot.errors import InputError


@dataclass(frozen=True)
class Question:
    """Raises InputError unless the tile is a covered one of a game in play."""

    advice: Advice
    tile: Position

    def __post_init__(self) -> None:
        board = self.advice.board
        check_on_board(self.tile, board)
        if self.advice.state.is_over:
            raise InputError("This game is over. After a loss, `review --at` judges a tile.")
        if board[self.tile] not in (Tile.COVERED, Tile.FLAG):
            raise InputError(
                f"{place(self.tile)} shows {board[self.tile].value!r}. "
                "Give a covered tile as --at COLUMN,ROW, counted from 0 at the top left."
            )

    @cached_property
    def proof(self) -> tuple[Step, ...]:
        return self.advice.proof_of(self.tile)

    @property
    def answer(self) -> str:
        if not self.proof:
            return "open question"
        return "safe" if self.tile in self.proof[-1].safe else "mine"

    def words(self) -> list[str]:
        with_total = hardest(self.proof) in (None, Pattern.MINE_COUNT)
        return [
            self._headline(spelled_out(self.tile)),
            *proof_words(self.proof, self.advice.board),
            *assumptions(self.advice, with_total=with_total),
        ]

    def panels(self) -> list[Panel]:
        (text, marks), *rest = proof_panels(self.proof, self.advice.board) or [Panel("", Marks())]
        first = Panel(text, replace(marks, asked=self.tile))
        return [first.after(self._headline("The tile in the red frame")), *rest]

    def as_json(self) -> dict[str, object]:
        return {
            "tile": self.tile,
            "answer": self.answer,
            "probability": self.advice.risk(self.tile),
            "steps": steps_as_json(self.proof, self.advice.board),
        }

    def _headline(self, name: str) -> str:
        advice, tile = self.advice, self.tile
        if self.answer == "mine":
            return f"{name} is a mine."
        if self.answer == "safe":
            return f"{name} is safe.{' Its flag is wrong.' * (tile in advice.flags)}"
        said = f"{name} is an open question: its chance of being a mine is {chance(advice, tile)}."
        if any(tile in tiles for tiles in advice.fifty_fifties):
            return f"{said} It is a true 50/50: no number will ever settle it."
        return said + " There is no need to risk it: another tile is safe." * bool(
            advice.first_move
        )
