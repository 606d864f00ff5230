"""What the numbers still say, kept up to date as one tile after another is settled."""

from collections import deque
from collections.abc import Callable, Iterable

from bot.board import Board, Position, Tile
from bot.solver.beyond import Neighbourhoods, surroundings
from bot.solver.clash import ImpossibleBoardError
from bot.solver.rules import Clue


class Frontier:
    """The numbers that touch unsettled tiles. If one cannot be met, it raises `clash([it])`."""

    def __init__(
        self, neighbours: Neighbourhoods, clash: Callable[[list[Position]], ImpossibleBoardError]
    ) -> None:
        self.neighbours, self._clash = neighbours, clash
        self.unsettled = set(neighbours)
        self.safe: set[Position] = set()
        self.mines: set[Position] = set()
        # For each number: its unsettled tiles, and how many mines are among them.
        self.around: dict[Position, set[Position]] = {}
        self.needs: dict[Position, int] = {}
        self.numbers_beside: dict[Position, list[Position]] = {}
        # The numbers that the single-number rule and the overlap rule have yet to look at.
        self.singles: deque[Position] = deque()
        self.overlaps: set[Position] = set()

    @classmethod
    def of(cls, board: Board) -> "Frontier":
        """The frontier of a board, with only its shown mines settled."""
        numbers = {at: tile.number for at, tile in board.tiles() if tile.number is not None}
        frontier = cls(surroundings(board), ImpossibleBoardError)
        frontier.unsettled.difference_update(numbers)
        frontier.settle(board.find(Tile.MINE), mine=True)
        for position, number in numbers.items():
            frontier.add(position, number)
        return frontier

    def add(self, position: Position, number: int) -> bool:
        """Take in an opened number, and say whether it touches any unsettled tile."""
        neighbours = self.neighbours[position]
        around = self.unsettled.intersection(neighbours)
        needs = number - len(self.mines.intersection(neighbours))
        if not 0 <= needs <= len(around):
            raise self._clash([position])
        if around:
            self.around[position], self.needs[position] = around, needs
            for tile in around:
                self.numbers_beside.setdefault(tile, []).append(position)
            if needs in (0, len(around)):
                self.singles.append(position)
            self.overlaps.add(position)
        return bool(around)

    def settle(self, tiles: Iterable[Position], *, mine: bool) -> None:
        """Take tiles out of every clue, and queue the numbers that this changes."""
        for tile in tiles:
            self.unsettled.remove(tile)
            (self.mines if mine else self.safe).add(tile)
            for position in self.numbers_beside.pop(tile, ()):
                around = self.around[position]
                around.remove(tile)
                needs = self.needs[position] = self.needs[position] - mine
                if 0 < needs < len(around):
                    self.overlaps.add(position)
                elif not 0 <= needs <= len(around):
                    raise self._clash([position])
                elif around:
                    self.singles.append(position)
                else:
                    del self.around[position], self.needs[position]

    def clue(self, position: Position) -> Clue:
        return Clue(position, frozenset(self.around[position]), self.needs[position])

    def clues(self, positions: Iterable[Position] | None = None) -> list[Clue]:
        """Every clue, or those at these positions."""
        wanted = self.around if positions is None else positions
        return [self.clue(position) for position in wanted if position in self.around]

    def touching(self, tiles: Iterable[Position]) -> list[Clue]:
        """The clues around these unsettled tiles, in a fixed order."""
        numbers = {at for tile in tiles for at in self.numbers_beside.get(tile, ())}
        return self.clues(sorted(numbers))
