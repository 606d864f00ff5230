"""Boards that no layout of mines fits."""

from collections.abc import Iterable

from bot.board import Position
from bot.errors import InputError


class ImpossibleBoardError(InputError):
    """No layout of mines fits. `numbers` are those that clash; none if the mine total does."""

    def __init__(self, numbers: Iterable[Position] = ()) -> None:
        self.numbers = tuple(sorted(set(numbers)))
        super().__init__(self.numbers)

    def __str__(self) -> str:
        if not self.numbers:
            return "The mine total does not fit this board. Check the total and the numbers."
        places = ", ".join(f"[{column}, {row}]" for column, row in self.numbers)
        if len(self.numbers) == 1:
            return f"No layout of mines fits the number at {places}. Check it and its neighbours."
        return f"The numbers at {places} clash: no layout of mines fits them all. Check them."
