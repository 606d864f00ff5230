"""Boards that no layout of mines fits, and the few numbers that show it."""

from collections.abc import Collection, Iterable, Mapping
from itertools import islice

from bot.board import Position
from bot.errors import InputError
from bot.solver.counting import count
from bot.solver.links import linked_clues, touching_once
from bot.solver.rules import Clue

CHECK_BUDGET = 20_000
"""The most work to spend on whether one set of clues clashes."""

MOST_CHECKS = 120
"""The most sets of clues to try while narrowing a clash down."""

WIDENING_STEPS = (8, 24, 72)
"""How many more nearby clues to take in, each time that those so far do not clash."""

MOST_NAMED = 12


class ImpossibleBoardError(InputError):
    """No layout of mines fits. `numbers` are those that clash; none if the mine total does."""

    def __init__(self, numbers: Iterable[Position] = ()) -> None:
        self.numbers = tuple(sorted(set(numbers)))
        super().__init__(self.numbers)

    def __str__(self) -> str:
        if not self.numbers:
            return "The mine total does not fit this board. Check the total and the numbers."
        places = ", ".join(str(list(position)) for position in self.numbers[:MOST_NAMED])
        if len(self.numbers) == 1:
            return f"No layout of mines fits the number at {places}. Check it and its neighbours."
        if len(self.numbers) > MOST_NAMED:
            places += f" and {len(self.numbers) - MOST_NAMED} more"
        return f"The numbers at {places} clash: no layout of mines fits them all. Check them."


def find_clash(suspects: Collection[Position], shown: Mapping[Position, Clue]) -> list[Position]:
    """Trace a contradiction at the suspects back to numbers that clash just as they are shown.

    The suspects alone may not clash, because other numbers settled some of their tiles.
    """
    linked = linked_clues([shown[position] for position in suspects], touching_once(shown.values()))
    nearby: list[Clue] = []
    for more in (len(suspects), *WIDENING_STEPS):
        nearby += islice(linked, more)
        if _clash(nearby):
            return narrow(nearby)
    return list(suspects)


def narrow(clues: list[Clue]) -> list[Position]:
    """From clues that clash, drop those that it does not need: many at a time, then fewer."""
    checks, stride = 0, len(clues)
    while stride := stride // 2:
        for start in reversed(range(0, len(clues), stride)):
            checks += 1
            fewer = clues[:start] + clues[start + stride :]
            if checks <= MOST_CHECKS and _clash(fewer):
                clues = fewer
    return [clue.position for clue in clues]


def _clash(clues: list[Clue]) -> bool:
    if any(not 0 <= clue.mines <= len(clue.tiles) for clue in clues):
        return True
    part = count(frozenset(clues), CHECK_BUDGET)
    return part is not None and not part.layouts
